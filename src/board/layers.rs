//! The sets of points that make up a position, with a journal to undo changes to them.

use super::point::Player;
use super::set::PointSet;

#[derive(Clone, Copy)]
pub(super) enum Layer {
    /// A player's dots, live or captured.
    Dots(Player),
    /// A player's live dots, and the points in their bases.
    Held(Player),
    /// Points that a player has enclosed without capturing. Only the free ones mean anything.
    House(Player),
    /// Points where a dot can be put.
    Free,
    /// Points inside any base.
    Base,
    /// Held points that are joined to the edge.
    Grounded,
    /// Dots that are or once were prisoners.
    Taken,
    /// Points in bases that are only assumed, and so still count as playable.
    Assumed,
}

const LAYERS: usize = 17;

impl Layer {
    #[inline]
    const fn index(self) -> usize {
        match self {
            Self::Dots(player) => player.index(),
            Self::Held(player) => 4 + player.index(),
            Self::House(player) => 8 + player.index(),
            Self::Free => 12,
            Self::Base => 13,
            Self::Grounded => 14,
            Self::Taken => 15,
            Self::Assumed => 16,
        }
    }
}

#[derive(Clone, Copy)]
struct OldRow {
    layer: u8,
    y: u8,
    row: u64,
}

#[derive(Clone)]
pub(super) struct Layers {
    sets: Box<[PointSet; LAYERS]>,
    journal: Vec<OldRow>,
}

impl Layers {
    pub fn new(field: PointSet) -> Self {
        let mut sets = Box::new([PointSet::EMPTY; LAYERS]);
        sets[Layer::Free.index()] = field;
        Self { sets, journal: Vec::with_capacity(6 * field.len()) }
    }

    /// Writes a row so that [`Layers::rewind`] restores it.
    #[inline]
    pub fn write(&mut self, layer: Layer, y: usize, row: u64) {
        let old = std::mem::replace(&mut self.sets[layer.index()][y], row);
        if old != row {
            self.journal.push(OldRow { layer: layer.index() as u8, y: y as u8, row: old });
        }
    }

    #[inline]
    pub fn add(&mut self, layer: Layer, y: usize, points: u64) {
        self.write(layer, y, self[layer][y] | points);
    }

    #[inline]
    pub fn clear(&mut self, layer: Layer, y: usize, points: u64) {
        self.write(layer, y, self[layer][y] & !points);
    }

    /// Flips points past the journal: the caller undoes it by flipping them again.
    #[inline]
    pub fn flip(&mut self, layer: Layer, y: usize, points: u64) {
        self.sets[layer.index()][y] ^= points;
    }

    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    #[inline]
    pub fn rewind(&mut self, mark: usize) {
        for old in self.journal.drain(mark..).rev() {
            self.sets[old.layer as usize][old.y as usize] = old.row;
        }
    }
}

impl std::ops::Index<Layer> for Layers {
    type Output = PointSet;

    #[inline]
    fn index(&self, layer: Layer) -> &PointSet {
        &self.sets[layer.index()]
    }
}
