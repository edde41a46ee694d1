//! What became of a position, as its targets for the verdict and the owners.
//!
//! How a game ended is mostly the luck of much later moves, and a net that is fitted to it learns its games by heart.
//! So the targets are mostly what was expected some moves later, which comes down to the end too as training goes on.

use std::ops::RangeInclusive;

use super::games::TrainingGame;
use crate::ai::Verdict;
use crate::ai::vision::{Inputs, Net, Workspace};
use crate::board::{Board, Player, Point};

/// The share of a value target that is the game's result itself. The rest is the searches that followed.
const RESULT_SHARE: f32 = 0.1;
/// The λ of TD(λ): how much of that rest comes from later in the game, rather than from the position's own search.
const LAMBDA: f32 = 0.92;
/// The share of an owner's target that is who held the point at the end. The rest is the net's own view,
/// [`LATER_DOTS`] later.
const FINAL_OWNER_SHARE: f32 = 0.15;
pub(super) const LATER_DOTS: RangeInclusive<usize> = 8..=40;

/// Blends the game's `end` with the searches from `ply` on. All are for the first player.
pub(super) fn value_target(game: &TrainingGame, ply: usize, end: Verdict) -> Verdict {
    let searched = game.plies[ply..].iter().rev().fold(end, |later, ply| {
        let later = later.a_move_earlier();
        let searched =
            |(win, lead, draw)| Verdict { win, lead, draw, haste: ply.haste.unwrap_or(later.haste) };
        ply.verdict.map_or(later, searched).towards(LAMBDA, later)
    });
    Verdict { haste: searched.haste, ..searched.towards(RESULT_SHARE, end) }
}

/// The net that is asked about a later position, and how many dots later that is.
pub(super) struct Hindsight<'a> {
    pub net: &'a Net,
    pub workspace: &'a mut Workspace,
    pub dots: usize,
}

/// What the net expects of a point in the later position.
pub(super) struct LaterOwner {
    pub point: Point,
    pub is_free: bool,
    /// 1 for the first player.
    owner: f32,
}

impl Hindsight<'_> {
    /// `inputs` show `board` with `mover` to play.
    pub fn owners(self, board: &Board, mover: Player, inputs: &Inputs) -> Vec<LaterOwner> {
        self.workspace.evaluate(self.net, inputs);
        let later = |(&point, owner)| LaterOwner {
            point,
            is_free: board.is_free(point),
            owner: Player::P1.sign_of(mover) * owner,
        };
        inputs.points.iter().zip(self.workspace.owners(self.net)).map(later).collect()
    }
}

impl LaterOwner {
    /// The target for a point that had the owner `at_end`. Both are 1 for `player`.
    pub fn target(&self, player: Player, at_end: f32) -> f32 {
        FINAL_OWNER_SHARE * at_end + (1.0 - FINAL_OWNER_SHARE) * Player::P1.sign_of(player) * self.owner
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::train::games::Ply;

    #[test]
    fn a_value_target_is_the_result_blended_with_the_searches_that_followed() {
        let plain = Ply::unsearched(Size::default(), Player::P1, Point::at(1, 1));
        let searched = Ply { verdict: Some((-1.0, 0.0, 0.5)), haste: Some(0.0), ..plain.clone() };
        let game = TrainingGame {
            number: 0,
            size: (39, 32),
            variant: Default::default(),
            komi: 0.0,
            win: Some(1.0),
            plies: vec![searched, plain],
        };
        let target = |ply| value_target(&game, ply, Verdict::exact(1.0, 10.0));
        assert_eq!(target(1), Verdict { win: 1.0, lead: 10.0, draw: 0.0, haste: 0.99 });
        // The search has a say of 0.9 * 0.08.
        let Verdict { win, lead, draw, haste } = target(0);
        for (found, expected) in [(win, 0.856), (lead, 9.28), (draw, 0.036), (haste, 0.92 * 0.99 * 0.99)] {
            assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
        }
    }
}
