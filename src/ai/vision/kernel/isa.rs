//! The choice of an instruction set at run time.

use super::driver::Product;
#[cfg(target_arch = "aarch64")]
use super::neon;
use super::portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2, vnni};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isa(pub(super) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    AvxVnni,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(all(test, target_arch = "x86_64"))]
    EmulatedVnni,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Isa {
    /// The slowest first.
    pub fn available() -> Vec<Self> {
        let kinds = [
            (Kind::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Kind::AvxVnni, is_x86_feature_detected!("avx2") && is_x86_feature_detected!("avxvnni")),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512, is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512bw")),
            #[cfg(target_arch = "aarch64")]
            (Kind::Neon, std::arch::is_aarch64_feature_detected!("dotprod")),
        ];
        kinds.into_iter().filter(|kind| kind.1).map(|kind| Self(kind.0)).collect()
    }

    /// Those available, and a stand-in for VNNI, which few test machines have.
    #[cfg(test)]
    pub(super) fn testable() -> impl Iterator<Item = Self> {
        let emulated: [Option<Self>; _] = [
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Self(Kind::EmulatedVnni)),
        ];
        Self::available().into_iter().chain(emulated.into_iter().flatten())
    }

    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self(Kind::Portable))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Kind::AvxVnni => "AVX-VNNI",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "AVX-512 VNNI",
            #[cfg(all(test, target_arch = "x86_64"))]
            Kind::EmulatedVnni => "emulated VNNI",
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => "NEON dot product",
        }
    }

    /// Multiplies at the core's peak rate for a moment, and returns the multiply-adds done.
    #[allow(unsafe_code)]
    pub fn spin(self) -> Option<usize> {
        match self.0 {
            Kind::Portable => None,
            // SAFETY: an `Isa` is made only for instructions that the processor has.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => Some(unsafe { avx2::spin() }),
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::AvxVnni => Some(unsafe { vnni::spin_256() }),
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => Some(unsafe { vnni::spin_512() }),
            #[cfg(all(test, target_arch = "x86_64"))]
            Kind::EmulatedVnni => None,
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => Some(unsafe { neon::spin() }),
        }
    }

    #[allow(unsafe_code)]
    pub(super) fn run<const RUN: usize>(self, product: Product<RUN>) {
        match self.0 {
            Kind::Portable => portable::run(product),
            // SAFETY: an `Isa` is made only for instructions that the processor has.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { avx2::run(product) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::AvxVnni => unsafe { vnni::run_256(product) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { vnni::run_512(product) },
            // SAFETY: as above.
            #[cfg(all(test, target_arch = "x86_64"))]
            Kind::EmulatedVnni => unsafe { vnni::run_emulated(product) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => unsafe { neon::run(product) },
        }
    }
}
