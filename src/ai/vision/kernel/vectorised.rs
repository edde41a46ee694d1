//! Plain loops, compiled once more for wider vectors.

use super::Isa;

impl Isa {
    /// Runs `work`, with as much of it as is inlined compiled for this instruction set. The compiler neither reorders
    /// nor fuses floating-point operations, so the bits are those of the portable twin.
    #[inline]
    #[allow(unsafe_code)]
    pub fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.0 != super::isa::Kind::Portable && is_x86_feature_detected!("avx2") {
            #[target_feature(enable = "avx2")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}
