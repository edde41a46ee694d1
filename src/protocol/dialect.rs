//! How replies are spelled. Every spelling is accepted as input in every dialect.

use crate::board::{Player, Point, Rules};
use crate::catalogue::Notation;
use crate::game::{FullMove, Move, Outcome};
use crate::render::column_letters;

/// The family of clients that the engine talks to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Dialect {
    /// 20-17, P1, ground, P1+3.0
    Dots,
    /// U17, B, pass, B+3: for GoGui and the Go controllers
    Go,
    /// As dots, with the name and the results that the dots-game GUI insists on
    DotsGame,
}

impl Dialect {
    pub(crate) fn player(self, player: Player) -> String {
        match (self, player) {
            (Self::Go, Player::P1) => "B".into(),
            (Self::Go, Player::P2) => "W".into(),
            _ => player.to_string(),
        }
    }

    pub(super) fn point(self, point: Point) -> String {
        if self == Self::Go {
            format!("{}{}", column_letters(point.x()), point.y())
        } else {
            point.to_string()
        }
    }

    pub(super) fn action(self, action: Move) -> String {
        match action {
            Move::Dot(point) => self.point(point),
            Move::Ground if self == Self::Go => Move::Pass.to_string(),
            _ => action.to_string(),
        }
    }

    /// Whether its clients know a move only as a vertex, so that rings are left to the engine.
    pub(crate) fn knows_only_vertices(self) -> bool {
        self != Self::Dots
    }

    /// A move with its rings.
    pub(crate) fn full_move(self, full: &FullMove) -> String {
        full.spelled(|action| self.action(action))
    }

    /// A move as a reply has it.
    pub(super) fn told(self, full: &FullMove) -> String {
        if self.knows_only_vertices() { self.action(full.action) } else { self.full_move(full) }
    }

    /// The move that a client means by `action`: Go controllers have no word for grounding but `pass`.
    pub(super) fn meant(self, action: Move, rules: &Rules) -> Move {
        if self == Self::Go && action == Move::Pass && rules.allows_grounding() {
            Move::Ground
        } else {
            action
        }
    }

    pub(super) fn points(self, points: impl IntoIterator<Item = Point>) -> String {
        self.actions(points.into_iter().map(Move::Dot))
    }

    pub(super) fn actions(self, actions: impl IntoIterator<Item = Move>) -> String {
        joined(actions.into_iter().map(|action| self.action(action)), " ")
    }

    /// Moves with their players: `P1 3-4 P2 5-6`.
    pub(crate) fn turns(self, turns: impl IntoIterator<Item = (Player, Move)>) -> String {
        joined(turns.into_iter().flat_map(|(player, action)| [self.player(player), self.action(action)]), " ")
    }

    pub(super) fn outcome(self, outcome: Outcome) -> String {
        let text = outcome.to_string();
        let (Some(winner), Some((_, reason))) = (outcome.winner, text.split_once('+')) else { return text };
        let margin = match (self, outcome.margin) {
            (Self::Go, Some(margin)) => margin.to_string(),
            // The GUI reads a number here, and takes a win by 0 for a resignation.
            (Self::DotsGame, None) => "0.0".into(),
            _ => reason.into(),
        };
        format!("{}+{margin}", self.player(winner))
    }
}

impl Notation for Dialect {
    fn player(&self, player: Player) -> String {
        Self::player(*self, player)
    }

    fn action(&self, action: Move) -> String {
        Self::action(*self, action)
    }

    fn line(&self, line: &[(Player, Move)]) -> String {
        self.turns(line.iter().copied())
    }
}

pub(super) fn joined(parts: impl IntoIterator<Item = impl Into<String>>, separator: &str) -> String {
    parts.into_iter().map(Into::into).collect::<Vec<_>>().join(separator)
}

/// `value` to so many decimal places, without the minus sign of a negative zero.
pub(super) fn rounded(value: f32, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    (f64::from(value) * scale).round() / scale + 0.0
}
