//! How moves and rules are spelled for an engine.

use crate::board::{Player, Point, Rules, Scoring};
use crate::game::Move;

const COLUMNS: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Dots,
    Go,
}

impl Dialect {
    pub fn player(self, player: Player) -> String {
        match (self, player) {
            (Self::Go, Player::P1) => "b".into(),
            (Self::Go, Player::P2) => "w".into(),
            _ => player.to_string(),
        }
    }

    pub fn turn(self, player: Player, action: Move) -> String {
        let action = match (self, action) {
            (Self::Go, Move::Dot(point)) => format!("{}{}", column(point.x()), point.y()),
            (Self::Go, Move::Ground) => "pass".into(),
            _ => action.to_string(),
        };
        format!("{} {action}", self.player(player))
    }
}

fn column(x: usize) -> String {
    let (high, low) = ((x - 1) / COLUMNS.len(), (x - 1) % COLUMNS.len());
    high.checked_sub(1).into_iter().chain([low]).map(|index| char::from(COLUMNS[index])).collect()
}

pub fn parse_move(text: &str) -> Option<Move> {
    let text = text.to_ascii_uppercase();
    let (x, y) = match (text.as_str(), text.split_once('-')) {
        ("PASS", _) => return Some(Move::Pass),
        ("GROUND", _) => return Some(Move::Ground),
        ("RESIGN", _) => return Some(Move::Resign),
        (_, Some((x, y))) => (x.parse().ok()?, y),
        _ => {
            let (letters, y) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
            ((1..=52).find(|&x| column(x) == letters)?, y)
        }
    };
    Point::new(x, y.parse().ok()?).map(Move::Dot)
}

/// One rule option: its name for people, and the commands that may set it, best first.
pub struct Setting {
    pub name: String,
    pub commands: Vec<String>,
}

pub fn settings(rules: &Rules) -> Vec<Setting> {
    let rule = |name: &str, katago_name: &str, value: &dyn std::fmt::Display| Setting {
        name: format!("{name} {value}"),
        commands: vec![format!("kata-set-rule {katago_name} {value}")],
    };
    let scoring = if rules.scoring == Scoring::Dots { "dots" } else { "territory" };
    let komi = format!("komi {}", rules.komi);
    vec![
        rule("suicide", "suicide", &rules.suicide),
        rule("empty_bases", "dotsCaptureEmptyBase", &rules.empty_bases),
        rule("extra_turn", "extra_turn", &rules.extra_turn),
        rule("grounding", "grounding", &rules.grounding),
        rule("scoring", "scoring", &scoring),
        rule("players", "players", &rules.players),
        Setting { name: komi.clone(), commands: vec![komi] },
    ]
}
