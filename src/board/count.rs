//! What each point counts for, and zagram's count of pools.
//!
//! A *pool* is what a player encloses and has not closed. Where nobody may pass, its playable points are safe moves in
//! hand, so zagram counts each as a half. Its enemy dots count as captured.

use super::base::outline;
use super::layers::Layer;
use super::{Board, IllegalMove, Player, Point, PointSet, Scoring};

/// A set of points for each seat.
type Shares = [PointSet; Player::ALL.len()];

/// Who has what, if the game ended now.
pub(crate) struct Count {
    /// All that each player has: their dots and bases that are not lost, and their pools.
    holdings: Shares,
    prisoners: Shares,
    /// The empty points that count, and the half points that each is worth.
    land: Shares,
    land_halves: usize,
    /// In a game of two, whom a half in the margin goes against.
    rounded_against: Option<Player>,
}

impl Count {
    /// The points that `player` has.
    pub fn holding(&self, player: Player) -> &PointSet {
        &self.holdings[player.index()]
    }

    /// Who has `point`.
    pub fn holder(&self, point: Point) -> Option<Player> {
        Player::ALL.into_iter().find(|player| self.holdings[player.index()].contains(point))
    }

    /// What `point` adds to the score of `player`, less what it adds to another's.
    pub fn worth(&self, player: Player, point: Point) -> f32 {
        let Some(holder) = self.holder(point) else { return 0.0 };
        let halves = 2 * usize::from(self.prisoners[holder.index()].contains(point))
            + self.land_halves * usize::from(self.land[holder.index()].contains(point));
        halves as f32 * if holder == player { 0.5 } else { -0.5 }
    }

    /// The enemy dots that count for `player`, captured or not.
    pub fn prisoners(&self, player: Player) -> &PointSet {
        &self.prisoners[player.index()]
    }

    /// The empty points that count for `player`.
    pub fn land(&self, player: Player) -> &PointSet {
        &self.land[player.index()]
    }

    /// The score of `player` in half points, before any rounding.
    pub fn halves(&self, player: Player) -> usize {
        2 * self.prisoners[player.index()].len() + self.land_halves * self.land[player.index()].len()
    }

    /// The score of `player`, without komi.
    pub fn score(&self, player: Player) -> f32 {
        let halves = self.halves(player);
        let is_odd = || halves % 2 == 1 && self.halves(player.opponent()).is_multiple_of(2);
        match self.rounded_against.filter(|_| is_odd()) {
            Some(loser) => (halves / 2 + usize::from(loser != player)) as f32,
            None => halves as f32 / 2.0,
        }
    }
}

impl Board {
    /// Whether zagram's count applies. An instant win is by captured dots alone.
    pub(crate) fn counts_pools(&self) -> bool {
        self.rules.scoring == Scoring::Zagram && self.instant_winner().is_none()
    }

    /// The count by the rules in force.
    pub(crate) fn count(&self) -> Count {
        if self.counts_pools() {
            return self.count_pools(&self.pools());
        }
        let dots = self.dots();
        let holdings = Player::ALL.map(|player| *self.held_by(player) | self.houses_of(player));
        let counts_land = self.rules.scoring == Scoring::Territory && self.instant_winner().is_none();
        Count {
            prisoners: Player::ALL.map(|player| (*self.held_by(player) & dots) - *self.dots_of(player)),
            land: holdings.map(|holding| holding - dots),
            land_halves: 2 * usize::from(counts_land),
            rounded_against: None,
            holdings,
        }
    }

    /// zagram's count, where each player's pools are what their `chains` enclose.
    pub(crate) fn count_inside(&self, chains: &[Vec<Point>]) -> Result<Count, IllegalMove> {
        let mut pools = [PointSet::EMPTY; Player::ALL.len()];
        for chain in chains {
            let (owner, inside) = self.inside_chain(chain)?;
            pools[owner.index()] |= inside;
        }
        Ok(self.count_pools(&pools))
    }

    /// The chains round all pools.
    pub(crate) fn pool_chains(&self) -> Vec<Vec<Point>> {
        self.pools().into_iter().flat_map(PointSet::components).map(|pool| outline(&pool)).collect()
    }

    /// A ring makes no pool if another player encloses one of its dots: either it is lost with all that it holds, or
    /// the two rings cross, and only play can tell which will stand.
    pub(crate) fn pools(&self) -> Shares {
        if !self.tally.unsettled {
            return Player::ALL.map(|player| self.houses_of(player));
        }
        let enclosed_by =
            |wall: PointSet| if wall.is_empty() { PointSet::EMPTY } else { self.enclosed_by(&wall) };
        let enclosed = Player::ALL.map(|player| enclosed_by(*self.held_by(player)));
        Player::ALL.map(|player| enclosed_by(*self.held_by(player) - of_others(&enclosed, player)))
    }

    fn count_pools(&self, pools: &Shares) -> Count {
        let (dots, playable) = (self.dots(), *self.free() | self.layers[Layer::Assumed]);
        let holdings = Player::ALL
            .map(|player| (*self.held_by(player) - of_others(pools, player)) | pools[player.index()]);
        let neutral = holdings.iter().fold(playable, |rest, &holding| rest - holding).len();
        // The half goes against whoever is to move once the neutral points are filled in turn.
        let last = self.tally.last_placer.unwrap_or(Player::P2);
        let loser =
            if neutral.is_multiple_of(2) != self.tally.turns_are_swapped { last.opponent() } else { last };
        Count {
            prisoners: Player::ALL.map(|player| (holdings[player.index()] & dots) - *self.dots_of(player)),
            land: holdings.map(|holding| holding & playable),
            land_halves: 1,
            rounded_against: (self.rules.players == 2).then_some(loser),
            holdings,
        }
    }

    /// Who is taken to have put the last dot, when a half is rounded.
    pub(crate) fn last_placer_mut(&mut self) -> &mut Option<Player> {
        &mut self.tally.last_placer
    }

    /// Says that the last dot followed a pass. zagram has none, so a pass must not change whom a half goes against.
    pub(crate) fn note_pass_before_dot(&mut self) {
        let before = self.frames.last().and_then(|frame| frame.tally.last_placer);
        self.tally.turns_are_swapped ^= before == self.tally.last_placer;
    }

    /// Who leads by so many captured dots, komi included, that the rules end the game.
    #[inline]
    pub(crate) fn instant_winner(&self) -> Option<Player> {
        let lead = Some(self.rules.instant_win).filter(|&lead| lead > 0)? as f32;
        let score = |player| self.captures(player) as f32 + self.rules.komi_for(player);
        let leads = |&player: &Player| {
            self.rules.seats().all(|other| other == player || score(player) - score(other) >= lead)
        };
        self.rules.seats().filter(|&player| self.captures(player) > 0).find(leads)
    }
}

fn of_others(shares: &Shares, player: Player) -> PointSet {
    let others = Player::ALL.into_iter().filter(|&other| other != player);
    others.fold(PointSet::EMPTY, |all, other| all | shares[other.index()])
}
