//! Crowded positions that no game reaches, in which reading costs the most.

use crate::board::{Player, Point, Size};

pub(crate) type Dots = Vec<(Player, Point)>;

/// Tiles all but the edge. Row y has word y modulo their number, and column x its digit x modulo its length:
/// a player's number, or 0 for no dot.
fn tiled(size: Size, words: &[impl AsRef<str>]) -> Dots {
    let dot = |point: Point| {
        let word = words[point.y() % words.len()].as_ref().as_bytes();
        Some((*Player::ALL.get(usize::from(word[point.x() % word.len()].checked_sub(b'1')?))?, point))
    };
    size.points().filter(|&point| size.depth(point) > 0).filter_map(dot).collect()
}

/// Hundreds of ladders, and in each hundreds of captures that might break it.
pub(crate) fn ladders_and_captures(size: Size) -> Dots {
    tiled(size, &["12", "02", "02", "00", "21"])
}

/// A tiling with random periods and words.
pub(crate) fn periodic(size: Size, players: usize, random: &mut fastrand::Rng) -> Dots {
    let (width, height, gaps) = (random.usize(1..=6), random.usize(2..=6), random.usize(1..=2));
    let mut digit = || char::from(b'0' + (random.usize(..players + gaps) + 1).saturating_sub(gaps) as u8);
    let words: Vec<String> = (0..height).map(|_| (0..width).map(|_| digit()).collect()).collect();
    tiled(size, &words)
}

/// One corridor of the first player's that winds over the whole field, with dots of the second strewn along it.
/// Every way to the edge is as long as it can be.
pub(crate) fn winding(size: Size, random: &mut fastrand::Rng) -> Dots {
    let (period, sparseness, is_spiral) = (random.usize(2..=9), random.usize(2..=6), random.bool());
    let is_wall = |point: Point| {
        let (x, y, depth) = (point.x(), point.y(), size.depth(point));
        let is_far_end = if x / period % 2 == 0 { y <= period + 1 } else { y + period >= size.height() };
        let is_door = if is_spiral {
            x.abs_diff(size.width() / 2) < period / 2 && (depth / period % 2 == 0) == (2 * y < size.height())
        } else {
            x == 2 && y <= period + 1 || depth > 1 && is_far_end
        };
        !is_door && if is_spiral { (depth - 1) % period == 0 } else { depth == 1 || x % period == 0 }
    };
    let dot = |point| match is_wall(point) {
        true => Some((Player::P1, point)),
        false => (random.usize(..sparseness) == 0).then_some((Player::P2, point)),
    };
    size.points().filter(|&point| size.depth(point) > 0).filter_map(dot).collect()
}
