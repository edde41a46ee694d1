//! Optional capture: dots that capture nothing by themselves, and rings that their owner closes when they choose.

use super::base::outline;
use super::layers::Layer;
use super::set::bits;
use super::{Base, Board, IllegalMove, Player, Point, PointSet};

impl Board {
    /// The smallest rings that `player` could close, each as the base that it would make.
    pub fn open_rings(&self, player: Player) -> Vec<Base> {
        let base = |region| self.base_of(player, &region);
        self.open_regions(player).into_iter().map(base).collect()
    }

    /// What lies inside each of [`Board::open_rings`].
    pub(crate) fn open_regions(&self, player: Player) -> Vec<PointSet> {
        if !self.tally.unsettled && !self.rules.empty_bases {
            return Vec::new();
        }
        let regions = self.enclosed_by(self.held_by(player)).components();
        regions.filter(|region| self.is_closable(player, region)).collect()
    }

    /// Whether `player` may make a base of `inside`, which they enclose.
    pub(crate) fn is_closable(&self, player: Player, inside: &PointSet) -> bool {
        let unheld = *inside - *self.held_by(player);
        !(if self.rules.empty_bases { unheld } else { unheld - *self.free() }).is_empty()
    }

    /// Puts a dot that captures nothing on a point that the caller knows to be free.
    pub(crate) fn place_open(&mut self, player: Player, point: Point) {
        debug_assert!(self.is_free(point));
        self.open_frame(Some((player, point)));
        self.flip_dot(player, point);
        let (_, closed) = self.count_dot(player, point);
        let is_host = |host| host != player && self.layers[Layer::House(host)].contains(point);
        if closed > 0 || self.rules.seats().any(is_host) {
            self.survey_houses();
        }
    }

    /// Begins a change that one undo takes back.
    pub(crate) fn checkpoint(&mut self) {
        self.open_frame(None);
    }

    /// Closes the ring round one of [`Board::open_regions`] as a part of the last change, and returns its chain.
    pub(crate) fn close(&mut self, player: Player, region: &PointSet) -> Vec<Point> {
        let chain = outline(region);
        self.take_inside(player, self.enclosed_by(&chain.iter().copied().collect()));
        self.survey_houses();
        chain
    }

    /// Closes every ring of `player` as a part of the last change, and returns their chains.
    pub(crate) fn close_all(&mut self, player: Player) -> Vec<Vec<Point>> {
        let regions = self.open_regions(player);
        // One ring may lie inside another.
        let close = |region| self.is_closable(player, region).then(|| self.close(player, region));
        regions.iter().filter_map(close).collect()
    }

    /// Like [`Board::close`], but the count takes the ring as still open.
    pub(crate) fn assume_closed(&mut self, player: Player, region: &PointSet) {
        let free = *self.free();
        self.close(player, region);
        let pool = free - *self.free();
        bits(pool.rows()).for_each(|y| self.layers.add(Layer::Assumed, y, pool[y]));
    }

    /// Says why `player` may not close `chain`, if that is so.
    pub(crate) fn check_ring(&self, player: Player, chain: &[Point]) -> Result<(), IllegalMove> {
        let (owner, inside) = self.inside_chain(chain)?;
        if let Some(&buried) = chain.iter().find(|&&dot| self.in_bases().contains(dot)) {
            Err(IllegalMove::InBase(buried))
        } else if owner != player {
            Err(IllegalMove::ForeignRing(chain[0]))
        } else if !self.is_closable(player, &inside) {
            Err(IllegalMove::EmptyRing(chain[0]))
        } else {
            Ok(())
        }
    }
}
