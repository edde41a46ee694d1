//! The review in sentences, which all its forms share, and as a text summary.

use super::{Branch, Reason, Review, TurningPoint};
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

    /// The result, and the move at which the loser lost it.
    pub(super) fn verdict(&self) -> String {
        let game = self.record.game();
        let (outcome, state) =
            (game.outcome(), if game.is_over() { "Result" } else { "Unfinished; the score is" });
        let facts = format!("{}, {} moves. {state} {outcome}.", game.size(), game.moves().len());
        let by_loser = self
            .turning_points
            .iter()
            .filter(|point| outcome.winner.is_some_and(|winner| winner != point.mover()));
        let was_played_out = !matches!(outcome.ending, None | Some(Ending::Time | Ending::Forfeit));
        let sealed_it = |point: &&TurningPoint| point.played.standing.win_rate < 0.35;
        match by_loser.rev().find(sealed_it).filter(|_| was_played_out) {
            Some(point) => format!("{facts} {} lost it at move {}.", self.name(point.mover()), point.number),
            None if self.turning_points.is_empty() => {
                format!("{facts} No single move changed the chances much.")
            }
            None => facts,
        }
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

impl Branch {
    fn chances(&self) -> String {
        let lead = self.standing.lead.round();
        let score = match lead {
            0.0 => "a level score".into(),
            0.0.. => format!("a lead of {lead}"),
            _ => format!("a deficit of {}", -lead),
        };
        format!("{:.0}% to win and {score} to expect", 100.0 * self.standing.win_rate)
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
