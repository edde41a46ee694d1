//! Where self-play games begin: as real games do, in the middle of one, or in the thick of a fight.

use fastrand::Rng;

use crate::ai::decision::certain_prospects;
use crate::ai::forecast::{Root, gumbel_noise};
use crate::ai::{Evaluator, Turn, closing};
use crate::board::{AROUND, Board, Player, Point, Rules, Size};
use crate::game::{Game, Start};

pub(super) fn opening(size: Size, rules: Rules, evaluator: &mut dyn Evaluator, random: &mut Rng) -> Game {
    let is_skirmish = random.u8(..5) == 0;
    let mut dots = if is_skirmish { skirmish(size, random) } else { strewn_pattern(size, random) };
    let mut game = Game::new(size, rules).expect("the rules of a variant");
    // A dot can fall into a base.
    while game.set_position(&dots).is_err() || game.is_over() || !is_reached_in_play(game.board(), &dots) {
        dots.pop();
    }
    // Moves made at a glance are cheap, and leave what weaker players leave: loose ends, and large groups in danger.
    let is_midgame = random.u8(..5) < 2;
    // Without grounding a game fills most of the field, and its end is dear to reach in any other way.
    let most = size.area() / if rules.allows_grounding() { 6 } else { 2 };
    let moves = if is_midgame { random.usize(..=most) } else { random.usize(..4) };
    play_at_a_glance(&mut game, evaluator, moves, 0.7 + 0.7 * random.f32(), random);
    if random.u8(..10) < if is_skirmish || is_midgame { 7 } else { 3 } {
        // A komi that about evens the game makes every dot matter, whoever is ahead on the field.
        let player = game.to_move();
        let lead = Root::evaluate(evaluator, &game, player).prospects[Player::P1].lead;
        let offset = (random.f32() - random.f32()) * (1.0 + (game.moves().len() as f32).sqrt() / 2.0);
        let komi = (lead + offset).clamp(-200.0, 200.0).floor() + if random.u8(..4) == 0 { 0.0 } else { 0.5 };
        game.set_komi(komi).expect("a small komi is sound");
    }
    game
}

/// Whether playing `dots` in turn leads to `position`. A stored game has no setup, so it must.
fn is_reached_in_play(position: &Board, dots: &[(Player, Point)]) -> bool {
    let mut board = Board::new(position.size(), *position.rules());
    for &(player, point) in dots {
        if !board.is_free(point) {
            return false;
        }
        closing::play(&mut board, player, point);
    }
    board.is_same_position(position)
}

/// Puts up to `moves` dots, each drawn by its score alone.
fn play_at_a_glance(
    game: &mut Game,
    evaluator: &mut dyn Evaluator,
    moves: usize,
    temperature: f32,
    random: &mut Rng,
) {
    for _ in 0..moves {
        let player = game.to_move();
        if certain_prospects(game.board(), Turn::of(game, player)).is_some() {
            return;
        }
        let dots = Root::evaluate(evaluator, game, player)
            .moves
            .into_iter()
            .filter(|known| known.0.point().is_some());
        let drawn = dots.map(|(action, score)| (action, score / temperature + gumbel_noise(random)));
        let Some((action, _)) = drawn.max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        closing::play_in(game, player, action).expect("the evaluator offers legal moves only");
    }
}

/// A start pattern with a few pairs of dots strewn round the centre.
fn strewn_pattern(size: Size, random: &mut Rng) -> Vec<(Player, Point)> {
    let mut dots = match random.u8(..20) {
        0..1 => Vec::new(),
        1..4 => Start::DoubleCross.dots(size, 2).unwrap_or_default(),
        4..6 => Start::FourCrosses.dots(size, 2).unwrap_or_default(),
        6..9 => scattered_crosses(size, random),
        _ => Start::Cross.dots(size, 2).unwrap_or_default(),
    };
    let reach = random.usize(2..=5);
    for turn in 0..2 * random.usize(usize::from(dots.is_empty())..=3) {
        let [x, y] = [size.width(), size.height()].map(|side| {
            random.usize((side / 2 + 1).saturating_sub(reach).max(1)..=(side / 2 + reach).min(side))
        });
        add_if_free(&mut dots, size, Player::ALL[turn % 2], Point::at(x, y));
    }
    dots
}

/// A cross somewhere in each quarter of the field, as the sites deal them.
fn scattered_crosses(size: Size, random: &mut Rng) -> Vec<(Player, Point)> {
    let mut dots = Vec::new();
    for is_high in [[false, false], [false, true], [true, false], [true, true]] {
        let [x, y] = [0, 1].map(|axis| {
            let side = [size.width(), size.height()][axis];
            let shift = random.usize(side / 10..=side / 4);
            if is_high[axis] { side / 2 + shift } else { side / 2 - shift }
        });
        let first = random.usize(..2);
        for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            add_if_free(&mut dots, size, Player::ALL[(first + dx + dy) % 2], Point::at(x + dx, y + dy));
        }
    }
    dots
}

/// Dots of both colours grown at random from one point. Careful play from a cross seldom comes to the
/// shapes in which captures are made, and these are full of them.
fn skirmish(size: Size, random: &mut Rng) -> Vec<(Player, Point)> {
    let [x, y] =
        [size.width(), size.height()].map(|side| (2 + random.usize(..side) + random.usize(..side)) / 2);
    let mut dots = vec![(Player::ALL[random.usize(..2)], Point::at(x, y))];
    let most = random.usize(10..=12 + size.area() / 5);
    for _ in 0..random.usize(8..=most) {
        let (player, mut point) = dots[random.usize(..dots.len())];
        for _ in 0..random.usize(1..=2) {
            point = if size.contains(point) { point.step(AROUND[random.usize(..8)]) } else { point };
        }
        add_if_free(&mut dots, size, if random.bool() { player } else { player.opponent() }, point);
    }
    dots
}

fn add_if_free(dots: &mut Vec<(Player, Point)>, size: Size, player: Player, point: Point) {
    if size.contains(point) && dots.iter().all(|dot| dot.1 != point) {
        dots.push((player, point));
    }
}
