//! How a client wants the values of an analysis: for which side, and what `ownership` means.

use super::parse::{Parsed, choice};
use crate::board::{Board, Player};
use crate::engine::Analysis;
use nom::Parser;

/// The setting of KataGo's that names the side.
pub const SIDE_KEY: &str = "reportAnalysisWinratesAs";

#[derive(Clone, Copy, Debug, Default)]
pub struct Viewpoint {
    /// Whose values are reported in a game of two, if not the mover's.
    pub side: Option<Player>,
    /// Whether `ownership` tells who will capture each dot, as dots-game has it, and not who will hold each point.
    pub shows_captures: bool,
}

pub fn side(input: &str) -> Parsed<'_, Option<Player>> {
    const FIRST: Option<Player> = Some(Player::P1);
    const SECOND: Option<Player> = Some(Player::P2);
    #[rustfmt::skip]
    const NAMES: &[(&str, Option<Player>)] = &[
        ("SIDETOMOVE", None), ("BLACK", FIRST), ("b", FIRST), ("P1", FIRST), ("WHITE", SECOND), ("w", SECOND), ("P2", SECOND),
    ];
    choice("BLACK, WHITE or SIDETOMOVE", NAMES).parse(input)
}

impl Viewpoint {
    /// The player whose values are reported when `mover` is to move.
    pub(super) fn player(self, board: &Board, mover: Player) -> Player {
        self.side.filter(|_| board.rules().players == 2).unwrap_or(mover)
    }

    /// The analysis for `mover`, as the client wants it.
    pub(super) fn present(self, analysis: &Analysis, board: &Board, mover: Player) -> Analysis {
        let (mut shown, player) = (analysis.clone(), self.player(board, mover));
        if player != mover {
            (shown.win_rate, shown.lead) = (1.0 - shown.win_rate, -shown.lead);
            for candidate in &mut shown.candidates {
                // As in KataGo, the bound stays the one that is cautious for the mover.
                (candidate.win_rate, candidate.win_rate_floor, candidate.lead) =
                    (1.0 - candidate.win_rate, 1.0 - candidate.win_rate_floor, -candidate.lead);
            }
            shown.ownership.iter_mut().for_each(|holder| *holder = -*holder);
        }
        self.restate_ownership(&mut shown.ownership, board, player);
        shown
    }

    /// Takes who will hold each point, from 1 (`player`) to -1, and leaves what the client means by ownership.
    pub(super) fn restate_ownership(self, ownership: &mut [f32], board: &Board, player: Player) {
        for (point, value) in board.size().points().zip(ownership).filter(|_| self.shows_captures) {
            let owner = board.dot(point).map_or(0.0, |owner| player.sign_of(owner));
            let chance_of_capture = (1.0 - owner * *value) / 2.0;
            *value = -owner * chance_of_capture;
        }
    }
}
