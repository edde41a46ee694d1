//! Playing a line of moves for a moment.

use crate::ai::decision::final_prospects;
use crate::ai::{Prospects, Turn, Verdict, closing};
use crate::board::Board;
use crate::game::Move;

/// Plays `line` on `board`, where it is `turn`, calls `look`, and takes the line back. If the line ends the game,
/// `look` is given the turn of the player who ended it, and the result.
pub(crate) fn after_line<T>(
    board: &mut Board,
    mut turn: Turn,
    line: impl IntoIterator<Item = Move>,
    look: impl FnOnce(&mut Board, Turn, Option<Prospects>) -> T,
) -> T {
    let (mut dots, mut ending) = (0, None);
    for action in line {
        let (player, mut moves_again) = (turn.player, false);
        match action {
            // A combination is read with automatic capture, which may leave a point that a ring's chain takes.
            Move::Dot(point) if !board.is_free(point) => break,
            Move::Dot(point) => {
                dots += 1;
                let placed = closing::play(board, player, point);
                moves_again = board.earns_extra_turn(placed);
            }
            Move::Pass if !turn.others_passed() => {}
            Move::Ground => {
                let verdict = Verdict::exact(board.grounding_margin(player), board.margin(player));
                ending = Some(Prospects::of_two(player, verdict));
                break;
            }
            _ => {
                ending = Some(final_prospects(board, turn));
                break;
            }
        }
        turn = turn.after(action, moves_again);
    }
    let result = look(board, turn, ending);
    (0..dots).for_each(|_| board.undo());
    result
}
