//! For each point of the zone, the rows that the taps of a convolution read.

use super::Inputs;
use super::shape::MAX_DILATION;

/// A table for 1x1 convolutions, and one for each dilation. Each is made when it is first needed.
#[derive(Default)]
pub(crate) struct Neighbours([Vec<u16>; 1 + MAX_DILATION]);

impl Neighbours {
    /// Forgets the zone.
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    pub fn table(&mut self, inputs: &Inputs, taps: usize, dilation: usize) -> &[u16] {
        let (table, outside) = (&mut self.0[if taps == 1 { 0 } else { dilation }], inputs.points.len());
        if table.is_empty() && taps == 1 {
            table.extend(0..outside as u16);
        } else if table.is_empty() {
            table.resize(9 * outside, 0);
            let reach = dilation as i32;
            for (rows, point) in table.as_chunks_mut::<9>().0.iter_mut().zip(&inputs.points) {
                for (tap, row) in (0..9).zip(rows) {
                    // A step past the edge wraps into the part of the grid that no field reaches.
                    let neighbour = point.step(((tap % 3 - 1) * reach, (tap / 3 - 1) * reach));
                    *row = inputs.place_of(neighbour).unwrap_or(outside) as u16;
                }
            }
        }
        table
    }
}
