//! Lets one portable binary use the instructions of the CPU that it runs on.
//!
//! Until [`detect`] has run, every caller takes the plain path, which gives the same results.

#![allow(unsafe_code)]

use std::sync::{
    Once,
    atomic::{AtomicBool, Ordering::Relaxed},
};

static HAS_BIT_INSTRUCTIONS: AtomicBool = AtomicBool::new(false);
static HAS_FAST_PEXT: AtomicBool = AtomicBool::new(false);

/// Whether the environment variable `PLUMB_DISABLE`, a list such as `pext,avx512`, names `feature`.
/// It lets one machine compare the paths that others would take.
pub fn is_disabled(feature: &str) -> bool {
    std::env::var("PLUMB_DISABLE")
        .is_ok_and(|list| list.split(',').any(|name| name.trim().eq_ignore_ascii_case(feature)))
}

/// Asks the CPU what it offers, once. Every new position calls this.
pub(crate) fn detect() {
    static DETECTED: Once = Once::new();
    DETECTED.call_once(|| {
        HAS_BIT_INSTRUCTIONS.store(native::has_bit_instructions() && !is_disabled("avx2"), Relaxed);
        HAS_FAST_PEXT.store(native::has_fast_pext() && !is_disabled("pext"), Relaxed);
    });
}

/// The name of the way in which slider attacks are looked up.
pub fn slider_lookup() -> &'static str {
    detect();
    if HAS_FAST_PEXT.load(Relaxed) { "pext" } else { "magic" }
}

/// Runs `work` compiled for POPCNT, BMI and AVX2 where the CPU has them.
///
/// Only inlined code benefits, so the closure and what it calls should be `#[inline(always)]`.
#[inline(always)]
pub fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(all(target_arch = "x86_64", not(target_feature = "bmi2")))]
    if HAS_BIT_INSTRUCTIONS.load(Relaxed) {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn run<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the flag is set only when the CPU reports each of these features.
        return unsafe { run(work) };
    }
    out_of_line(work)
}

/// Keeps the fallback copy of the work from crowding its caller.
#[inline(never)]
fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// The bits of `value` under `mask`, packed together, if the CPU does that quickly.
#[inline(always)]
pub(crate) fn fast_pext(value: u64, mask: u64) -> Option<u64> {
    #[cfg(target_arch = "x86_64")]
    if HAS_FAST_PEXT.load(Relaxed) {
        let packed: u64;
        // SAFETY: the flag is set only when the CPU reports BMI2, and PEXT touches only registers.
        // Unlike the intrinsic, assembly inlines into code that was compiled without BMI2. It is not
        // marked `pure`, which would let the compiler run it ahead of the check.
        unsafe {
            std::arch::asm!(
                "pext {}, {}, {}", lateout(reg) packed, in(reg) value, in(reg) mask,
                options(nomem, nostack, preserves_flags),
            );
        }
        return Some(packed);
    }
    let _ = (value, mask);
    None
}

#[cfg(target_arch = "x86_64")]
mod native {
    use std::arch::{is_x86_feature_detected as has, x86_64::__cpuid};

    pub fn has_bit_instructions() -> bool {
        has!("popcnt") && has!("lzcnt") && has!("bmi1") && has!("bmi2") && has!("avx2")
    }

    /// AMD's cores before Zen 3, and Hygon's copies of them, take hundreds of cycles over PEXT.
    pub fn has_fast_pext() -> bool {
        const ZEN_3_FAMILY: u32 = 0x19;
        let is_amd = [b"Auth", b"Hygo"].contains(&&__cpuid(0).ebx.to_le_bytes());
        let signature = __cpuid(1).eax;
        let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
        has!("bmi2") && (!is_amd || family >= ZEN_3_FAMILY)
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod native {
    pub fn has_bit_instructions() -> bool {
        false
    }

    pub fn has_fast_pext() -> bool {
        false
    }
}
