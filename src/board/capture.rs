//! Enclosing: finding the regions that a dot closes, and making bases and houses of them.

use super::layers::Layer;
use super::set::{bits, fill_runs};
use super::{Arcs, Board, Placed, Player, Point, PointSet, SIDES, zobrist};

/// An enclosed set of points.
pub(crate) struct Region {
    pub points: PointSet,
    /// One bit for each row that has a point.
    rows: u64,
}

impl From<PointSet> for Region {
    fn from(points: PointSet) -> Self {
        Self { rows: points.rows(), points }
    }
}

impl Board {
    /// The region round `seed` that `player` encloses, if they also held `extra`.
    #[inline]
    fn enclosure(&self, player: Player, seed: Point, extra: Option<Point>) -> Option<Region> {
        let held = self.held_by(player);
        let (extra_y, extra_bit) = extra.map_or((0, 0), |point| (point.y(), point.bit()));
        let open = |y: usize| !(held[y] | if y == extra_y { extra_bit } else { 0 });
        if open(seed.y()) & seed.bit() == 0 {
            return None;
        }
        let mut points = PointSet::of(seed);
        let (mut pending, mut rows) = (1_u64 << seed.y(), 0);
        // Most floods escape, and do so soonest when they head for the nearer edge.
        let downwards = 2 * seed.y() <= self.size.height();
        while pending != 0 {
            let y = if downwards { pending.trailing_zeros() } else { pending.ilog2() } as usize;
            pending ^= 1 << y;
            rows |= 1 << y;
            points[y] = fill_runs(points[y], open(y));
            if points[y] & !self.inner[y] != 0 {
                return None;
            }
            for next in [y - 1, y + 1] {
                let fresh = points[y] & open(next) & !points[next];
                points[next] |= fresh;
                pending |= u64::from(fresh != 0) << next;
            }
        }
        Some(Region { points, rows })
    }

    /// Whether a region that a player encloses has anything that another holds.
    pub(super) fn has_prey(&self, region: &Region) -> bool {
        bits(region.rows).any(|y| region.points[y] & !self.free()[y] != 0)
    }

    /// Settles what a dot just placed has enclosed, or what it has stepped into.
    pub(super) fn resolve(&mut self, player: Player, point: Point, arcs: &Arcs, closed: usize) -> Placed {
        if self.tally.unsettled {
            return self.resolve_unsettled(player, point);
        }
        let host = self.rules.seats().find(|&owner| self.layers[Layer::House(owner)].contains(point));
        if host == Some(player) {
            return Placed::Quiet;
        }
        let (mut captured, mut unfound) = (false, closed);
        for gap in arcs.gaps(point) {
            if unfound == 0 {
                break;
            }
            let known = self.layers[Layer::House(player)].contains(gap) && self.is_free(gap);
            if let Some(region) = self.enclosure(player, gap, None).filter(|_| !known) {
                captured |= self.claim(player, region);
                unfound -= 1;
            }
        }
        match host {
            None if captured => Placed::Captured,
            None => Placed::Quiet,
            Some(host) if captured => {
                self.break_house(host, point);
                Placed::Captured
            }
            Some(host) => {
                let house = self.enclosure(host, point, None).expect("a house is enclosed by its owner");
                self.make_base(host, house);
                Placed::Suicide
            }
        }
    }

    /// The rule without short cuts, for positions where contours hold live dots.
    fn resolve_unsettled(&mut self, player: Player, point: Point) -> Placed {
        let mut placed = Placed::Quiet;
        for side in SIDES {
            if let Some(region) = self.enclosure(player, point.step(side), None)
                && self.claim(player, region)
            {
                placed = Placed::Captured;
            }
        }
        if placed == Placed::Quiet {
            let hosts =
                self.rules.seats().filter_map(|host| Some((host, self.enclosure(host, point, None)?)));
            if let Some((host, house)) = hosts.min_by_key(|(_, house)| house.points.len()) {
                self.make_base(host, house);
                placed = Placed::Suicide;
            }
        }
        self.survey_houses();
        placed
    }

    /// Makes a base or a house of `region`. Returns whether that captured anything.
    fn claim(&mut self, player: Player, region: Region) -> bool {
        let has_prey = self.has_prey(&region);
        if has_prey || self.rules.empty_bases {
            self.make_base(player, region);
        } else {
            bits(region.rows).for_each(|y| self.layers.add(Layer::House(player), y, region.points[y]));
        }
        has_prey
    }

    fn break_house(&mut self, host: Player, intruder: Point) {
        let door = PointSet::of(intruder);
        let house = door.flooded(&(self.houses_of(host) | door));
        bits(house.rows()).for_each(|y| self.layers.clear(Layer::House(host), y, house[y]));
    }

    /// Gives `region`, and any islands in it, to `player`.
    pub(super) fn make_base(&mut self, player: Player, mut region: Region) {
        if may_have_islands(&region) {
            let field = PointSet::field(self.size);
            region.points = field - (field - self.inner).flooded_diagonally(&(field - region.points));
        }
        let me = player.index();
        for y in bits(region.rows) {
            let row = region.points[y];
            let dots = self.dots_in_row(y);
            let mut gained = 0;
            for other in self.rules.seats().filter(|&other| other != player) {
                let lost = row & self.held_by(other)[y];
                if lost != 0 {
                    let lost_dots = (lost & dots).count_ones() as u16;
                    self.tally.loose[other.index()] -= lost_dots;
                    self.tally.captures[other.index()] -=
                        (lost & dots & !self.dots_of(other)[y]).count_ones() as u16;
                    self.tally.loose[me] += lost_dots;
                    self.tally.hash ^= zobrist::of_held(other, y, lost);
                    self.layers.clear(Layer::Held(other), y, lost);
                    gained |= lost & dots & !self.dots_of(player)[y];
                }
            }
            self.tally.captures[me] += gained.count_ones() as u16;
            self.tally.free -= (row & self.free()[y]).count_ones() as u16;
            self.tally.hash ^= zobrist::of_held(player, y, row & !self.held_by(player)[y]);
            self.layers.add(Layer::Taken, y, gained);
            self.layers.add(Layer::Held(player), y, row);
            self.layers.add(Layer::Base, y, row);
            self.layers.clear(Layer::Free, y, row);
        }
        if self.tracks_grounding {
            self.ground_from_base(player, &region.points, region.rows);
        }
    }

    #[inline]
    pub(super) fn dots_in_row(&self, y: usize) -> u64 {
        Player::ALL.iter().fold(0, |row, &player| row | self.dots_of(player)[y])
    }

    /// Whether a dot of `player` on the free `point` would be captured at once.
    pub fn is_suicide(&self, player: Player, point: Point) -> bool {
        let hosts = |other: Player| other != player && self.layers[Layer::House(other)].contains(point);
        self.rules.seats().any(hosts)
            && !self.rules.has_optional_capture()
            && self.is_free(point)
            && self.prey(player, point).is_none()
    }

    /// The regions, together, that a dot of `player` on the free `point` would capture.
    #[inline]
    pub(crate) fn prey(&self, player: Player, point: Point) -> Option<PointSet> {
        if self.tally.unsettled {
            self.prey_in(SIDES.iter().map(|&side| point.step(side)), player, point)
        } else {
            self.new_prey(player, point)
        }
    }

    /// The same, but for those that `player` encloses already.
    #[inline]
    pub(crate) fn new_prey(&self, player: Player, point: Point) -> Option<PointSet> {
        let arcs = Arcs::of(self.held_by(player).window(point));
        if self.chains.may_close(point, arcs) { self.prey_in(arcs.gaps(point), player, point) } else { None }
    }

    fn prey_in(&self, seeds: impl Iterator<Item = Point>, player: Player, point: Point) -> Option<PointSet> {
        let regions = seeds.filter_map(|seed| self.enclosure(player, seed, Some(point)));
        regions.filter(|region| self.has_prey(region)).map(|region| region.points).reduce(|a, b| a | b)
    }

    /// Whether a dot of `player` on the free `point` might close a contour.
    pub(crate) fn may_close(&self, player: Player, point: Point) -> bool {
        self.chains.may_close(point, Arcs::of(self.held_by(player).window(point)))
    }

    /// Names the chain of the live `dot`. Dots of different chains are not connected;
    /// dots of one chain are, unless a capture has parted them.
    #[inline]
    pub(crate) fn chain(&self, dot: Point) -> Point {
        self.chains.root(dot)
    }
}

/// An island needs a row in which the region lies on both sides of a gap, with rows above and below.
fn may_have_islands(region: &Region) -> bool {
    let inner_rows = region.rows & region.rows << 1 & region.rows >> 1;
    bits(inner_rows).any(|y| {
        let run_starts = region.points[y] & !(region.points[y] << 1);
        run_starts & run_starts.wrapping_sub(1) != 0
    })
}
