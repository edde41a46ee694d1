//! Results as files write them: `B+R`, `P2+0.5`, `0`.

use super::Note;
use crate::board::Player;
use crate::game::{Ending, Game, Move, Outcome, Step};

/// Reads a result whose winner `player` can name. A margin or a draw counts as agreed.
pub fn parse(text: &str, player: impl Fn(&str) -> Option<Player>) -> Option<Outcome> {
    let text = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    if matches!(text.as_str(), "0" | "draw" | "jigo") {
        return Some(Outcome::declared(None, Ending::Agreement));
    }
    let (winner, how) = text.split_once('+')?;
    let winner = Some(player(winner)?);
    Some(match how {
        "r" | "resign" => Outcome::declared(winner, Ending::Resignation),
        "t" | "time" => Outcome::declared(winner, Ending::Time),
        "f" | "forfeit" => Outcome::declared(winner, Ending::Forfeit),
        "" => Outcome::declared(winner, Ending::Agreement),
        _ => {
            // PointsOP gives red's margin a minus.
            let margin = how.parse::<f32>().ok().filter(|margin| margin.is_finite())?.abs();
            Outcome {
                winner: winner.filter(|_| margin > 0.0),
                margin: Some(margin),
                ending: Some(Ending::Agreement),
            }
        }
    })
}

/// Writes a result whose winner `name` can spell.
pub fn spell(outcome: Outcome, name: impl Fn(Player) -> String) -> String {
    let Some(winner) = outcome.winner else { return "0".into() };
    let how = match (outcome.margin, outcome.ending) {
        (Some(margin), _) => &margin.to_string(),
        (None, Some(Ending::Resignation)) => "R",
        (None, Some(Ending::Time)) => "T",
        (None, Some(Ending::Forfeit)) => "F",
        (None, _) => "",
    };
    format!("{}+{how}", name(winner))
}

/// The step that ends `game` with `outcome`: the loser's resignation where that does it, or else a verdict.
pub fn step_for(outcome: Outcome, game: &Game) -> Step {
    let losers: Vec<_> = game.players().filter(|&player| Some(player) != outcome.winner).collect();
    match losers[..] {
        [loser] if outcome.ending == Some(Ending::Resignation) && !game.is_over() => {
            Step::Move(loser, Move::Resign)
        }
        _ => Step::Verdict(outcome),
    }
}

/// What to tell the user if the result that a file has `written` is not the one `computed` from its moves.
pub fn discrepancy(written: Outcome, computed: Outcome) -> Option<Note> {
    (written.to_string() != computed.to_string()).then_some(Note::OtherResult { written, computed })
}
