//! The words under a picture.

use crate::board::Player;
use crate::game::{Ending, Game, Step};

/// Such as `move 12, P1 to move`.
pub fn status(game: &Game) -> String {
    let outcome = game.outcome();
    let turn = match outcome.ending {
        None => format!("{} to move", game.to_move()),
        Some(ending) => {
            let cause = match ending {
                Ending::Grounding(player) => format!("{player} grounded"),
                Ending::Resignation => "resignation".into(),
                Ending::Passes => "all passed".into(),
                Ending::InstantWin => "instant win".into(),
                Ending::FullBoard => "no point left".into(),
                Ending::Time => "out of time".into(),
                Ending::Forfeit => "forfeit".into(),
                Ending::Agreement if matches!(game.steps().last(), Some(Step::Count(_))) => {
                    "territory counted".into()
                }
                Ending::Agreement => "by agreement".into(),
            };
            let result = outcome.winner.map_or("draw".into(), |_| outcome.to_string());
            format!("game over: {result} ({cause})")
        }
    };
    format!("move {}, {turn}", game.moves().len())
}

/// Such as `captured 3, territory 5`, or under zagram's count `captured 3, enclosed 1, pool 5, score 6.5`.
pub fn holdings(game: &Game, player: Player) -> String {
    let (board, captures) = (game.board(), game.board().captures(player));
    let komi = game.rules().komi_for(player);
    let komi_words = if komi == 0.0 { String::new() } else { format!(", komi {komi}") };
    if !game.counts_pools() {
        return format!("captured {captures}, territory {}{komi_words}", board.territory(player));
    }
    let count = game.count();
    let enclosed = (*count.prisoners(player) - *board.held_by(player)).len();
    let (pool, score) = (count.land(player).len(), count.score(player) + komi);
    format!("captured {captures}, enclosed {enclosed}, pool {pool}{komi_words}, score {score}")
}
