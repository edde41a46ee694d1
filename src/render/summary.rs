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

/// Such as `captured 3, territory 5`.
pub fn holdings(game: &Game, player: Player) -> String {
    let board = game.board();
    let komi = game.rules().komi_for(player);
    let komi = if komi == 0.0 { String::new() } else { format!(", komi {komi}") };
    format!("captured {}, territory {}{komi}", board.captures(player), board.territory(player))
}
