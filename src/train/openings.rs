//! Where self-play games begin: as real games do, or in the thick of a fight.

use fastrand::Rng;

use crate::board::{AROUND, Player, Point, Rules, Size};
use crate::game::{Game, Start};

pub(super) fn opening(size: Size, random: &mut Rng) -> Game {
    let mut dots = if random.u8(..5) < 2 { skirmish(size, random) } else { strewn_pattern(size, random) };
    let mut game = Game::new(size, Rules::default()).expect("the default rules");
    // A dot can fall into a base.
    while game.set_position(&dots).is_err() || game.is_over() {
        dots.pop();
    }
    game
}

/// A start pattern with a few pairs of dots strewn round the centre.
fn strewn_pattern(size: Size, random: &mut Rng) -> Vec<(Player, Point)> {
    let start = match random.u8(..20) {
        0..2 => Start::Empty,
        2..4 => Start::DoubleCross,
        4 => Start::FourCrosses,
        _ => Start::Cross,
    };
    let mut dots = start.dots(size, 2).unwrap_or_default();
    let reach = random.usize(2..=5);
    for turn in 0..2 * random.usize(usize::from(dots.is_empty())..=3) {
        let [x, y] = [size.width(), size.height()].map(|side| {
            random.usize((side / 2 + 1).saturating_sub(reach).max(1)..=(side / 2 + reach).min(side))
        });
        add_if_free(&mut dots, size, Player::ALL[turn % 2], Point::at(x, y));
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
