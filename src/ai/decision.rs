//! The decisions that need no estimate: when a game is won, settled or lost.

use super::survey::most_open_point;
use super::{Prospects, Turn, Verdict};
use crate::board::{Board, Player, Scoring};
use crate::game::Move;

/// The move by which a player stops putting dots.
pub(crate) fn closing_move(board: &Board) -> Move {
    if board.rules().allows_grounding() { Move::Ground } else { Move::Pass }
}

/// Whether the game has hardly begun, so that ending it in a draw would cheat the opponent of it.
pub(crate) fn is_unplayed(board: &Board) -> bool {
    let area = board.size().area();
    8 * (area - board.free_count()) < area && board.rules().seats().all(|player| board.captures(player) == 0)
}

/// Whether `player` has nothing left to capture.
fn has_no_prey(board: &Board, player: Player) -> bool {
    board.rules().scoring == Scoring::Dots
        && board.rules().seats().all(|other| other == player || board.loose_dots(other) == 0)
}

/// Whether no dot on the field can change hands any more.
fn is_settled(board: &Board, player: Player) -> bool {
    has_no_prey(board, player) && board.loose_dots(player) == 0
}

/// The result if the game ended now with the score as it stands.
pub(crate) fn final_prospects(board: &Board, turn: Turn) -> Prospects {
    let scores = Player::ALL
        .map(|player| if player.index() < board.rules().players { board.score(player) } else { 0.0 });
    Prospects::exact(turn.players(), |player| scores[player.index()])
}

/// The margin with which the mover could end the game by their closing move, if they can.
fn closing_margin(board: &Board, turn: Turn) -> Option<f32> {
    if board.rules().allows_grounding() {
        Some(board.grounding_margin(turn.player))
    } else {
        turn.others_passed().then(|| final_prospects(board, turn)[turn.player].lead)
    }
}

/// The result, if it is certain.
pub(crate) fn certain_prospects(board: &Board, turn: Turn) -> Option<Prospects> {
    let player = turn.player;
    let is_won = closing_margin(board, turn).is_some_and(|margin| margin > 0.0);
    // Among more than two, the others still have something to settle.
    let is_lost = board.rules().players == 2 && has_no_prey(board, player) && board.margin(player) < 0.0;
    let is_over = board.free_count() == 0 || board.instant_winner().is_some();
    (is_won || is_lost || is_settled(board, player) || is_over).then(|| final_prospects(board, turn))
}

/// The move to make without weighing any other, if there is one.
pub(crate) fn obvious_move(board: &Board, turn: Turn) -> Option<Move> {
    let wins = closing_margin(board, turn).is_some_and(|margin| margin > 0.0);
    if wins || !is_unplayed(board) {
        return certain_prospects(board, turn).map(|_| closing_move(board));
    }
    let is_blank = is_settled(board, turn.player) || board.free_count() == board.size().area();
    most_open_point(board).filter(|&point| is_blank && !board.is_suicide(turn.player, point)).map(Move::Dot)
}

/// Whether the closing move deserves a place beside the dots.
pub(crate) fn may_close(board: &Board, turn: Turn) -> bool {
    !is_unplayed(board) && closing_margin(board, turn).is_none_or(|margin| margin >= 0.0)
}

/// The most that the empty points can still add to a margin.
pub(super) fn open_land(board: &Board) -> f32 {
    match board.rules().scoring {
        Scoring::Dots => 0.0,
        Scoring::Territory => board.free_count() as f32,
        Scoring::Zagram => {
            board.pools().into_iter().fold(*board.free(), |rest, pool| rest - pool).len() as f32 / 2.0
        }
    }
}

/// Whether a game is so far gone that playing on would only waste the opponent's time.
pub(crate) fn is_hopeless(board: &Board, player: Player, verdict: Verdict) -> bool {
    let is_certain = board.margin(player) < 0.0 && has_no_prey(board, player);
    // No estimate says who will get the open land.
    let open_land = open_land(board);
    let is_far_behind =
        verdict.win_rate() < 0.01 && verdict.lead < -5.0 && board.margin(player) + open_land < -3.0;
    board.rules().players == 2 && !is_unplayed(board) && (is_certain || is_far_behind)
}
