//! Setup dots whose position depends on the order of placing.

use crate::board::{Board, Player, Point, PointSet};
use crate::game::{Game, Step};

/// Why settling the smallest capture first may not be what a file means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ambiguity {
    /// Playing the dots as they are written gives another position.
    Order,
    /// They cannot be played as they are written, and each side has dots inside a contour of the other.
    MutualEnclosure,
}

/// What `look` sees after `step`, if that is legal. The game stays as it was.
fn after<T>(game: &mut Game, step: Step, look: impl FnOnce(&Board) -> T) -> Option<T> {
    game.apply(step).ok()?;
    let seen = look(game.board());
    game.retract();
    Some(seen)
}

/// Everything about each point after `step`.
pub fn position_after(game: &mut Game, step: Step) -> Option<impl PartialEq + use<>> {
    after(game, step, |board| {
        let look = |point| (board.holder(point), board.base_owner(point), board.was_prisoner(point));
        board.size().points().map(look).collect::<Vec<_>>()
    })
}

pub fn ambiguity(game: &mut Game, dots: &[(Player, Point)]) -> Option<Ambiguity> {
    let bases = *game.board().in_bases();
    if dots.len() < 2 || after(game, Step::Setup(dots.to_vec()), |board| *board.in_bases() == bases)? {
        return None;
    }
    if let Some(in_order) = position_after(game, Step::Position(dots.to_vec())) {
        return (in_order != position_after(game, Step::Setup(dots.to_vec()))?).then_some(Ambiguity::Order);
    }
    let prey = |board: &Board, player: Player| -> PointSet {
        board.enclosed_by(board.held_by(player)) & *board.held_by(player.opponent())
    };
    // Each has ringed a dot of the other's, and one capture undoes the other.
    let players = [Player::P1, Player::P2];
    let ringed = after(game, Step::WrittenSetup(dots.to_vec()), |board| players.map(|who| prey(board, who)))?;
    let escapes = after(game, Step::Setup(dots.to_vec()), |board| {
        players.into_iter().zip(ringed).any(|(player, prey)| !(prey - *board.held_by(player)).is_empty())
    })?;
    escapes.then_some(Ambiguity::MutualEnclosure)
}
