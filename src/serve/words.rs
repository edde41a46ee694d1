//! The catalogue as the page needs it.

use serde::Serialize;

use super::translations::Translations;
use super::wire::{self, Line, Word};
use crate::board::{Player, Point};
use crate::catalogue::{Language, Message, Notation};
use crate::coach::{GroundingAdvice, GroupStatus, Reason, Role, Why};
use crate::game::Move;
use crate::record::Record;
use crate::text::excerpt;

/// The page shows the rest of a line on the field.
const SPELLED_MOVES: usize = 4;

/// A sentence, with the dots that it speaks of and the line that shows it.
#[derive(Default, Serialize)]
pub struct Claim {
    role: Option<Role>,
    words: Translations,
    dots: Vec<Word<Point>>,
    line: Line,
}

/// Says messages with the players' names in them.
#[derive(Clone)]
pub struct Speaker([Option<String>; 4]);

impl Speaker {
    pub fn of(record: &Record) -> Self {
        Self(Player::ALL.map(|player| record.name(player).map(excerpt)))
    }

    pub fn say(&self, message: &Message) -> Translations {
        let say = |&language: &Language| (language.to_string(), message.spell(language, &(self, language)));
        Language::ALL.iter().map(say).collect()
    }

    pub fn remark(&self, message: &Message) -> Claim {
        Claim { words: self.say(message), ..Claim::default() }
    }

    /// The reasons, and then any advice on grounding.
    pub fn claims(&self, why: &Why) -> Vec<Claim> {
        let claim = |reason: &Reason| Claim {
            role: Some(reason.role),
            words: self.say(&reason.message()),
            dots: wire::words(reason.dots.iter().copied()),
            line: wire::line(&reason.line),
        };
        let advice = why.grounding.iter().flat_map(GroundingAdvice::messages);
        let is_at_issue = [why.action, why.best].contains(&Move::Ground);
        let advice = advice.filter(|message| is_at_issue || message.id() == "ground-way");
        why.reasons.iter().map(claim).chain(advice.map(|message| self.remark(&message))).collect()
    }

    /// How a group stands, and then each plan for it.
    pub fn claims_about(&self, group: &GroupStatus) -> Vec<Claim> {
        let plans = [&group.save, &group.kill].into_iter().flatten().map(|plan| wire::line(&plan.line));
        let dots = wire::words(group.dots.iter().copied());
        let claim = |(message, line)| Claim { dots: dots.clone(), line, ..self.remark(message) };
        group.messages().iter().zip([Line::new()].into_iter().chain(plans)).map(claim).collect()
    }

    pub fn say_all(&self, messages: &[Message]) -> Vec<Translations> {
        messages.iter().map(|message| self.say(message)).collect()
    }
}

impl Notation for (&Speaker, Language) {
    fn player(&self, player: Player) -> String {
        let numbered = || Message::new("page-player").with("number", player.index() + 1).say(self.1);
        self.0.0[player.index()].clone().unwrap_or_else(numbered)
    }

    fn named(&self, player: Player, _name: &str) -> String {
        self.player(player)
    }

    fn action(&self, action: Move) -> String {
        match action {
            Move::Dot(point) => point.to_string(),
            _ => Message::new(format!("page-move-{action}")).say(self.1),
        }
    }

    fn line(&self, line: &[(Player, Move)]) -> String {
        let spelled = line.iter().take(SPELLED_MOVES).map(|turn| self.action(turn.1));
        let spelled = Vec::from_iter(spelled).join(" ");
        match line.len().saturating_sub(SPELLED_MOVES) {
            0 => spelled,
            more => Message::new("and-more").with("dots", spelled).with("n", more).say(self.1),
        }
    }
}
