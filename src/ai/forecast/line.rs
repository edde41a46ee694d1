//! Playing a line of moves for a moment.

use crate::ai::{Turn, Verdict};
use crate::board::{Board, Placed};
use crate::game::Move;

/// Plays `line` on `board`, where it is `turn`, calls `look`, and takes the line back. If the line ends the game,
/// `look` is given the turn and the verdict of the player who ended it.
pub(crate) fn after_line<T>(
    board: &mut Board,
    mut turn: Turn,
    line: impl IntoIterator<Item = Move>,
    look: impl FnOnce(&mut Board, Turn, Option<Verdict>) -> T,
) -> T {
    let (mut dots, mut ending) = (0, None);
    for action in line {
        let (player, mut next) = (turn.player, turn.player.opponent());
        match action {
            Move::Dot(point) => {
                dots += 1;
                if board.place(player, point) == Placed::Captured && board.rules().extra_turn {
                    next = player;
                }
            }
            Move::Pass if !turn.others_passed => {}
            _ => {
                let lead = board.margin(player);
                let margin = if action == Move::Ground { board.grounding_margin(player) } else { lead };
                ending = Some(Verdict::exact(margin, lead));
                break;
            }
        }
        turn = Turn {
            player: next,
            last_dot: action.point(),
            others_passed: action == Move::Pass,
            is_root: false,
        };
    }
    let result = look(board, turn, ending);
    (0..dots).for_each(|_| board.undo());
    result
}
