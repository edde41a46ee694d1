//! Growing a net into a larger shape that computes the same, so that a trial loses nothing that was learned.

use std::ops::Range;

use super::head::HIDDEN;
use super::layout::{Operation, Stream};
use super::shape::Block;
use super::{GLOBALS, Model, Shape};

impl Shape {
    /// For each step of this shape, the step of `smaller` that it stands for, if any.
    /// `None` unless it is as wide, and has all the blocks of `smaller` in their order.
    fn ancestors(&self, smaller: &Self) -> Option<Vec<Option<usize>>> {
        let (mut ancestors, mut blocks, mut next) = (vec![Some(0)], smaller.blocks.iter().peekable(), 1);
        for block in &self.blocks {
            let steps = match block {
                Block::Residual { .. } => 2,
                Block::Nested { .. } => 6,
                Block::Pooling(_) => 1,
            };
            let is_old = blocks.next_if_eq(&block).is_some();
            ancestors.extend((next..next + steps).map(|step| is_old.then_some(step)));
            next += if is_old { steps } else { 0 };
        }
        ancestors.push(Some(next));
        let fits = self.width >= smaller.width && self.stem >= smaller.stem && self.last >= smaller.last;
        (fits && blocks.next().is_none()).then_some(ancestors)
    }
}

impl Model {
    /// Puts this net inside `larger`, whose own weights are left only where nothing listens to them yet.
    pub fn grown_into(&self, mut larger: Self) -> Result<Self, String> {
        let ancestors = larger.shape.ancestors(&self.shape).ok_or_else(|| {
            format!(
                "{} cannot grow into {}, which must keep its width, kernels and blocks",
                self.shape, larger.shape
            )
        })?;
        let (old, new) = (&self.layout, larger.layout.clone());
        // Copies a matrix whose rows come in `parts`, given its rows a part and its columns, in both nets.
        let mut copy =
            |places: [&Range<usize>; 2], parts: [usize; 2], rows: [usize; 2], columns: [usize; 2]| {
                let from = self.parameters[places[0].clone()].chunks(columns[0]);
                let to = &mut larger.parameters[places[1].clone()];
                to.chunks_mut(columns[1]).for_each(|row| row[..columns[0]].fill(0.0));
                for (row, values) in from.enumerate() {
                    // A 1x1 kernel becomes the centre of a 3x3 one.
                    let part = row / rows[0] + (parts[1] - parts[0]) / 2;
                    to[(part * rows[1] + row % rows[0]) * columns[1]..][..columns[0]].copy_from_slice(values);
                }
            };
        let widths = [old.width, new.width];
        for (step, ancestor) in new.steps.iter().zip(&ancestors) {
            let Some(before) = ancestor.map(|number| &old.steps[number]) else { continue };
            let both = [before, step];
            let (parts, outputs) =
                (both.map(|s| s.weights.len() / s.inputs / s.outputs), both.map(|s| s.outputs));
            copy(both.map(|s| &s.weights), parts, both.map(|s| s.inputs), outputs);
            if let [Operation::Convolution { biases: from, .. }, Operation::Convolution { biases: to, .. }] =
                both.map(|s| &s.operation)
            {
                copy([from, to], [1; 2], [1; 2], outputs);
            }
        }
        copy([&old.stem_globals, &new.stem_globals], [1; 2], [GLOBALS; 2], widths);
        copy([&old.head.policy, &new.head.policy], [1; 2], widths, [1; 2]);
        copy([&old.head.owner, &new.head.owner], [1; 2], widths, [1; 2]);
        copy([&old.head.value, &new.head.value], [4; 2], widths, [HIDDEN; 2]);
        larger.parameters[new.head.value.end..].copy_from_slice(&self.parameters[old.head.value.end..]);
        for (step, _) in new.steps.iter().zip(&ancestors).filter(|(_, ancestor)| ancestor.is_none()) {
            if step.stream == Stream::Trunk {
                larger.parameters[step.weights.clone()].fill(0.0);
            }
        }
        Ok(Self { origin: self.origin.clone(), arbiter: self.arbiter.clone(), ..larger })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Player;
    use crate::ai::vision::{Isa, Net};
    use crate::ai::{Arbiter, Evaluator, Knowledge, Turn, diagram};

    fn scattered(shape: &str) -> Model {
        let (mut model, mut random) = (Model::zeroed(shape.parse().unwrap()), fastrand::Rng::with_seed(1));
        for tensor in model.layout.tensors.iter().filter(|tensor| !tensor.name.ends_with("bias")) {
            model.parameters[tensor.place.clone()].fill_with(|| 0.3 * (random.f32() - 0.5));
        }
        model
    }

    #[test]
    fn a_grown_net_judges_as_it_did() {
        let (game, arbiter) =
            (diagram::game(&["......", "..XO..", ".XOX..", "..O...", "......"]), Arbiter::built_in());
        let judged = |model: &Model| {
            let (net, mut moves) = (Net::new(model, Isa::best()), Vec::new());
            let mut evaluator = Knowledge::new(&arbiter, Some(&net)).evaluator();
            let verdict =
                evaluator.evaluate(&mut game.board().clone(), Turn::of(&game, Player::P1), &mut moves)
                    [Player::P1];
            Vec::from_iter(moves.iter().map(|known| known.1).chain([verdict.win, verdict.lead]))
        };
        let small = scattered("32:1:res,chain,nest2:1");
        let large = scattered("64:3:zone,res,nest,chain,res2,nest2:3");
        let is_same =
            |model: &Model| judged(model).iter().zip(judged(&small)).all(|(a, b)| (a - b).abs() < 1e-3);
        assert!(!is_same(&large));
        assert!(is_same(&small.grown_into(large).unwrap()));
    }

    #[test]
    fn a_shape_that_would_lose_something_is_refused() {
        for shape in ["16:3:res,zone:3", "32:1:res,zone:3", "32:3:zone,res:3", "32:3:res2,zone:3"] {
            let error = scattered("32:3:res,zone:3").grown_into(scattered(shape)).err().unwrap();
            assert!(error.contains("cannot grow"), "{error}");
        }
    }
}
