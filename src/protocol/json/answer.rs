//! The replies to a query.

use serde_json::{Value, json};

use super::query::Query;
use crate::board::Player;
use crate::engine::{Analysis, Candidate};
use crate::game::{FullMove, Game, Move};
use crate::protocol::dialect::rounded;

pub fn of_search(query: &Query, turn: usize, player: Player, analysis: &Analysis, is_final: bool) -> Value {
    let mut reply = heading(query, turn, is_final);
    reply["chosenMove"] = json!(FullMove::with_chains(analysis.chosen, analysis.chains.clone()).to_string());
    reply["resignReasonable"] = json!(analysis.chosen == Move::Resign);
    reply["rootInfo"] = root_info(player, analysis.visits, analysis.win_rate, analysis.lead);
    reply["moveInfos"] = analysis.candidates.iter().enumerate().map(move_info).collect();
    if query.wants_ownership {
        reply["ownership"] = analysis.ownership.iter().map(|&value| rounded(value, 3)).collect();
    }
    reply
}

/// A review asks for the last turn too, and waits for it, so a finished game is answered with its result.
pub fn of_finished_game(query: &Query, turn: usize, game: &Game, player: Player) -> Value {
    let (board, outcome) = (game.board(), game.outcome());
    let viewer = query.viewpoint.player(board, player);
    let side = |someone: Option<Player>| someone.map_or(0.0, |who| viewer.sign_of(who));
    let lead = outcome.margin.map_or(board.margin(viewer), |margin| margin * side(outcome.winner));
    let mut reply = heading(query, turn, true);
    reply["result"] = json!(outcome.to_string());
    reply["rootInfo"] = root_info(player, 0, (1.0 + side(outcome.winner)) / 2.0, lead);
    reply["moveInfos"] = json!([]);
    if query.wants_ownership {
        let grounder = game.moves().last().filter(|turn| turn.1 == Move::Ground).map(|turn| turn.0);
        let count = game.count();
        let holder = |point| match board.holder(point) {
            _ if game.counts_pools() => count.holder(point),
            Some(holder) if Some(holder) == grounder && !board.is_grounded(point) => Some(holder.opponent()),
            holder => holder,
        };
        let mut ownership: Vec<_> = game.size().points().map(|point| side(holder(point))).collect();
        query.viewpoint.restate_ownership(&mut ownership, board, viewer);
        reply["ownership"] = ownership.iter().map(|&value| rounded(value, 3)).collect();
    }
    reply
}

/// The reply for a turn that was cancelled before its search began.
pub fn no_results(query: &Query, turn: usize) -> Value {
    let mut reply = heading(query, turn, true);
    reply["noResults"] = json!(true);
    reply
}

fn heading(query: &Query, turn: usize, is_final: bool) -> Value {
    json!({"id": query.id, "turnNumber": turn, "isDuringSearch": !is_final})
}

fn judgement(visits: u64, win_rate: f32, lead: f32) -> Value {
    let lead = rounded(lead, 2);
    json!({"visits": visits, "weight": visits, "winrate": rounded(win_rate, 4), "scoreLead": lead, "scoreMean": lead})
}

fn root_info(player: Player, visits: u64, win_rate: f32, lead: f32) -> Value {
    let mut info = judgement(visits, win_rate, lead);
    info["currentPlayer"] = json!(player.to_string());
    info
}

fn move_info((order, candidate): (usize, &Candidate)) -> Value {
    let mut info = judgement(candidate.visits, candidate.win_rate, candidate.lead);
    info["move"] = json!(candidate.action.to_string());
    info["order"] = json!(order);
    info["edgeVisits"] = json!(candidate.visits);
    info["prior"] = json!(rounded(candidate.prior, 4));
    info["lcb"] = json!(rounded(candidate.win_rate_floor, 4));
    info["pv"] = candidate.line.iter().map(|turn| turn.1.to_string()).collect();
    info
}
