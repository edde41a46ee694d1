//! The survey, as an analyser of one's own may read it.

use super::Position;
use super::survey::{Front, Group, Ring, UNREACHABLE};
use crate::board::{Player, Point};

/// Points of one player that side steps join and that are not grounded, as one attacker sees them.
///
/// ```
/// use tochki::{Analyser, Engine, Facts, Feature, Game, Player, Position, Rules, Settings, Size};
///
/// struct Gates;
///
/// impl Analyser for Gates {
///     fn name(&self) -> &'static str {
///         "gates"
///     }
///
///     fn about(&self) -> &'static str {
///         "the gaps in rings round enemy groups"
///     }
///
///     fn features(&self) -> &'static [Feature] {
///         const { &[Feature::new("narrows", "narrows a ring round {n} dot{s}")] }
///     }
///
///     fn analyse(&self, position: &Position, facts: &mut Facts) {
///         for group in position.groups().filter(|group| group.owner() != position.player()) {
///             assert_eq!(group.distance_to_ground(), Some(4));
///             for &gate in group.ring().map_or(&[][..], |ring| ring.gates()) {
///                 facts.report_on_group(gate, 0, group.dots(), group.points()[0]);
///             }
///         }
///     }
/// }
///
/// let mut game = Game::new(Size::new(9, 9)?, Rules::default())?;
/// let [p1, p2] = [Player::P1, Player::P2];
/// game.set_position(&[(p2, "5-5".parse()?), (p1, "4-5".parse()?), (p1, "5-6".parse()?)])?;
/// let mut engine = Engine::new(Settings::default());
/// engine.add_analyser(Gates, &[1.0])?;
/// let layer = engine.layer(&game, p1, "gates")?;
/// let gates = game.size().points().zip(layer).filter(|gate| gate.1 > 0.0);
/// assert_eq!(gates.map(|gate| gate.0.to_string()).collect::<Vec<_>>(), ["6-5", "5-4"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct LooseGroup<'a> {
    owner: Player,
    front: &'a Front,
    group: &'a Group,
}

/// The narrowest ring that the attacker could close round a [`LooseGroup`].
#[derive(Clone, Copy, Debug)]
pub struct OpenRing<'a>(&'a Ring);

impl Position<'_> {
    /// The other players' groups as the mover attacks them, and then the mover's once for each other player.
    pub fn groups(&self) -> impl Iterator<Item = LooseGroup<'_>> {
        std::iter::once(self.attack()).chain(self.defences()).flat_map(move |front| {
            front.groups.iter().filter_map(move |group| {
                Some(LooseGroup { owner: self.board.holder(group.anchor)?, front, group })
            })
        })
    }

    /// The free points on the shortest way from `point` to ground that avoids `attacker`, itself included.
    /// `None` if there is no way.
    pub fn distance_to_ground(&self, point: Point, attacker: Player) -> Option<u8> {
        let front =
            std::iter::once(self.attack()).chain(self.defences()).find(|front| front.attacker == attacker)?;
        self.board.size().contains(point).then(|| front.distance[point]).filter(|&steps| steps != UNREACHABLE)
    }
}

impl<'a> LooseGroup<'a> {
    /// Who holds it.
    pub fn owner(self) -> Player {
        self.owner
    }

    /// Who would close a ring round it.
    pub fn attacker(self) -> Player {
        self.front.attacker
    }

    /// Its dots, and all points of its bases.
    pub fn points(self) -> &'a [Point] {
        self.front.points_of(self.group)
    }

    /// The number of its dots, prisoners included: what its capture would swing.
    pub fn dots(self) -> u16 {
        self.group.dots
    }

    /// The moves that it needs to reach ground, or `None` if it cannot.
    pub fn distance_to_ground(self) -> Option<u8> {
        Some(self.group.distance).filter(|&steps| steps != UNREACHABLE)
    }

    /// Its narrowest ring, if one needs at most six more dots. On a very crowded field some are not found.
    pub fn ring(self) -> Option<OpenRing<'a>> {
        self.front.ring_of(self.group).map(OpenRing)
    }
}

impl<'a> OpenRing<'a> {
    /// The free points that the attacker still needs.
    pub fn gates(self) -> &'a [Point] {
        self.0.gates()
    }

    /// The number of dots that it would take.
    pub fn dots(self) -> u16 {
        self.0.dots
    }

    /// With two gates, the one from which the attacker wins a ladder.
    pub fn ladder(self) -> Option<Point> {
        self.0.ladder
    }
}

impl std::fmt::Debug for LooseGroup<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LooseGroup").field("owner", &self.owner).field("points", &self.points()).finish()
    }
}
