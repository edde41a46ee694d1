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
                if turn.others_passed() {
                    board.note_pass_before_dot();
                }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::diagram::game_under;
    use crate::board::{Player, Point, Rules};

    #[test]
    fn no_order_of_passes_and_neutral_dots_changes_the_rounding_in_a_game_or_in_a_line() {
        let start = game_under(Rules::POLISH, &[".......", "..XX...", ".XO.X..", "..XX...", "......."]);
        let margin = start.board().margin(Player::P1);
        for passes in (0..32_usize).filter(|passes| passes & passes >> 1 == 0) {
            let action =
                |x: usize| if passes >> x & 1 == 1 { Move::Pass } else { Move::Dot(Point::at(x + 1, 1)) };
            let (mut game, line) = (start.clone(), (0..5).map(action));
            // The first player put the last dot.
            let turn = Turn::of(&game, Player::P2);
            for (action, player) in line.clone().zip([Player::P2, Player::P1].into_iter().cycle()) {
                closing::play_in(&mut game, player, action).unwrap();
            }
            let foreseen =
                after_line(&mut start.board().clone(), turn, line, |board, _, _| board.margin(Player::P1));
            assert_eq!((game.board().margin(Player::P1), foreseen), (margin, margin), "passes {passes:05b}");
        }
    }
}
