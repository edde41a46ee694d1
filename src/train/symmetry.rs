//! The eight ways to turn and reflect a field.

use crate::board::{Point, Size};

/// Its bits mirror left and right, mirror top and bottom, and then swap the axes.
#[derive(Clone, Copy)]
pub(super) struct Symmetry(pub u8);

impl Symmetry {
    pub fn size(self, size: Size) -> Size {
        if self.0 & 4 == 0 { size } else { Size::new(size.height(), size.width()).expect("the same sides") }
    }

    /// Where `point` of a field of `size` goes.
    pub fn point(self, size: Size, point: Point) -> Point {
        let x = if self.0 & 1 == 0 { point.x() } else { size.width() + 1 - point.x() };
        let y = if self.0 & 2 == 0 { point.y() } else { size.height() + 1 - point.y() };
        if self.0 & 4 == 0 { Point::at(x, y) } else { Point::at(y, x) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_has_its_eight_images() {
        let size = Size::new(7, 5).unwrap();
        let image = |bits| {
            format!("{} on {}", Symmetry(bits).point(size, Point::at(2, 1)), Symmetry(bits).size(size))
        };
        let upright = ["2-1 on 7x5", "6-1 on 7x5", "2-5 on 7x5", "6-5 on 7x5"];
        let swapped = ["1-2 on 5x7", "1-6 on 5x7", "5-2 on 5x7", "5-6 on 5x7"];
        assert_eq!(Vec::from_iter((0..8).map(image)), [upright, swapped].concat());
    }
}
