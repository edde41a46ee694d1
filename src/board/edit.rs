//! Changes that records make and play does not: setup dots, and captures along written chains.

use super::layers::Layer;
use super::set::bits;
use super::{Board, IllegalMove, Player, Point, PointSet};

impl Board {
    /// Places dots that have no order, and then settles the captures. One undo takes it all back.
    pub(crate) fn set_up(&mut self, dots: &[(Player, Point)]) -> Result<(), IllegalMove> {
        self.edit(|board| {
            dots.iter().try_for_each(|&(player, point)| board.put(player, point))?;
            while board.settle_captures() {}
            Ok(())
        })
    }

    /// Plays all of `dots` in order, or none. Each takes an undo of its own.
    pub(crate) fn play_all(&mut self, dots: &[(Player, Point)]) -> Result<(), IllegalMove> {
        for (placed, &(player, point)) in dots.iter().enumerate() {
            self.play(player, point).inspect_err(|_| (0..placed).for_each(|_| self.undo()))?;
        }
        Ok(())
    }

    /// Places dots that capture nothing by themselves, and then captures along `chains`.
    /// One undo takes it all back.
    pub(crate) fn play_written(
        &mut self,
        dots: impl IntoIterator<Item = (Player, Point)>,
        chains: &[Vec<Point>],
    ) -> Result<(), IllegalMove> {
        self.edit(|board| {
            dots.into_iter().try_for_each(|(player, point)| board.put(player, point))?;
            for chain in chains.iter().filter(|chain| !chain.is_empty()) {
                let (player, inside) = board.inside_chain(chain)?;
                board.take_inside(player, inside);
            }
            Ok(())
        })
    }

    pub(super) fn take_inside(&mut self, player: Player, inside: PointSet) {
        inside.components().for_each(|part| self.make_base(player, part.into()));
    }

    /// The owner of a closed chain, which need not repeat its first point, and the points inside it.
    pub(crate) fn inside_chain(&self, chain: &[Point]) -> Result<(Player, PointSet), IllegalMove> {
        let first = chain.first().copied().unwrap_or(Point::at(0, 0));
        let player = self.dot(first).ok_or(IllegalMove::BrokenChain(first))?;
        let live = *self.held_by(player) & *self.dots_of(player);
        let mut links = chain.iter().zip(chain.iter().cycle().skip(1));
        if let Some((&point, _)) = links.find(|&(&a, &b)| !live.contains(a) || a.distance(b) > 1) {
            return Err(IllegalMove::BrokenChain(point));
        }
        Ok((player, self.enclosed_by(&chain.iter().copied().collect())))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Self) -> Result<(), IllegalMove>) -> Result<(), IllegalMove> {
        self.open_frame(None);
        change(self).inspect_err(|_| self.undo())?;
        self.survey_houses();
        Ok(())
    }

    fn put(&mut self, player: Player, point: Point) -> Result<(), IllegalMove> {
        self.check_free(point)?;
        self.layers.add(Layer::Dots(player), point.y(), point.bit());
        self.layers.add(Layer::Held(player), point.y(), point.bit());
        self.layers.clear(Layer::Free, point.y(), point.bit());
        self.count_dot(player, point);
        Ok(())
    }

    /// The points that `wall` parts from the edge.
    pub(crate) fn enclosed_by(&self, wall: &PointSet) -> PointSet {
        let open = PointSet::field(self.size) - *wall;
        open - (open - self.inner).flooded(&open)
    }

    /// Makes the captures that are due, the smallest first, and returns whether there were any.
    fn settle_captures(&mut self) -> bool {
        let regions = |player| self.enclosed_by(self.held_by(player)).components().map(move |r| (player, r));
        let is_due = |region: PointSet| self.rules.empty_bases || self.has_prey(&region.into());
        let mut due: Vec<_> = self.rules.seats().flat_map(regions).filter(|(_, r)| is_due(*r)).collect();
        due.sort_by_cached_key(|(_, region)| region.len());
        for &(player, region) in &due {
            // An earlier capture may have taken the region, or a dot of its wall.
            if region.grown() - *self.held_by(player) == region {
                self.make_base(player, region.into());
            }
        }
        !due.is_empty()
    }

    /// Finds the houses afresh, and whether any contour has live dots in it.
    pub(super) fn survey_houses(&mut self) {
        self.tally.unsettled = false;
        for player in self.rules.seats() {
            let enclosed = self.enclosed_by(self.held_by(player));
            self.tally.unsettled |= !(enclosed - *self.free()).is_empty();
            for y in bits(enclosed.rows() | self.layers[Layer::House(player)].rows()) {
                self.layers.write(Layer::House(player), y, enclosed[y]);
            }
        }
    }
}
