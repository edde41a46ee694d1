//! The 8-bit products, which are nearly all of the net's work, in play and in training.
//!
//! The sums are exact, so every instruction set gives the same bits as the portable twin.
//! Nothing here uses the rest of the crate, so that `.ci/arm` can build it alone.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod convolution;
mod driver;
mod gradient;
mod isa;
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod neon;
mod portable;
#[cfg(test)]
mod tests;
mod vectorised;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod vnni;

pub(crate) use convolution::Convolution;
pub(crate) use driver::Pass;
pub(crate) use isa::Isa;

/// An activation of 1 as a byte.
pub(crate) const UNIT: f32 = 20.0;
/// The byte at which the clipping cuts in.
pub(crate) const SATURATED: u8 = 127;
pub(crate) const MAX_ACTIVATION: f32 = SATURATED as f32 / UNIT;

/// Channels come in groups of this many.
const GROUP: usize = 16;
/// Every instruction set multiplies inputs four at a time.
const QUADS: usize = GROUP / 4;

/// One point's activations in a group of channels.
type Group = [[u8; 4]; QUADS];

/// The weights from a group of inputs to a group of outputs, by quad of inputs, output, and input of the quad.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Block([[[i8; 4]; GROUP]; QUADS]);

/// The rounds of a kernel's `spin`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
const SPINS: usize = 20_000;

#[inline(always)]
pub(crate) fn rounded_to_byte(value: f32) -> u8 {
    // Adding 1.5 * 2^23 rounds into the low bits, and unlike a cast it vectorises.
    (value + 12_582_912.0).to_bits() as u8
}

/// The activation function.
#[inline(always)]
pub(crate) fn clip(value: f32) -> f32 {
    let value = if value > 0.0 { value } else { 0.0 };
    if value < MAX_ACTIVATION { value } else { MAX_ACTIVATION }
}
