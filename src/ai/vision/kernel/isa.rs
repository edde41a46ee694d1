//! The choice of an instruction set at run time.

use super::driver::Job;
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::x86;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isa(pub(super) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Isa {
    /// The slowest first.
    pub fn available() -> Vec<Self> {
        let kinds = [
            (Kind::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512, is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512bw")),
        ];
        kinds.into_iter().filter(|kind| kind.1).map(|kind| Self(kind.0)).collect()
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
            Kind::Avx512 => "AVX-512 VNNI",
        }
    }

    /// Multiplies at the core's peak rate for a moment, and returns the multiply-adds done.
    #[allow(unsafe_code)]
    pub fn spin(self) -> Option<usize> {
        match self.0 {
            Kind::Portable => None,
            // SAFETY: an `Isa` is made only for instructions that the processor has.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => Some(unsafe { x86::spin_avx2() }),
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => Some(unsafe { x86::spin_avx512() }),
        }
    }

    #[allow(unsafe_code)]
    pub(super) fn run(self, job: impl Job) {
        match self.0 {
            Kind::Portable => job.run::<4, 1>(Portable),
            // SAFETY: an `Isa` is made only for instructions that the processor has.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 | Kind::Avx512 => unsafe { x86::run_avx2(job) },
        }
    }
}
