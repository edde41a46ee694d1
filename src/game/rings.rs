//! Moves under optional capture.

use super::{Chain, Game, Step};
use crate::board::{Board, IllegalMove, Player, Point};

impl Game {
    /// Puts a dot, and closes just the rings that `chains` run round: none if there are none. Capture must be optional.
    ///
    /// A chain lists live dots of `player`, each a king's step from the one before, as [`Board::open_rings`] has them.
    /// It may be wider than those, and must hold a live enemy dot. On an error the game stays as it was.
    pub fn play_closing(
        &mut self,
        player: Player,
        point: Point,
        chains: &[Vec<Point>],
    ) -> Result<(), IllegalMove> {
        if !self.rules().has_optional_capture() {
            return Err(IllegalMove::AutomaticCapture);
        }
        // SGF repeats the first dot at the end, and people may too.
        let once_round = |chain: &Chain| match &chain[..] {
            [first, .., last] if first == last => chain[..chain.len() - 1].to_vec(),
            _ => chain.clone(),
        };
        let chains: Vec<_> = chains.iter().map(once_round).collect();
        self.with_dot(player, point, |board| {
            chains.iter().try_for_each(|chain| board.check_ring(player, chain))
        })??;
        self.apply(Step::Written(player, point, chains))
    }

    /// The step that puts a dot and closes every ring of `player` by its smallest chain.
    pub(crate) fn closing_all(&mut self, player: Player, point: Point) -> Result<Step, IllegalMove> {
        Ok(Step::Written(player, point, self.with_dot(player, point, |board| board.close_all(player))?))
    }

    /// Calls `look` with a dot on `point` that has captured nothing, and takes it back with all that `look` has closed.
    pub(crate) fn with_dot<T>(
        &mut self,
        player: Player,
        point: Point,
        look: impl FnOnce(&mut Board) -> T,
    ) -> Result<T, IllegalMove> {
        self.check_can_move(player)?;
        self.board.check_free(point)?;
        self.board.place_open(player, point);
        let seen = look(&mut self.board);
        self.board.undo();
        Ok(seen)
    }
}
