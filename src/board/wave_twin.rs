//! The rules by the plain wave algorithm, and the tests that hold the board equal to it.

use std::collections::{BTreeMap, BTreeSet};

use super::{AROUND, Board, Player, Point, Rules, SIDES, Size};

pub(super) type Points = BTreeSet<Point>;

#[derive(Clone)]
pub(super) struct Twin {
    pub size: Size,
    pub rules: Rules,
    pub dots: BTreeMap<Point, Player>,
    bases: BTreeMap<Point, Player>,
    taken: Points,
}

impl Twin {
    pub fn new(size: Size, rules: Rules) -> Self {
        Self { size, rules, dots: BTreeMap::new(), bases: BTreeMap::new(), taken: Points::new() }
    }

    pub fn holder(&self, point: Point) -> Option<Player> {
        self.bases.get(&point).or(self.dots.get(&point)).copied()
    }

    pub fn wave(
        &self,
        from: impl Iterator<Item = Point>,
        steps: &[(i32, i32)],
        open: impl Fn(Point) -> bool,
    ) -> Points {
        let (mut reached, mut front) = (Points::new(), from.collect::<Vec<_>>());
        while let Some(point) = front.pop() {
            if self.size.contains(point) && open(point) && reached.insert(point) {
                front.extend(steps.iter().map(|&step| point.step(step)));
            }
        }
        reached
    }

    pub fn edge(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.size.depth(point) == 0)
    }

    pub fn enclosed(&self, player: Player, seed: Point) -> Option<Points> {
        let region = self.wave([seed].into_iter(), &SIDES, |point| self.holder(point) != Some(player));
        (!region.is_empty() && region.iter().all(|&point| self.size.depth(point) > 0)).then_some(region)
    }

    pub fn take(&mut self, player: Player, region: &Points) {
        let outside = self.wave(self.edge(), &AROUND, |point| !region.contains(&point));
        for point in self.size.points().filter(|point| !outside.contains(point)) {
            self.bases.insert(point, player);
            if self.dots.get(&point).is_some_and(|&owner| owner != player) {
                self.taken.insert(point);
            }
        }
    }

    /// Returns whether the dot was captured at once.
    fn play(&mut self, player: Player, point: Point) -> bool {
        self.dots.insert(point, player);
        let mut captured = false;
        for side in SIDES {
            let Some(region) = self.enclosed(player, point.step(side)) else { continue };
            let has_prey = region.iter().any(|&inside| self.holder(inside).is_some());
            if has_prey || self.rules.empty_bases {
                self.take(player, &region);
            }
            captured |= has_prey;
        }
        let houses = self.rules.seats().filter_map(|host| Some((host, self.enclosed(host, point)?)));
        let house = houses.min_by_key(|(_, region)| region.len()).filter(|_| !captured);
        house.inspect(|(host, region)| self.take(*host, region)).is_some()
    }

    pub fn assert_matches(&self, board: &Board, context: &str) {
        for point in self.size.points() {
            assert_eq!(board.dot(point), self.dots.get(&point).copied(), "dot on {point}, {context}");
            assert_eq!(
                board.base_owner(point),
                self.bases.get(&point).copied(),
                "base on {point}, {context}"
            );
            assert_eq!(board.is_free(point), self.holder(point).is_none(), "freedom of {point}, {context}");
            assert_eq!(board.was_prisoner(point), self.taken.contains(&point), "past of {point}, {context}");
        }
        assert_eq!(board.free_count(), self.size.points().filter(|&p| self.holder(p).is_none()).count());
        for player in self.rules.seats() {
            let holds = |point: Point| self.holder(point) == Some(player);
            let captures =
                self.dots.iter().filter(|&(&point, &owner)| owner != player && holds(point)).count();
            let grounded = self.wave(self.edge(), &SIDES, holds);
            let loose = self.dots.keys().filter(|&&point| holds(point) && !grounded.contains(&point)).count();
            let outside = self.wave(self.edge(), &SIDES, |point| !holds(point));
            let is_land = |point: &Point| match self.holder(*point) {
                Some(holder) => holder == player && !self.dots.contains_key(point),
                None => !outside.contains(point),
            };
            let territory = captures + self.size.points().filter(is_land).count();
            let counted = (board.captures(player), board.loose_dots(player), board.territory(player));
            assert_eq!(counted, (captures, loose, territory), "counts of {player}, {context}");
        }
    }
}

fn assert_outlines_enclose_their_bases(board: &Board, context: &str) {
    for base in board.bases() {
        let (owner, inside) = board.inside_chain(&base.outline).expect(context);
        assert_eq!(owner, base.owner, "{context}");
        assert!(base.points.iter().all(|&point| inside.contains(point)), "{base:?}, {context}");
        assert_eq!(base.outline.iter().collect::<BTreeSet<_>>().len(), base.outline.len(), "{context}");
    }
    let prisoners: usize = board.bases().iter().map(|base| base.prisoners.len()).sum();
    assert_eq!(
        prisoners,
        board.rules().seats().map(|player| board.captures(player)).sum::<usize>(),
        "{context}"
    );
}

/// Plays a random game on both, with undo on the way. The first `written` dots capture nothing.
fn compare(seed: u64, size: Size, written: usize) {
    let mut random = fastrand::Rng::with_seed(seed);
    let rules = Rules {
        players: 2 + seed as usize % 3,
        suicide: random.bool(),
        empty_bases: written == 0 && random.u8(..4) == 0,
        grounding: random.bool(),
        ..Rules::default()
    };
    let mut board = Board::new(size, rules);
    let mut twin = Twin::new(size, rules);
    let mut past = Vec::new();
    let mut points: Vec<_> = size.points().collect();
    random.shuffle(&mut points);
    // One player moves more often, since even shares make few large enclosures.
    let favour = random.u8(..200);
    for (turn, point) in points.into_iter().enumerate() {
        let context = format!("seed {seed}, turn {turn}");
        let player = Player::ALL[if random.u8(..) < favour { 0 } else { random.usize(..rules.players) }];
        let mut next = twin.clone();
        if turn < written {
            next.dots.insert(point, player);
            board.play_written(Some((player, point)), &[]).expect(&context);
        } else {
            let is_free = twin.holder(point).is_none();
            let is_suicide = is_free && next.play(player, point);
            assert_eq!(board.is_suicide(player, point), is_suicide, "{context}");
            let is_legal = is_free && (rules.suicide || !is_suicide);
            assert_eq!(board.play(player, point).is_ok(), is_legal, "{context}");
            if !is_legal {
                continue;
            }
        }
        past.push(std::mem::replace(&mut twin, next));
        if random.u8(..8) == 0 {
            board.undo();
            twin = past.pop().expect("a move was just made");
        }
        if size.area() < 200 || turn % 50 == 0 {
            twin.assert_matches(&board, &context);
        }
    }
    twin.assert_matches(&board, &format!("seed {seed}, at the end"));
    assert_outlines_enclose_their_bases(&board, &format!("seed {seed}"));
    while let Some(earlier) = past.pop() {
        board.undo();
        if past.len() % 16 == 0 {
            earlier.assert_matches(&board, &format!("seed {seed}, undoing"));
        }
    }
}

pub(super) fn small_size(seed: u64) -> Size {
    let mut random = fastrand::Rng::with_seed(!seed);
    Size::new(random.usize(2..=11), random.usize(2..=11)).unwrap()
}

#[test]
fn random_games_follow_the_wave_algorithm() {
    (0..600).for_each(|seed| compare(seed, small_size(seed), 0));
}

#[test]
fn the_widest_and_tallest_fields_follow_it_too() {
    for (seed, size) in (0..).zip(["52x7", "7x52", "52x2", "24x24"]) {
        compare(seed, size.parse().unwrap(), 0);
    }
}

#[test]
fn play_goes_on_from_contours_that_hold_live_dots() {
    (0..200).for_each(|seed| compare(seed, small_size(seed), small_size(seed).area() * 2 / 3));
}
