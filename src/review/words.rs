//! The review in sentences, which all its forms share, and as a text summary.

use super::haul::{self, Haul};
use super::{Branch, LEAST_LOSS, Reason, Review, Standing, TurningPoint};
use crate::board::Player;
use crate::game::{Ending, Move};
use crate::text::printable;

impl Review {
    pub(super) fn name(&self, player: Player) -> String {
        self.record.name(player).map_or(player.to_string(), |name| format!("{} ({player})", printable(name)))
    }

    pub(super) fn title(&self) -> String {
        let names: Vec<_> = self.record.game().rules().seats().map(|player| self.name(player)).collect();
        names.join(" against ")
    }

    /// The result, the move at which the loser lost it, and their largest loss.
    pub(super) fn verdict(&self) -> String {
        let game = self.record.game();
        let (outcome, state) =
            (game.outcome(), if game.is_over() { "Result" } else { "Unfinished; the score is" });
        let facts = format!("{}, {} moves. {state} {outcome}.", game.size(), game.moves().len());
        let is_decided = !matches!(outcome.ending, None | Some(Ending::Time | Ending::Forfeit));
        let last = self.course[self.course.len() - 1];
        let has_lost = |player| match (is_decided, player) {
            (true, _) => outcome.winner.is_some_and(|winner| winner != player),
            _ if game.rules().players > 2 => false,
            (false, Player::P1) => last.win_rate < 0.2,
            (false, _) => last.win_rate > 0.8,
        };
        let sealed_it = |point: &&TurningPoint| has_lost(point.mover()) && point.played.standing.is_behind();
        // A slip in a position that was bad already is not where the game was lost.
        let points = self.turning_points.iter().filter(sealed_it);
        let decisive =
            points.clone().rfind(|point| !point.better.standing.is_behind()).or(points.clone().next());
        let loser = game.rules().seats().find(|&player| game.rules().players == 2 && has_lost(player));
        let verb = if is_decided { "lost it" } else { "fell behind" };
        let turn = decisive
            .map(|point| format!("{} {verb} at move {}.", self.name(point.mover()), point.number))
            .or_else(|| self.steepest_fall(loser?));
        let mut sentences =
            Vec::from_iter(turn.into_iter().chain(loser.and_then(|loser| self.heaviest_loss(loser))));
        if sentences.is_empty() && self.turning_points.is_empty() {
            sentences.push("No single move changed the chances much.".into());
        }
        [vec![facts], sentences].concat().join(" ")
    }

    /// The largest capture that `loser` suffered, unless the game was lost before it was in sight.
    fn heaviest_loss(&self, loser: Player) -> Option<String> {
        let Haul { number, dots, foreseen_after } = haul::largest(&self.censuses, loser)?;
        let since = foreseen_after.unwrap_or(number - 1);
        let foresight = match since {
            _ if since + 1 == number => String::new(),
            0 => "; the engine expected that from the start".into(),
            _ => format!("; the engine expected that from move {since} on"),
        };
        let was_open = !self.course[since.saturating_sub(1)].seen_by(loser).is_hopeless();
        was_open.then(|| format!("Move {number} took {dots} dots from {}{foresight}.", self.name(loser)))
    }

    /// Where a game that no single move lost went most wrong for `loser`, if that is worth saying.
    fn steepest_fall(&self, loser: Player) -> Option<String> {
        const STRETCH: usize = 10;
        let seen = |moves: usize| self.course[moves].seen_by(loser);
        let stretches =
            (0..self.course.len()).map(|from| (from, (from + STRETCH).min(self.course.len() - 1)));
        let fall = |&(from, to): &(usize, usize)| seen(from).loss_to(seen(to));
        let (from, to) =
            stretches.max_by(|a, b| fall(a).total_cmp(&fall(b))).filter(|most| fall(most) >= LEAST_LOSS)?;
        Some(format!(
            "{} lost most ground in moves {} to {to}, from {} to {}; no one move was found to blame.",
            self.name(loser),
            from + 1,
            seen(from).score(),
            seen(to).score()
        ))
    }

    pub(super) fn heading(&self, point: &TurningPoint) -> String {
        format!("Move {}: {} played {}", point.number, self.name(point.mover()), point.played.line[0].1)
    }

    pub fn text(&self) -> String {
        let mut text = format!("{}\n{}\n", self.title(), self.verdict());
        for point in &self.turning_points {
            text += &format!(
                "\n{}\n  {}\n  {}\n",
                self.heading(point),
                point.about_played(),
                point.about_better()
            );
        }
        text
    }
}

impl TurningPoint {
    pub(super) fn mover(&self) -> Player {
        self.played.line[0].0
    }

    pub(super) fn about_played(&self) -> String {
        let answer = self.played.line.get(1).map_or(String::new(), |&(_, answer)| {
            format!(" The answer is {answer}{}.", which(answer, &self.answer_reasons))
        });
        format!("That left {}.{answer}{}", self.played.chances(), self.played.sequel(2))
    }

    pub(super) fn about_better(&self) -> String {
        let better = self.better.line[0].1;
        format!(
            "Better was {better}{}: {}.{}",
            which(better, &self.reasons),
            self.better.chances(),
            self.better.sequel(1)
        )
    }
}

impl Standing {
    fn score(self) -> String {
        match self.lead.round() {
            0.0 => "a level score".into(),
            lead @ 0.0.. => format!("a lead of {lead}"),
            lead => format!("a deficit of {}", -lead),
        }
    }
}

impl Branch {
    fn chances(&self) -> String {
        format!("{:.0}% to win and {} to expect", 100.0 * self.standing.win_rate, self.standing.score())
    }

    fn sequel(&self, told: usize) -> String {
        let moves: Vec<_> =
            self.line.iter().skip(told).map(|(player, action)| format!("{player} {action}")).collect();
        if moves.is_empty() { String::new() } else { format!(" Then {}.", moves.join(", ")) }
    }
}

fn which(action: Move, reasons: &[Reason]) -> String {
    let phrase = |reason: &Reason| match reason.dots.first() {
        Some(dot) => format!("{} (at {dot})", reason.phrase),
        None => reason.phrase.clone(),
    };
    match action {
        Move::Ground => ", which ends the game".into(),
        _ if reasons.is_empty() => String::new(),
        _ => format!(", which {}", reasons.iter().map(phrase).collect::<Vec<_>>().join(" and ")),
    }
}
