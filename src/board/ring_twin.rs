//! Optional capture and zagram's count by the plain wave algorithm, and the tests that hold the board equal to it.

use super::wave_twin::{Points, Twin, small_size};
use super::{Board, Player, Point, Rules, SIDES};

impl Twin {
    fn inside(&self, is_wall: impl Fn(Point) -> bool) -> Points {
        let outside = self.wave(self.edge(), &SIDES, |point| !is_wall(point));
        self.size.points().filter(|&point| !is_wall(point) && !outside.contains(&point)).collect()
    }

    fn open_regions(&self, player: Player) -> Vec<Points> {
        let prey =
            self.size.points().filter(|&point| self.holder(point).is_some_and(|holder| holder != player));
        let mut regions: Vec<_> = prey.filter_map(|point| self.enclosed(player, point)).collect();
        regions.sort();
        regions.dedup();
        regions
    }

    fn close(&mut self, player: Player, chain: &[Point]) {
        let mut inside = self.inside(|point| chain.contains(&point));
        while let Some(&seed) = inside.first() {
            let part = self.wave([seed].into_iter(), &SIDES, |point| inside.contains(&point));
            self.take(player, &part);
            inside.retain(|point| !part.contains(point));
        }
    }

    /// Who has each point in reading order, and its worth to them.
    fn worths(&self) -> Vec<Option<(Player, f32)>> {
        let seats: Vec<_> = self.rules.seats().collect();
        let enclosed: Vec<_> =
            seats.iter().map(|&seat| self.inside(|p| self.holder(p) == Some(seat))).collect();
        let is_safe = |seat: Player, point| {
            self.holder(point) == Some(seat) && enclosed.iter().all(|set| !set.contains(&point))
        };
        let pools: Vec<_> = seats.iter().map(|&seat| self.inside(|point| is_safe(seat, point))).collect();
        let worth = |point| {
            let mut hosts = seats.iter().copied().filter(|seat| pools[seat.index()].contains(&point));
            let holder = hosts.next().or(self.holder(point))?;
            assert_eq!(hosts.next(), None, "pools never overlap");
            let empty = if self.holder(point).is_none() { 0.5 } else { 0.0 };
            Some((holder, self.dots.get(&point).map_or(empty, |&owner| f32::from(owner != holder))))
        };
        self.size.points().map(worth).collect()
    }

    fn assert_counts_as(&self, board: &Board, context: &str) {
        let count = board.count();
        let found =
            self.size.points().map(|p| count.holder(p).map(|holder| (holder, count.worth(holder, p))));
        let worths = self.worths();
        assert_eq!(found.collect::<Vec<_>>(), worths, "{context}");
        let by_chains = board.count_inside(&board.pool_chains()).expect(context);
        for player in self.rules.seats() {
            let sum: f32 = worths.iter().flatten().filter(|own| own.0 == player).map(|own| own.1).sum();
            assert_eq!(count.halves(player) as f32, 2.0 * sum, "{context}");
            assert_eq!(by_chains.score(player), board.score(player), "{context}");
        }
        assert!(self.rules.players > 2 || board.margin(Player::P1).fract() == 0.0, "{context}");
    }
}

#[test]
fn random_games_with_optional_capture_follow_the_wave_algorithm() {
    let (mut closed, mut left_open) = (0, 0);
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (size, rules) =
            (small_size(seed), Rules { players: 2 + usize::from(seed % 4 == 0), ..Rules::POLISH });
        let (mut board, mut twin, mut past) = (Board::new(size, rules), Twin::new(size, rules), Vec::new());
        let favour = random.u8(..160);
        while let Some(point) = random.choice(board.free().iter().collect::<Vec<_>>()) {
            let context = format!("seed {seed}, turn {}", past.len());
            let player = Player::ALL[if random.u8(..) < favour { 0 } else { random.usize(..rules.players) }];
            past.push((twin.clone(), board.hash()));
            board.place_open(player, point);
            twin.dots.insert(point, player);
            let regions = board.open_regions(player);
            let listed: Vec<Points> = regions.iter().map(|region| region.iter().collect()).collect();
            assert_eq!(listed, twin.open_regions(player), "{context}");
            if let Some(region) = random.choice(&regions).filter(|_| random.u8(..5) == 0) {
                board
                    .open_rings(player)
                    .iter()
                    .for_each(|ring| board.check_ring(player, &ring.outline).unwrap());
                twin.close(player, &board.close(player, region));
                assert!((*region - *board.held_by(player)).is_empty(), "{context}");
                closed += 1;
            } else {
                left_open += regions.len();
            }
            twin.assert_matches(&board, &context);
            twin.assert_counts_as(&board, &context);
            assert_eq!(board.hash(), board.recomputed_hash(), "{context}");
        }
        while let Some((earlier, hash)) = past.pop() {
            board.undo();
            assert_eq!(board.hash(), hash, "seed {seed}");
            if past.len() % 16 == 0 {
                earlier.assert_counts_as(&board, &format!("seed {seed}, undoing"));
            }
        }
    }
    assert!(closed > 50 && left_open > 200, "{closed} and {left_open}");
}
