//! One game of the engine against itself, budgeted in visits.
//!
//! Results need many games, and policies need deep searches. So most moves get a quick search, and only the others are
//! learned from (the "playout cap randomization" of KataGo). The search has no contempt and no taste of its own here,
//! so that its labels are the game's alone.

use fastrand::Rng;

use super::games::{Place, Ply, TrainingGame};
use super::variant::Variant;
use crate::ai::decision::{certain_prospects, final_prospects};
use crate::ai::forecast::{Improvement, Root, Search, Style, Worker, gumbel_noise};
use crate::ai::{Evaluator, Turn, Verdict, closing};
use crate::board::{Player, Size};
use crate::game::{Game, Move};

/// Each search starts from flatter scores, so that a move has to keep earning its place.
const TEMPERATURE: f32 = 1.12;
const TREE_BYTES: usize = 16 << 20;
/// The share of moves that get a full search at a usual swing of the win from move to move, and its bounds.
const FULL_SHARE: f32 = 0.22;
const USUAL_SWING: f32 = 0.05;
const LEAST_FULL_SHARE: f32 = 0.08;
const MOST_FULL_SHARE: f32 = 0.6;
/// The last moves over which the swing is taken.
const SWING_MOVES: usize = 4;
/// A game is no longer open beyond this win or this chance of a draw, nor a move with this much of the prior.
const DECIDED: f32 = 0.9;
const DRAWN: f32 = 0.75;
const FORCED: f32 = 0.93;
/// The chance, at each move of such a draw, that the game is stopped. It would go on until the field is full.
const AGREEMENT: f32 = 0.04;
/// A quick search gets this fraction of the visits, and only the fewest once the game is not open.
const QUICK_FRACTION: u32 = 8;
const FEWEST_VISITS: u32 = 2;
/// A quick search that overturns the prior by so much, in nats, has found a blind spot, and is made a full one.
const SURPRISE: f32 = 1.5;
/// The noise in the choice of a quick move, which teaches nothing and should not spoil the result.
const QUICK_NOISE: f32 = 0.3;

/// Plays `game` to its end, with full searches of `visits`.
pub(super) fn play_game(
    evaluator: &mut dyn Evaluator,
    mut game: Game,
    variant: Variant,
    visits: u32,
    number: u64,
    random: &mut Rng,
) -> TrainingGame {
    let size = game.size();
    let played = game.moves().iter().map(|&(player, action)| Ply::unsearched(size, player, action.point()));
    let mut plies: Vec<_> = game
        .setup()
        .iter()
        .map(|&(player, point)| Ply::unsearched(size, player, point))
        .chain(played)
        .collect();
    let mut previous = None;
    let end = loop {
        let player = game.to_move();
        if let Some(result) = certain_prospects(game.board(), Turn::of(&game, player)) {
            break result[Player::P1];
        }
        let (found, is_full) = search(evaluator, &game, visits, full_share(&plies), &mut previous, random);
        if found.verdict.draw > DRAWN && game.board().margin(player) == 0.0 && random.f32() < AGREEMENT {
            break Verdict::exact(0.0, 0.0);
        }
        plies.push(record(size, player, &found, is_full));
        closing::play_in(&mut game, player, found.chosen).expect("the search offers legal moves only");
        if found.chosen == Move::Ground {
            break Verdict::exact(game.board().grounding_margin(player), 0.0).seen_by(player);
        } else if game.is_over() {
            break final_prospects(game.board(), Turn::of(&game, player))[Player::P1];
        }
    };
    TrainingGame {
        number,
        size: (size.width(), size.height()),
        variant,
        komi: game.rules().komi,
        win: Some(end.win),
        plies,
    }
}

/// The chance of a full search in an open game after these `plies`. A verdict that has just swung is far more often
/// wrong than a steady one, so there is more to learn from it, and more to lose by a quick move.
fn full_share(plies: &[Ply]) -> f32 {
    let swing = |pair: &[Ply]| Some((pair[0].verdict?.0 - pair[1].verdict?.0).abs());
    let swings = plies.windows(2).rev().take(SWING_MOVES).map(|pair| swing(pair).unwrap_or(USUAL_SWING));
    let ratio = swings.sum::<f32>() / (SWING_MOVES as f32 * USUAL_SWING);
    (FULL_SHARE * ratio.sqrt()).clamp(LEAST_FULL_SHARE, MOST_FULL_SHARE)
}

/// Returns what was found for the player to move, and whether the search was a full one.
fn search(
    evaluator: &mut dyn Evaluator,
    game: &Game,
    visits: u32,
    full_share: f32,
    previous: &mut Option<Search>,
    random: &mut Rng,
) -> (Improvement, bool) {
    let root = Root::evaluate(evaluator, game, game.to_move());
    let priors = root.priors(TEMPERATURE);
    let Verdict { win, draw, .. } = root.verdict();
    let is_open = win.abs() < DECIDED && draw < DRAWN && priors.iter().all(|known| known.1 < FORCED);
    let mut is_full = random.f32() < if is_open { full_share } else { LEAST_FULL_SHARE };
    let quick_visits = if is_open { visits / QUICK_FRACTION } else { FEWEST_VISITS };
    loop {
        let style = Style { temperature: TEMPERATURE, contempt: 0.0, reads: is_full, bytes: TREE_BYTES };
        let search = Search::new(game, &root, style, previous.take());
        let search = previous.insert(search);
        let (visits, noise) = if is_full { (visits, 1.0) } else { (quick_visits, QUICK_NOISE) };
        let found = Worker::new(search, evaluator, &|| false)
            .sample(&priors, visits, || noise * gumbel_noise(random));
        if is_full || found.surprise < SURPRISE {
            return (found, is_full);
        }
        is_full = true;
    }
}

fn record(size: Size, player: Player, found: &Improvement, is_full: bool) -> Ply {
    let rounded = |value: f32, steps: f32| (value * steps).round() / steps;
    let Verdict { win, lead, draw, haste } = found.verdict.seen_by(player);
    let shares = found
        .policy
        .iter()
        .filter(|_| is_full)
        .map(|&(action, share)| (action, (share * 1000.0).round() as u16));
    let on_field = |(action, share): (Move, u16)| Some((size.index(action.point()?) as Place, share));
    let mut policy: Vec<_> = shares.clone().filter(|known| known.1 >= 2).filter_map(on_field).collect();
    policy.sort_unstable();
    Ply {
        verdict: Some((rounded(win, 1000.0), rounded(lead, 100.0), rounded(draw, 100.0))),
        haste: Some(rounded(haste, 1000.0)),
        closing: shares.clone().find(|known| known.0.point().is_none()).map(|known| known.1),
        policy,
        ..Ply::unsearched(size, player, found.chosen.point())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{Prospects, Reading};
    use crate::board::Board;

    /// Offers the next point off the edge, and always expects a draw with this chance.
    struct Expecting(f32);

    impl Evaluator for Expecting {
        fn evaluate(&mut self, board: &mut Board, turn: Turn, moves: &mut Vec<(Move, f32)>) -> Prospects {
            let inner = board.free().iter().filter(|&point| board.size().depth(point) > 0);
            *moves = inner.take(1).map(|point| (Move::Dot(point), 0.0)).collect();
            moves.extend(moves.is_empty().then_some((Move::Pass, 0.0)));
            Prospects::of_two(turn.player, Verdict { draw: self.0, ..Verdict::EVEN })
        }

        fn read(&mut self, _: &mut Board, _: Player, _: u16, _: usize, _: &dyn Fn() -> bool) -> Reading {
            Reading::Exhausted
        }
    }

    #[test]
    fn full_searches_go_to_where_the_verdict_swings() {
        let plain = Ply::unsearched(Size::default(), Player::P1, None);
        let after = |wins: [f32; 6]| {
            full_share(&wins.map(|win| Ply { verdict: Some((win, 0.0, 0.0)), ..plain.clone() }))
        };
        assert_eq!(after([-0.8, 0.3, 0.3, 0.3, 0.3, 0.3]), LEAST_FULL_SHARE);
        assert_eq!(after([0.0, 0.0, 0.0, 0.8, 0.8, 0.8]), 2.0 * FULL_SHARE);
        assert_eq!(after([0.8, -0.8, 0.8, -0.8, 0.8, -0.8]), MOST_FULL_SHARE);
        assert_eq!(full_share(&vec![plain; 6]), FULL_SHARE);
    }

    #[test]
    fn only_a_level_game_that_is_all_but_drawn_is_stopped_early() {
        let moves = |draw, komi| {
            let mut game = Game::new("20x20".parse().unwrap(), Variant::NoGrounding.rules(komi)).unwrap();
            game.play(Player::P1, Move::Dot(crate::Point::at(10, 10))).unwrap();
            play_game(&mut Expecting(draw), game, Variant::NoGrounding, 4, 0, &mut Rng::with_seed(1))
                .plies
                .len()
        };
        assert!(2 * moves(0.95, 0.0) < moves(0.5, 0.0), "{} of {}", moves(0.95, 0.0), moves(0.5, 0.0));
        assert!(2 * moves(0.95, 0.5) > moves(0.5, 0.0), "{} of {}", moves(0.95, 0.5), moves(0.5, 0.0));
    }
}
