//! Vectors of floats, and running code with the widest registers that the CPU has.
//!
//! The compiler vectorises these fixed-size loops. Lanes never mix and multiply-adds are not fused,
//! so the instruction set does not change the result.

#![allow(unsafe_code)]

use std::ops::{Add, AddAssign, Mul};

pub const LANES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |value, _| change(value))
    }

    /// Kept out of line, where it cannot tempt the compiler to split the caller's vectors too.
    #[inline(never)]
    pub fn sum(&self) -> f32 {
        let mut totals = [0.0; 4];
        for quad in self.0.as_chunks::<4>().0 {
            totals = std::array::from_fn(|lane| totals[lane] + quad[lane]);
        }
        totals.iter().sum()
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |left, right| left + right)
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |left, right| left * right)
    }
}

impl Mul<f32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}

/// Runs `work` compiled for AVX-512 or AVX2 where the CPU has them.
///
/// Only inlined code benefits, so the closure and what it calls should be `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if plumb_eval::nnue::uses_avx512() {
        #[target_feature(enable = "avx512f,popcnt,bmi1")]
        fn run<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the engine's AVX-512 kernel needs each of these features too.
        return unsafe { run(work) };
    }
    plumb_board::cpu::accelerated(work)
}
