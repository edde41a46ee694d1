//! Bases as people see them: owner, prisoners, area and outline.

use super::{Board, Player, Point, PointSet, SIDES};

/// A captured region.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Base {
    /// Who holds it.
    pub owner: Player,
    /// The points inside, which are out of play. Their number is the base's area.
    pub points: Vec<Point>,
    /// The other players' dots inside.
    pub prisoners: Vec<Point>,
    /// The owner's dots round it, clockwise. Each is a king's step from the one before,
    /// and the first from the last.
    pub outline: Vec<Point>,
}

impl Board {
    /// The bases that stand now: one that has been enclosed is part of the base round it.
    pub fn bases(&self) -> Vec<Base> {
        let of_player = |owner: Player| {
            (*self.in_bases() & *self.held_by(owner))
                .components()
                .map(move |inside| self.base_of(owner, &inside))
        };
        self.rules.seats().flat_map(of_player).collect()
    }

    pub(super) fn base_of(&self, owner: Player, inside: &PointSet) -> Base {
        Base {
            owner,
            points: inside.iter().collect(),
            prisoners: ((*inside & self.dots()) - *self.dots_of(owner)).iter().collect(),
            outline: outline(inside),
        }
    }
}

/// Walks clockwise along the inside of the wall, and lists the wall's dots without the spurs that point inwards.
pub(super) fn outline(inside: &PointSet) -> Vec<Point> {
    // The dot above a topmost point is on the ring itself, so every loop met later is a spur.
    let Some(top) = inside.iter().last() else { return Vec::new() };
    let mut ring: Vec<Point> = Vec::new();
    let (mut point, mut facing) = (top, 0);
    loop {
        let wall = point.step(SIDES[facing]);
        if inside.contains(wall) {
            (point, facing) = (wall, (facing + 3) % 4);
        } else {
            match ring.iter().position(|&dot| dot == wall) {
                // Back at the first dot, with the ring behind us rather than a spur.
                Some(0) if encircles(&ring, top) => return ring,
                Some(seen) => ring.truncate(seen + 1),
                None => ring.push(wall),
            }
            facing = (facing + 1) % 4;
        }
    }
}

/// Whether a ray from `point` to the right crosses the closed `ring` an odd number of times.
fn encircles(ring: &[Point], point: Point) -> bool {
    let links = ring.iter().zip(ring.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Point, &Point)| {
        let (low, high) = if a.y() < b.y() { (a, b) } else { (b, a) };
        low.y() == point.y() && high.y() > point.y() && low.x() > point.x()
    };
    links.filter(crosses).count() % 2 == 1
}
