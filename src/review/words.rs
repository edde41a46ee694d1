//! The review in sentences, which all its forms share, and as text.

use super::suspects::TURNING;
use super::{Rescue, Review, TurningPoint};
use crate::board::Player;
use crate::catalogue::{Language, Message};
use crate::coach::{GroundingAdvice, Reason, ReasonKind, Role, Standing, percent, signed, with_rings};
use crate::game::{Ending, Move};
use crate::text::printable;

/// A player with this chance is still in the game: no move has lost it, and stopping is worth telling of.
const STILL_PLAYING: f32 = 0.35;
/// The moves over which a slow loss is told, and the least that they must have cost.
const STRETCH: usize = 20;
const LEAST_SLIDE: f32 = 0.15;

impl Review {
    pub(super) fn name(&self, player: Player) -> String {
        self.record.name(player).map_or(player.to_string(), |name| format!("{} ({player})", printable(name)))
    }

    fn named(&self, player: Player) -> (Player, String) {
        (player, self.name(player))
    }

    pub(super) fn title(&self, language: Language) -> String {
        let against = |first, second| {
            Message::new("review-title").with("first", first).with("second", second).say(language)
        };
        self.game.rules().seats().map(|player| self.name(player)).reduce(against).unwrap_or_default()
    }

    /// The result, where the game was lost, the largest loss and the sum behind the margin: a sentence each.
    pub fn headline(&self) -> Vec<Message> {
        let facts = Message::new("review-result")
            .with("size", self.game.size().to_string())
            .with("n", self.game.moves().len())
            .with("result", self.game.outcome().to_string());
        let mut story = Vec::from_iter(self.stopped_early());
        story.extend(self.losing_move().or_else(|| self.slide()));
        story.extend(self.largest_loss().unwrap_or_default());
        if story.is_empty() && self.turning_points().is_empty() {
            story.push(Message::new("review-quiet"));
        }
        story.insert(0, if self.game.is_over() { facts } else { facts.variant("unfinished") });
        story.extend(self.grounding().into_iter().chain(self.margin()));
        story
    }

    /// That the loser stood well when the game ended.
    fn stopped_early(&self) -> Option<Message> {
        let outcome = self.game.outcome();
        let loser = outcome.winner.filter(|_| self.game.rules().players == 2)?.opponent();
        let (last, ending) = (self.moves().last()?, outcome.ending?);
        let chance = match last.player == loser {
            true if ending == Ending::Grounding(loser) => last.win_rate + last.loss,
            true => last.win_rate,
            false => 1.0 - last.win_rate,
        };
        let message =
            Message::new("review-stopped").with("name", self.named(loser)).with("how", ending.name());
        let state = if chance > 0.55 { "winning" } else { "open" };
        (chance >= STILL_PLAYING).then(|| message.with("state", state).with("chance", percent(chance)))
    }

    fn losing_move(&self) -> Option<Message> {
        let point = self.turning_points().iter().find(|point| Some(point.number) == self.decisive())?;
        let message =
            Message::new("review-lost").with("name", self.named(point.player())).with("number", point.number);
        Some(if point.is_fatal() { message } else { message.variant("slowly") })
    }

    /// Where a game that no single move lost went most wrong, after the loser last stood level.
    fn slide(&self) -> Option<Message> {
        let (loser, last) = (self.findings.loser?, self.moves().len().checked_sub(1)?);
        let chance = |moves: usize| self.course()[moves].seen_by(loser).win_rate;
        let level = (0..=last).rfind(|&moves| chance(moves) >= 0.5).unwrap_or(0);
        let stretches = (level..=last).map(|from| (from, (from + STRETCH).min(last)));
        let fall = |&(from, to): &(usize, usize)| chance(from) - chance(to);
        let (from, to) =
            stretches.max_by(|a, b| fall(a).total_cmp(&fall(b))).filter(|most| fall(most) >= LEAST_SLIDE)?;
        let message = Message::new("review-slide")
            .with("name", self.named(loser))
            .with("first", from + 1)
            .with("last", to);
        Some(message.with("from", percent(chance(from))).with("to", percent(chance(to))))
    }

    fn largest_loss(&self) -> Option<Vec<Message>> {
        let (largest_loss, loser) = (self.findings.largest_loss.as_ref()?, self.findings.loser?);
        let loss = Message::new("review-took")
            .with("name", self.named(loser))
            .with("n", largest_loss.dots.len())
            .with("list", &largest_loss.dots[..]);
        let loss = match largest_loss.taken_by {
            Some(number) => loss.with("number", number),
            None => loss.variant("doomed"),
        };
        let chance = largest_loss.last_chance.as_ref().map(|rescue| {
            let message =
                Message::new("review-last-chance").with("move", self.moves()[rescue.number - 1].action);
            message.with("number", rescue.number).with("best", rescue.line[0].1)
        });
        Some([loss].into_iter().chain(chance).collect())
    }

    fn grounding(&self) -> Option<Message> {
        let Some(Ending::Grounding(player)) = self.game.ending() else { return None };
        let message = Message::new("review-grounded").with("name", self.named(player));
        let advice = GroundingAdvice::new(&self.game, player).ok()?;
        let message = message.with("number", self.game.moves().len()).with("freed", advice.freed.len());
        (!advice.given_up.is_empty()).then(|| message.with("n", advice.given_up.len()))
    }

    /// The terms that add up to the winner's margin.
    fn margin(&self) -> Option<Message> {
        let (outcome, rules, count) = (self.game.outcome(), self.game.rules(), self.game.count());
        let (winner, margin) = outcome.winner.zip(outcome.margin).filter(|_| rules.players == 2)?;
        let balance = |of: &dyn Fn(Player) -> f32| of(winner) - of(winner.opponent());
        let prisoners = |player| count.prisoners(player).len() as f32;
        let given_up = |player| {
            f32::from(outcome.ending == Some(Ending::Grounding(player)))
                * self.game.board().loose_dots(player) as f32
        };
        let terms = [
            ("captured", prisoners(winner)),
            ("lost", -prisoners(winner.opponent())),
            ("grounding", -balance(&given_up)),
            ("land", balance(&|player| count.score(player) - prisoners(player))),
            ("komi", balance(&|player| rules.komi_for(player))),
        ];
        let rest = margin - terms.iter().map(|term| term.1).sum::<f32>();
        let message = Message::new("review-margin").with("name", self.named(winner)).with("by", margin);
        Some(
            terms
                .into_iter()
                .chain([("rest", rest)])
                .fold(message, |message, (name, term)| message.with(name, signed(term))),
        )
    }

    /// The headline, and the players' accuracy.
    pub(super) fn summary(&self, language: Language) -> [String; 2] {
        let accuracy = |player| Some(format!("{} {:.0}%", self.name(player), self.accuracy(player)?));
        let accuracies = Vec::from_iter(self.game.rules().seats().filter_map(accuracy)).join(", ");
        let accuracies =
            (!accuracies.is_empty()).then(|| Message::new("review-accuracy").with("list", accuracies));
        [said(&self.headline(), language, " "), said(accuracies.as_slice(), language, "")]
    }

    pub(super) fn heading(&self, point: &TurningPoint) -> Message {
        let is_lost_already = self.decisive().is_some_and(|decisive| decisive < point.number);
        let note = match self.findings.loser == Some(point.player()) && point.is_recovered && !is_lost_already
        {
            _ if self.decisive() == Some(point.number) && point.is_fatal() => "decisive",
            _ if self.decisive() == Some(point.number) => "costliest",
            true => "recovered",
            false => "none",
        };
        let message = Message::new("review-heading").with("number", point.number).with("note", note);
        message.with("name", self.named(point.player())).with("move", point.played[0].1)
    }

    /// The headline and the turning points, as lines of text.
    pub fn text(&self, language: Language) -> String {
        let mut text =
            format!("{}\n{}", self.title(language), self.summary(language).join("\n")).trim_end().to_owned()
                + "\n";
        for point in self.turning_points() {
            text += &format!(
                "\n{}\n  {}\n",
                self.heading(point).say(language),
                said(&point.messages(), language, "\n  ")
            );
        }
        if let Some(rescue) = self.untold_rescue() {
            text += &format!("\n{}\n", said(&rescue.messages(), language, "\n  "));
        }
        text
    }
}

pub(super) fn said(messages: &[Message], language: Language, separator: &str) -> String {
    Vec::from_iter(messages.iter().map(|message| message.say(language))).join(separator)
}

pub(super) fn with_standing(id: &'static str, standing: Standing) -> Message {
    Message::new(id).with("chance", percent(standing.win_rate)).with("lead", signed(standing.lead))
}

impl Rescue {
    /// A heading, and the line.
    pub fn messages(&self) -> [Message; 2] {
        let heading = Message::new("review-rescue").with("number", self.number).with("move", self.line[0].1);
        [heading, Message::new("review-line").with("line", &self.line[..])]
    }
}

impl TurningPoint {
    /// Whether it cost enough, and left little enough, to have lost a game by itself.
    fn is_fatal(&self) -> bool {
        self.better_standing.loss_to(self.played_standing) >= TURNING
            && self.played_standing.win_rate < STILL_PLAYING
    }

    /// What the move left and what refutes it, and then the better move and what it does: a sentence each.
    pub fn messages(&self) -> Vec<Message> {
        [self.about_played(), self.about_better()].concat()
    }

    pub(super) fn reasons_for_better(&self, is_for_better: bool) -> impl Iterator<Item = &Reason> {
        self.reasons.iter().filter(move |reason| (reason.role == Role::Better) == is_for_better)
    }

    pub(super) fn about_played(&self) -> Vec<Message> {
        let reasons = self.reasons_for_better(false).cloned();
        story(with_standing("review-played", self.played_standing), reasons.collect(), &self.played)
    }

    pub(super) fn about_better(&self) -> Vec<Message> {
        let better = with_rings(self.better[0].1, &self.better_chains, &[]);
        let verdict = with_standing("review-better", self.better_standing).with("move", better);
        let reasons =
            self.reasons_for_better(true).map(|reason| Reason { role: Role::Move, ..reason.clone() });
        story(
            if self.is_of_rings() && self.better_chains.is_empty() {
                verdict.variant("rings")
            } else {
                verdict
            },
            reasons.collect(),
            &self.better,
        )
    }
}

/// A verdict and its reasons, with the line foreseen unless a reason has one of its own.
fn story(verdict: Message, reasons: Vec<Reason>, line: &[(Player, Move)]) -> Vec<Message> {
    let mut messages = vec![verdict];
    messages.extend(reasons.iter().map(Reason::message_with_line));
    if line.len() > 1
        && !reasons.iter().any(|reason| reason.line.len() > 2 && reason.kind != ReasonKind::Saves)
    {
        messages.push(Message::new("review-line").with("line", line));
    }
    messages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_fatal_only_if_it_cost_much_and_left_little() {
        let point = |better, played| TurningPoint {
            number: 1,
            played: Vec::new(),
            better: Vec::new(),
            better_chains: Vec::new(),
            played_standing: Standing { win_rate: played, lead: 0.0 },
            better_standing: Standing { win_rate: better, lead: 0.0 },
            reasons: Vec::new(),
            is_recovered: false,
        };
        assert!(point(0.6, 0.2).is_fatal());
        assert!(!point(0.9, 0.45).is_fatal() && !point(0.25, 0.2).is_fatal());
    }
}
