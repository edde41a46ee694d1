//! A net's architecture, as text: `WIDTH:STEM:BLOCK,BLOCK,...:LAST`, such as `32:3:res,res2,zone,chain,nest4:1`.

use std::fmt;
use std::str::FromStr;

/// Channels come in multiples of this.
pub(crate) const LANES: usize = 16;
pub(crate) const MAX_WIDTH: usize = 256;
pub(crate) const MAX_DILATION: usize = 4;
const MAX_BLOCKS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// The channels of the residual stream.
    pub(super) width: usize,
    /// The kernel sides of the first and of the last convolution.
    pub(super) stem: usize,
    pub(super) last: usize,
    pub(super) blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Block {
    /// Two 3x3 convolutions, the first of them dilated.
    Residual {
        dilation: usize,
    },
    /// Two residual blocks of half the width between 1x1 convolutions, the second of them dilated.
    Nested {
        dilation: usize,
    },
    Pooling(Region),
}

/// The points that a pooling block sums over, and tells what it found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    Zone,
    Chain,
}

impl Shape {
    /// Nothing but residual blocks of 32 channels, which is the shape of every net of format version 1.
    pub fn plain(blocks: usize) -> Self {
        Self { width: 32, stem: 3, last: 3, blocks: vec![Block::Residual { dilation: 1 }; blocks] }
    }

    /// Reads a shape with any number of parameters.
    pub(super) fn spelled(text: &str) -> Result<Self, String> {
        let [width, stem, blocks, last] = text.splitn(5, ':').collect::<Vec<_>>()[..] else {
            return Err("a shape is WIDTH:STEM:BLOCK,BLOCK,...:LAST, such as 32:3:res,zone,res2:1".into());
        };
        let fits = |width: &usize| (LANES..=MAX_WIDTH).contains(width) && width.is_multiple_of(LANES);
        let width = (width.parse().ok().filter(fits))
            .ok_or_else(|| format!("a width is a multiple of {LANES} up to {MAX_WIDTH}, not {width:?}"))?;
        let side = |text| match text {
            "1" => Ok(1),
            "3" => Ok(3),
            _ => Err(format!("the side of a kernel is 1 or 3, not {text:?}")),
        };
        let blocks = blocks.split(',').filter(|_| !blocks.is_empty());
        let blocks: Vec<Block> = blocks.take(MAX_BLOCKS + 1).map(str::parse).collect::<Result<_, _>>()?;
        if blocks.len() > MAX_BLOCKS {
            return Err(format!("a net has up to {MAX_BLOCKS} blocks"));
        }
        if blocks.iter().any(|block| matches!(block, Block::Nested { .. })) && !fits(&(width / 2)) {
            return Err(format!("`nest` needs a width that is a multiple of {}", 2 * LANES));
        }
        Ok(Self { width, stem: side(stem)?, last: side(last)?, blocks })
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blocks: Vec<_> = self.blocks.iter().map(Block::to_string).collect();
        write!(f, "{}:{}:{}:{}", self.width, self.stem, blocks.join(","), self.last)
    }
}

impl FromStr for Block {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let dilated =
            (1..=MAX_DILATION).flat_map(|dilation| [Self::Residual { dilation }, Self::Nested { dilation }]);
        let mut all = dilated.chain([Region::Zone, Region::Chain].map(Self::Pooling));
        all.find(|block| block.to_string() == text).ok_or_else(|| {
            format!(
                "a block is res, res2 to res{MAX_DILATION}, nest, nest2 to nest{MAX_DILATION}, zone or chain, \
                 not {text:?}"
            )
        })
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Residual { dilation: 1 } => f.write_str("res"),
            Self::Residual { dilation } => write!(f, "res{dilation}"),
            Self::Nested { dilation: 1 } => f.write_str("nest"),
            Self::Nested { dilation } => write!(f, "nest{dilation}"),
            Self::Pooling(Region::Zone) => f.write_str("zone"),
            Self::Pooling(Region::Chain) => f.write_str("chain"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_is_written_as_it_was_read() {
        for text in ["32:3:res,res2,zone,nest,chain,nest4:1", "16:1::3", "256:3:res3:1"] {
            assert_eq!(text.parse::<Shape>().unwrap().to_string(), text);
        }
        assert_eq!(Shape::plain(2).to_string(), "32:3:res,res:3");
    }

    #[test]
    fn a_bad_shape_is_refused_with_its_fault() {
        let blocks = |width, count| format!("{width}:3:{}:1", vec!["res"; count].join(","));
        for (text, fault) in [
            ("32:3:res", "WIDTH:STEM"),
            ("32:3:res:1:1", "WIDTH:STEM"),
            ("40:3:res:1", "multiple of 16 up to 256, not \"40\""),
            ("272:3:res:1", "up to 256"),
            ("32:5:res:1", "1 or 3, not \"5\""),
            ("32:3:res5:1", "not \"res5\""),
            ("32:3:res,:1", "not \"\""),
            ("48:3:nest:1", "multiple of 32"),
            (&blocks(32, 65), "up to 64 blocks"),
            (&blocks(256, 11), "up to 12000000 parameters"),
        ] {
            let error = text.parse::<Shape>().unwrap_err();
            assert!(error.contains(fault), "{text}: {error}");
        }
    }
}
