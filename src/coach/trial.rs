//! Playing on from a position, to see the end of fights that are too long for a search.

use super::{Branch, Coach};
use crate::ai::closing::play_in;
use crate::board::Player;
use crate::engine::{EngineError, Limits};
use crate::game::{Game, Move};

/// How many moves are played on from a position.
const HORIZON: usize = 30;
/// Shares of the coach's limit: a move, the search for one to replace an oversight, and the last position.
const A_MOVE: f32 = 0.00025;
const SECOND_THOUGHT: f32 = 0.0015;
const VERDICT: f32 = 0.001;
/// A move was an oversight if its player's chance falls by so much within so many of their turns.
const OVERSIGHT: f32 = 0.2;
const HINDSIGHT: usize = 3;
const MOST_TAKEBACKS: usize = 3;

/// A move of a trial, and the chance to win that its player expected of it.
#[derive(Clone, Copy)]
struct Choice {
    player: Player,
    action: Move,
    chance: f32,
}

impl Coach<'_> {
    /// How `game` stands for `viewer` when the engine has played on for both sides for a while.
    /// Searches as brief as these throw away won fights, so a player who comes to regret a move may take it back.
    pub fn play_out(&mut self, mut game: Game, viewer: Player) -> Result<Branch, EngineError> {
        let (mut line, mut takebacks) = (Vec::new(), 0);
        while line.len() < HORIZON && game.check_can_move(viewer).is_ok() && self.spent() < 1.0 {
            let mut choice = self.choose(&game, &self.share(A_MOVE))?;
            if let Some(place) = oversight(&line, choice).filter(|_| takebacks < MOST_TAKEBACKS) {
                takebacks += 1;
                let mut earlier = game.clone();
                for _ in place..line.len() {
                    earlier.undo();
                }
                let limits = Limits { avoid: vec![line[place].action], ..self.share(SECOND_THOUGHT) };
                if limits.leave_a_move(&earlier, choice.player) {
                    let other = self.choose(&earlier, &limits)?;
                    if other.chance > choice.chance {
                        line.truncate(place);
                        (game, choice) = (earlier, other);
                    }
                }
                // The same fall is not looked into again.
                let own = line.iter_mut().filter(|known| known.player == choice.player);
                own.for_each(|known| known.chance = known.chance.min(choice.chance));
            }
            play_in(&mut game, choice.player, choice.action)?;
            line.push(choice);
        }
        self.judge(&game, game.to_move(), viewer, &self.share(VERDICT))
    }

    /// Lets the engine make a move for whoever's turn it is.
    pub fn play_on(&mut self, game: &mut Game, limits: &Limits) -> Result<(), EngineError> {
        let choice = self.choose(game, limits)?;
        Ok(play_in(game, choice.player, choice.action)?)
    }

    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, EngineError> {
        let player = game.to_move();
        let analysis = self.think(game, player, limits)?;
        Ok(Choice { player, action: analysis.chosen, chance: analysis.candidates[0].win_rate })
    }
}

/// The place in `line` of the last recent move from which the player of `now` expected much more than they have.
fn oversight(line: &[Choice], now: Choice) -> Option<usize> {
    let own = line.iter().enumerate().rev().filter(|(_, known)| known.player == now.player);
    own.take(HINDSIGHT).find(|(_, known)| known.chance - now.chance >= OVERSIGHT).map(|(place, _)| place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Player::{P1, P2};

    #[test]
    fn only_a_recent_fall_of_ones_own_chance_is_an_oversight() {
        let choice = |player, chance| Choice { player, action: Move::Ground, chance };
        let line =
            [0.95, 0.8, 0.75, 0.6].map(|chance| [choice(P1, chance), choice(P2, 1.0 - chance)]).concat();
        let places = [0.3, 0.5, 0.58, 0.7].map(|chance| oversight(&line, choice(P1, chance)));
        assert_eq!(places, [Some(6), Some(4), Some(2), None]);
        assert_eq!(oversight(&line, choice(P2, 0.3)), None);
    }
}
