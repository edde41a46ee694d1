//! Chains: loose groups that diagonal links join. A link counts if both points beside it are free, so that one
//! move cannot cut it. The groups of a chain mostly share their fate, however long it is.

use crate::ai::survey::{Front, Group};
use crate::board::{Board, PointSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chain {
    /// Counted from 0 within its front.
    pub number: u16,
    pub dots: u16,
    /// The least distance to ground of its groups.
    pub distance: u8,
    /// The widest of its groups' rings.
    pub gates: u8,
    /// A link joins it to a grounded dot.
    pub is_linked_to_ground: bool,
}

/// The width of the ring round `group`, which is 7 if there is none.
pub(super) fn gates(front: &Front, group: &Group) -> u8 {
    front.ring_of(group).map_or(7, |ring| ring.gates().len() as u8)
}

#[derive(Default)]
pub(super) struct Linker {
    /// For each group, a group of its chain that comes no later.
    parents: Vec<usize>,
    /// For each group. It is whole only for the first of a chain.
    chains: Vec<Chain>,
}

impl Linker {
    /// Finds the chains among the groups of `front`, whose owner holds `held`, and returns their number.
    pub fn link(&mut self, board: &Board, front: &Front, held: &PointSet) -> u16 {
        self.parents.clear();
        self.parents.extend(0..front.groups.len());
        self.chains.clear();
        for (place, group) in front.groups.iter().enumerate() {
            let mut is_linked_to_ground = false;
            for &point in front.points_of(group) {
                for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
                    let corner = point.step((dx, dy));
                    let is_open = || board.is_free(point.step((dx, 0))) && board.is_free(point.step((0, dy)));
                    if held.contains(corner) && is_open() {
                        match front.group_at(corner) {
                            Some(other) => self.join(place, Self::place_of(front, other)),
                            None => is_linked_to_ground = true,
                        }
                    }
                }
            }
            let (dots, distance, gates) = (group.dots, group.distance, gates(front, group));
            self.chains.push(Chain { number: 0, dots, distance, gates, is_linked_to_ground });
        }
        let mut count = 0;
        for place in 0..self.chains.len() {
            let (first, part) = (self.first(place), self.chains[place]);
            self.parents[place] = first;
            let whole = &mut self.chains[first];
            if first == place {
                (whole.number, count) = (count, count + 1);
            } else {
                whole.dots += part.dots;
                (whole.distance, whole.gates) =
                    (whole.distance.min(part.distance), whole.gates.max(part.gates));
                whole.is_linked_to_ground |= part.is_linked_to_ground;
            }
        }
        count
    }

    /// The chain of the front's group number `place`.
    pub fn chain(&self, place: usize) -> Chain {
        self.chains[self.parents[place]]
    }

    /// Groups come in the order of their anchors.
    fn place_of(front: &Front, group: &Group) -> usize {
        front.groups.partition_point(|other| other.anchor < group.anchor)
    }

    fn first(&mut self, mut place: usize) -> usize {
        while self.parents[place] != place {
            self.parents[place] = self.parents[self.parents[place]];
            place = self.parents[place];
        }
        place
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.parents[a.max(b)] = a.min(b);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Player;
    use crate::ai::diagram;
    use crate::ai::survey::Survey;

    #[test]
    fn only_a_link_that_one_move_cannot_cut_makes_a_chain() {
        let rows = ["........", "........", "....O...", "..OOX...", ".O......", "O.......", "........"];
        let (mut board, mut survey) = (diagram::game(&rows).board().clone(), Survey::default());
        survey.update(&mut board, Player::P1);
        let mut linker = Linker::default();
        assert_eq!(linker.link(&board, &survey.attack, board.held_by(Player::P2)), 2);
        let seen =
            [0, 1, 2].map(|group| linker.chain(group)).map(|c| (c.number, c.dots, c.is_linked_to_ground));
        assert_eq!(seen, [(0, 3, true), (0, 3, true), (1, 1, false)]);
    }
}
