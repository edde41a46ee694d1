//! Which dots form one chain, and whether a new dot could close a contour.

use super::point::{AROUND, Point, STRIDE};

/// How a player's dots lie round a point: arcs of dots, parted by gaps.
#[derive(Clone, Copy)]
pub(crate) struct Arcs {
    count: u8,
    /// For each arc, the direction in [`AROUND`] of one of its dots.
    dots: [u8; 4],
    /// For each arc, the direction of a side neighbour in the gap before it.
    gaps: [u8; 4],
}

static ARCS: [Arcs; 512] = {
    let mut table = [Arcs { count: 0, dots: [0; 4], gaps: [0; 4] }; 512];
    let mut window = 0;
    while window < 512 {
        table[window] = Arcs::of_window(window);
        window += 1;
    }
    table
};

impl Arcs {
    /// `window` is a [`PointSet::window`](super::PointSet::window) of the points that the player holds.
    #[inline]
    pub fn of(window: usize) -> &'static Self {
        &ARCS[window % 512]
    }

    const fn of_window(window: usize) -> Self {
        const fn has(window: usize, direction: usize) -> bool {
            let (dx, dy) = AROUND[direction % 8];
            window >> (3 * (dy + 1) + dx + 1) & 1 == 1
        }
        let mut arcs = Self { count: 0, dots: [0; 4], gaps: [0; 4] };
        let mut side = 0;
        while side < 8 {
            // Only an open side parts two arcs: dots on two adjacent sides touch across the corner.
            if !has(window, side) && (has(window, side + 1) || has(window, side + 2)) {
                let first = if has(window, side + 1) { side + 1 } else { (side + 2) % 8 };
                arcs.dots[arcs.count as usize] = first as u8;
                arcs.gaps[arcs.count as usize] = side as u8;
                arcs.count += 1;
            }
            side += 2;
        }
        if arcs.count == 0 && has(window, 0) {
            arcs.count = 1;
        }
        arcs
    }

    pub fn len(&self) -> usize {
        self.count as usize
    }

    /// One dot of each arc.
    #[inline]
    pub fn dots(&self, centre: Point) -> impl Iterator<Item = Point> {
        Self::steps(self.dots, self.count, centre)
    }

    /// One side neighbour in each gap. Meaningful with two arcs or more.
    #[inline]
    pub fn gaps(&self, centre: Point) -> impl Iterator<Item = Point> {
        Self::steps(self.gaps, self.count, centre)
    }

    #[inline]
    fn steps(directions: [u8; 4], count: u8, centre: Point) -> impl Iterator<Item = Point> {
        (0..count as usize).map(move |arc| centre.step(AROUND[directions[arc % 4] as usize % 8]))
    }
}

/// A union-find over dots, with undo. Captures never split a chain here, so two dots
/// of one chain *may* be connected, while dots of different chains certainly are not.
#[derive(Clone)]
pub(super) struct Chains {
    parent: Box<[Point; STRIDE * STRIDE]>,
    rank: Box<[u8; STRIDE * STRIDE]>,
    /// Each root that was hung under another, and whether that raised the other's rank.
    merges: Vec<(Point, bool)>,
}

impl Chains {
    pub fn new(dots: usize) -> Self {
        Self {
            parent: Box::new([Point::at(0, 0); STRIDE * STRIDE]),
            rank: Box::new([0; STRIDE * STRIDE]),
            merges: Vec::with_capacity(dots),
        }
    }

    #[inline]
    pub fn root(&self, mut dot: Point) -> Point {
        // Most dots are within two steps of their root, and these two cost no branch.
        dot = self.parent[self.parent[dot.index()].index()];
        while self.parent[dot.index()] != dot {
            dot = self.parent[dot.index()];
        }
        dot
    }

    /// Adds a dot, and returns how many contours it may have closed.
    #[inline]
    pub fn add(&mut self, dot: Point, arcs: &Arcs) -> usize {
        self.parent[dot.index()] = dot;
        self.rank[dot.index()] = 0;
        let mut neighbours = arcs.dots(dot);
        let mut root = self.root(neighbours.next().unwrap_or(dot));
        let mut closed = 0;
        for neighbour in neighbours {
            let other = self.root(neighbour);
            if other == root {
                closed += 1;
            } else {
                root = self.merge(root, other);
            }
        }
        self.parent[dot.index()] = root;
        closed
    }

    fn merge(&mut self, a: Point, b: Point) -> Point {
        let (rank_a, rank_b) = (self.rank[a.index()], self.rank[b.index()]);
        let (root, child) = if rank_a >= rank_b { (a, b) } else { (b, a) };
        self.parent[child.index()] = root;
        self.rank[root.index()] += u8::from(rank_a == rank_b);
        self.merges.push((child, rank_a == rank_b));
        root
    }

    /// Whether a dot on `point` would join two arcs of one chain.
    #[inline]
    pub fn may_close(&self, point: Point, arcs: &Arcs) -> bool {
        let mut roots = [point; 4];
        arcs.len() >= 2
            && arcs.dots(point).enumerate().any(|(arc, dot)| {
                roots[arc] = self.root(dot);
                roots[..arc].contains(&roots[arc])
            })
    }

    pub fn mark(&self) -> usize {
        self.merges.len()
    }

    pub fn rewind(&mut self, mark: usize) {
        for (child, raised) in self.merges.drain(mark..).rev() {
            let root = std::mem::replace(&mut self.parent[child.index()], child);
            self.rank[root.index()] -= u8::from(raised);
        }
    }
}
