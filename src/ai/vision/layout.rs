//! A [`Shape`] compiled: the steps that the forward and the backward pass both walk, and where each named tensor
//! lies in the one list of parameters.

use std::ops::Range;
use std::str::FromStr;

use super::shape::{Block, Region, Shape};
use super::{GLOBALS, PLANES};

/// The value head's hidden units, and its outputs.
pub(crate) const HIDDEN: usize = 64;
pub(crate) const OUTPUTS: usize = 6;
/// A trainer's state holds four numbers for each, and must stay a file that can be read.
const MAX_PARAMETERS: usize = 12_000_000;

#[derive(Clone)]
pub(crate) struct Tensor {
    pub name: String,
    pub dimensions: Vec<usize>,
    pub place: Range<usize>,
}

/// Where a step's results go, before they are clipped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    /// The residual stream that runs through the whole net.
    Trunk,
    /// That of a nested block.
    Inner,
    /// Results that nothing is added to.
    Branch,
}

impl Stream {
    pub const COUNT: usize = 3;
}

#[derive(Clone)]
pub(crate) enum Operation {
    Convolution { taps: usize, dilation: usize, biases: Range<usize> },
    Pooling(Region),
}

/// Reads the activations of the step before it, or the planes, and leaves its own: its stream, clipped.
#[derive(Clone)]
pub(crate) struct Step {
    pub operation: Operation,
    pub inputs: usize,
    pub outputs: usize,
    /// A matrix with a column for each output.
    pub weights: Range<usize>,
    pub stream: Stream,
    /// Whether the results are added to the stream, or begin it anew.
    pub adds: bool,
}

#[derive(Clone)]
pub(crate) struct HeadLayout {
    pub policy: Range<usize>,
    pub owner: Range<usize>,
    pub value: Range<usize>,
    pub value_globals: Range<usize>,
    pub value_biases: Range<usize>,
    pub outputs: Range<usize>,
    pub output_biases: Range<usize>,
    pub lead_to_win: usize,
}

impl HeadLayout {
    pub fn whole(&self) -> Range<usize> {
        self.policy.start..self.lead_to_win + 1
    }
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub width: usize,
    pub tensors: Vec<Tensor>,
    /// The matrix by which the globals begin the trunk, for the stem to add to.
    pub stem_globals: Range<usize>,
    pub steps: Vec<Step>,
    pub head: HeadLayout,
}

impl Layout {
    pub fn of(shape: &Shape) -> Self {
        use Stream::{Branch, Inner, Trunk};
        let (width, half, mut compiler) = (shape.width, shape.width / 2, Compiler::default());
        let stem_globals = compiler.tensor("stem.globals", &[GLOBALS, width]);
        compiler.convolution("stem", shape.stem, 1, width, Trunk, true);
        for (number, &block) in shape.blocks.iter().enumerate() {
            let name = |part: &str| format!("blocks.{number}.{part}");
            match block {
                Block::Residual { dilation } => {
                    compiler.convolution(&name("0"), 3, dilation, width, Branch, false);
                    compiler.convolution(&name("1"), 3, 1, width, Trunk, true);
                }
                Block::Nested { dilation } => {
                    compiler.convolution(&name("0"), 1, 1, half, Inner, false);
                    compiler.convolution(&name("1"), 3, 1, half, Branch, false);
                    compiler.convolution(&name("2"), 3, 1, half, Inner, true);
                    compiler.convolution(&name("3"), 3, dilation, half, Branch, false);
                    compiler.convolution(&name("4"), 3, 1, half, Inner, true);
                    compiler.convolution(&name("5"), 1, 1, width, Trunk, true);
                }
                Block::Pooling(region) => compiler.pooling(&name("weight"), region, width),
            }
        }
        compiler.convolution("last", shape.last, 1, width, Branch, false);
        let head = HeadLayout {
            policy: compiler.tensor("policy.weight", &[width]),
            owner: compiler.tensor("owner.weight", &[width]),
            value: compiler.tensor("value.weight", &[3 * width + 1, HIDDEN]),
            value_globals: compiler.tensor("value.globals", &[GLOBALS, HIDDEN]),
            value_biases: compiler.tensor("value.bias", &[HIDDEN]),
            outputs: compiler.tensor("outputs.weight", &[HIDDEN, OUTPUTS]),
            output_biases: compiler.tensor("outputs.bias", &[OUTPUTS]),
            lead_to_win: compiler.tensor("outputs.lead_to_win", &[1]).start,
        };
        Self { width, tensors: compiler.tensors, stem_globals, steps: compiler.steps, head }
    }

    pub fn parameters(&self) -> usize {
        self.head.whole().end
    }
}

#[derive(Default)]
struct Compiler {
    tensors: Vec<Tensor>,
    steps: Vec<Step>,
}

impl Compiler {
    fn tensor(&mut self, name: &str, dimensions: &[usize]) -> Range<usize> {
        let start = self.tensors.last().map_or(0, |tensor| tensor.place.end);
        let place = start..start + dimensions.iter().product::<usize>();
        self.tensors.push(Tensor { name: name.into(), dimensions: dimensions.into(), place: place.clone() });
        place
    }

    fn convolution(
        &mut self,
        name: &str,
        side: usize,
        dilation: usize,
        outputs: usize,
        stream: Stream,
        adds: bool,
    ) {
        let (taps, inputs) = (side * side, self.steps.last().map_or(PLANES, |step| step.outputs));
        let weights = self.tensor(&format!("{name}.weight"), &[taps, inputs, outputs]);
        let biases = self.tensor(&format!("{name}.bias"), &[outputs]);
        let operation = Operation::Convolution { taps, dilation, biases };
        self.steps.push(Step { operation, inputs, outputs, weights, stream, adds });
    }

    fn pooling(&mut self, name: &str, region: Region, width: usize) {
        let (operation, weights) = (Operation::Pooling(region), self.tensor(name, &[2 * width, width]));
        self.steps.push(Step {
            operation,
            inputs: width,
            outputs: width,
            weights,
            stream: Stream::Trunk,
            adds: true,
        });
    }
}

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shape = Self::spelled(text)?;
        match Layout::of(&shape).parameters() {
            ..=MAX_PARAMETERS => Ok(shape),
            count => Err(format!("a net has up to {MAX_PARAMETERS} parameters, not {count}")),
        }
    }
}
