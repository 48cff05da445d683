//! The few vector (SIMD) operations that the network needs, for each instruction set.
//!
//! All arithmetic wraps, and wrapping sums do not depend on their order, so every kernel gives the
//! same result for any weights.

#![allow(unsafe_code)]

use std::{array, slice, sync::LazyLock};

use plumb_board::cpu::is_disabled;

use super::HIDDEN_SCALE;

pub const BLOCK_LANES: usize = 32;
/// CPUs interleave bytes in runs of this many, whatever the size of their registers.
pub const BYTE_RUN: usize = 8;
/// 1.0 in a deep net's accumulator.
const FULL: i16 = 2 * HIDDEN_SCALE;

/// One cache line of weights or sums: a whole number of registers on every CPU.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; BLOCK_LANES]);

/// A value of such a type is proof that the CPU has the kernel's instructions.
///
/// # Safety
/// `Register` must be 16-bit lanes and nothing else, and its size must divide that of a [`Block`].
pub unsafe trait Kernel: Copy {
    type Register: Copy;
    /// Running totals in 32-bit lanes.
    type Totals: Copy;

    fn add(self, left: Self::Register, right: Self::Register) -> Self::Register;
    fn sub(self, left: Self::Register, right: Self::Register) -> Self::Register;
    fn multiply(self, left: Self::Register, right: Self::Register) -> Self::Register;
    fn splat(self, lane: i16) -> Self::Register;
    fn shift_right(self, lanes: Self::Register, bits: u8) -> Self::Register;
    /// In each lane, two unsigned bytes times two signed ones, summed. The sum must fit the lane, since some
    /// CPUs saturate and others wrap.
    fn dot_bytes(self, unsigned: Self::Register, signed: Self::Register) -> Self::Register;
    /// Lanes of a byte from `low` and the same byte of `high`: first from the even runs of bytes, then from the odd.
    fn interleave_bytes(self, low: Self::Register, high: Self::Register) -> [Self::Register; 2];
    /// Clips both to 0..=[`FULL`], and rounds their product to 0..=127.
    fn pairwise(self, left: Self::Register, right: Self::Register) -> Self::Register;
    /// Lanes of two bytes, from lanes that each fit one.
    fn join_bytes(self, low: Self::Register, high: Self::Register) -> Self::Register;
    fn zero(self) -> Self::Totals;
    fn add_lanes(self, totals: Self::Totals, lanes: Self::Register) -> Self::Totals;
    /// SCReLU, the squared clipped ReLU: adds `clipped² × weight` to the totals. The square would not fit
    /// 16 bits but `clipped × weight` does, so that comes first, and only the second product has to widen.
    fn add_screlu(self, totals: Self::Totals, sums: Self::Register, weights: Self::Register) -> Self::Totals;
    /// The sum of each one's lanes. Four at once take far fewer shuffles than one by one.
    fn total(self, totals: [Self::Totals; 4]) -> [i32; 4];

    /// Some CPUs have one instruction for these two steps.
    #[inline(always)]
    fn add_dot_bytes(
        self,
        totals: Self::Totals,
        unsigned: Self::Register,
        signed: Self::Register,
    ) -> Self::Totals {
        self.add_lanes(totals, self.dot_bytes(unsigned, signed))
    }

    #[inline(always)]
    fn registers(blocks: &[Block]) -> &[Self::Register] {
        let count = size_of_val(blocks) / size_of::<Self::Register>();
        // SAFETY: by the trait's contract, these are the same bytes and are aligned well enough.
        unsafe { slice::from_raw_parts(blocks.as_ptr().cast(), count) }
    }

    #[inline(always)]
    fn registers_mut(blocks: &mut [Block]) -> &mut [Self::Register] {
        let count = Self::registers(blocks).len();
        // SAFETY: as above, and any bits are valid in both types.
        unsafe { slice::from_raw_parts_mut(blocks.as_mut_ptr().cast(), count) }
    }
}

/// Work that can be compiled for any kernel. It and all that it calls must be `#[inline(always)]`.
pub trait Job {
    fn run(self, kernel: impl Kernel) -> i32;
}

/// A kernel that this CPU can run.
#[derive(Clone, Copy)]
pub enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    Plain,
}

/// The kernel that the network runs on: `avx512`, `avx2`, `neon` or `plain`.
pub fn kernel_name() -> &'static str {
    InstructionSet::best().name()
}

/// Whether that kernel is the one for AVX-512, so that the trainer can choose alike.
#[cfg(target_arch = "x86_64")]
pub fn uses_avx512() -> bool {
    matches!(InstructionSet::best(), InstructionSet::Avx512(_))
}

impl InstructionSet {
    /// From the fastest to the slowest.
    pub fn available() -> impl Iterator<Item = Self> {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Self::Neon),
            Some(Self::Plain),
        ];
        candidates.into_iter().flatten()
    }

    pub fn best() -> Self {
        static BEST: LazyLock<InstructionSet> = LazyLock::new(|| InstructionSet::best_without(is_disabled));
        *BEST
    }

    pub fn best_without(is_disabled: impl Fn(&str) -> bool) -> Self {
        let is_allowed = |name| !(is_disabled(name) || name == "avx512" && is_disabled("avx2"));
        Self::available().find(|set| is_allowed(set.name())).unwrap_or(Self::Plain)
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => "neon",
            Self::Plain => "plain",
        }
    }

    #[inline(always)]
    pub fn run(self, job: impl Job) -> i32 {
        match self {
            // SAFETY: the kernel exists, so the CPU has its features.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(kernel) => unsafe { kernel.run(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(kernel) => unsafe { kernel.run(job) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => run_out_of_line(job, arm::Neon),
            Self::Plain => run_out_of_line(job, Plain),
        }
    }
}

#[inline(never)]
fn run_out_of_line(job: impl Job, kernel: impl Kernel) -> i32 {
    job.run(kernel)
}

/// Ordinary Rust, which defines what the other kernels must compute.
#[derive(Clone, Copy)]
pub struct Plain;

// SAFETY: the register is a block's own array.
unsafe impl Kernel for Plain {
    type Register = [i16; BLOCK_LANES];
    type Totals = i32;

    #[inline(always)]
    fn add(self, left: Self::Register, right: Self::Register) -> Self::Register {
        array::from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    #[inline(always)]
    fn sub(self, left: Self::Register, right: Self::Register) -> Self::Register {
        array::from_fn(|lane| left[lane].wrapping_sub(right[lane]))
    }

    #[inline(always)]
    fn multiply(self, left: Self::Register, right: Self::Register) -> Self::Register {
        array::from_fn(|lane| left[lane].wrapping_mul(right[lane]))
    }

    #[inline(always)]
    fn splat(self, lane: i16) -> Self::Register {
        [lane; _]
    }

    #[inline(always)]
    fn shift_right(self, lanes: Self::Register, bits: u8) -> Self::Register {
        array::from_fn(|lane| lanes[lane] >> bits)
    }

    #[inline(always)]
    fn dot_bytes(self, unsigned: Self::Register, signed: Self::Register) -> Self::Register {
        array::from_fn(|lane| {
            let low = (unsigned[lane] & 0xFF) * (signed[lane] << 8 >> 8);
            low.wrapping_add((unsigned[lane] >> 8 & 0xFF) * (signed[lane] >> 8))
        })
    }

    #[inline(always)]
    fn interleave_bytes(self, low: Self::Register, high: Self::Register) -> [Self::Register; 2] {
        let (low, high, mut lanes) = (low.map(i16::to_le_bytes), high.map(i16::to_le_bytes), [[0; _]; 2]);
        for (byte, (&low, &high)) in low.as_flattened().iter().zip(high.as_flattened()).enumerate() {
            let run = byte / BYTE_RUN;
            lanes[run % 2][run / 2 * BYTE_RUN + byte % BYTE_RUN] = i16::from_le_bytes([low, high]);
        }
        lanes
    }

    #[inline(always)]
    fn pairwise(self, left: Self::Register, right: Self::Register) -> Self::Register {
        let clipped = |sum: i16| i32::from(sum.clamp(0, FULL));
        array::from_fn(|lane| ((clipped(left[lane]) * clipped(right[lane]) + 1024) >> 11) as i16)
    }

    #[inline(always)]
    fn join_bytes(self, low: Self::Register, high: Self::Register) -> Self::Register {
        array::from_fn(|lane| low[lane] | high[lane] << 8)
    }

    #[inline(always)]
    fn zero(self) -> i32 {
        0
    }

    #[inline(always)]
    fn add_lanes(self, total: i32, lanes: Self::Register) -> i32 {
        lanes.into_iter().fold(total, |total, lane| total.wrapping_add(lane.into()))
    }

    #[inline(always)]
    fn add_screlu(self, total: i32, sums: Self::Register, weights: Self::Register) -> i32 {
        (0..BLOCK_LANES).fold(total, |total, lane| {
            let clipped = sums[lane].clamp(0, HIDDEN_SCALE);
            total.wrapping_add(i32::from(clipped.wrapping_mul(weights[lane])) * i32::from(clipped))
        })
    }

    #[inline(always)]
    fn total(self, totals: [i32; 4]) -> [i32; 4] {
        totals
    }
}

/// Implements [`Kernel`] from one expression of intrinsics for each operation.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! vector_kernel {
    ($kernel:ty: $register:ty, $totals:ty;
     $(fn $operation:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)+) => {
        // SAFETY: vector registers are 16, 32 or 64 bytes of plain lanes.
        unsafe impl Kernel for $kernel {
            type Register = $register;
            type Totals = $totals;
            $(
                #[inline(always)]
                fn $operation(self, $($argument: $type),*) -> $result {
                    // SAFETY: `self` proves that the CPU has these instructions, and none touches memory.
                    unsafe { $body }
                }
            )+
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::{
        arch::{is_x86_feature_detected as has, x86_64::*},
        mem::transmute,
    };

    use super::{FULL, HIDDEN_SCALE, Job, Kernel};

    #[derive(Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            (has!("avx2") && has!("popcnt") && has!("lzcnt") && has!("bmi1") && has!("bmi2"))
                .then_some(Self(()))
        }

        #[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
        pub fn run(self, job: impl Job) -> i32 {
            job.run(self)
        }
    }

    vector_kernel! {
        Avx2: __m256i, __m256i;
        fn add(left: __m256i, right: __m256i) -> __m256i { _mm256_add_epi16(left, right) }
        fn sub(left: __m256i, right: __m256i) -> __m256i { _mm256_sub_epi16(left, right) }
        fn multiply(left: __m256i, right: __m256i) -> __m256i { _mm256_mullo_epi16(left, right) }
        fn splat(lane: i16) -> __m256i { _mm256_set1_epi16(lane) }
        fn shift_right(lanes: __m256i, bits: u8) -> __m256i {
            _mm256_sra_epi16(lanes, _mm_cvtsi32_si128(bits.into()))
        }
        fn dot_bytes(unsigned: __m256i, signed: __m256i) -> __m256i { _mm256_maddubs_epi16(unsigned, signed) }
        fn interleave_bytes(low: __m256i, high: __m256i) -> [__m256i; 2] {
            [_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)]
        }
        fn pairwise(left: __m256i, right: __m256i) -> __m256i {
            let (zero, full) = (_mm256_setzero_si256(), _mm256_set1_epi16(FULL));
            let left = _mm256_min_epi16(_mm256_max_epi16(left, zero), full);
            let right = _mm256_min_epi16(_mm256_max_epi16(right, zero), full);
            _mm256_mulhrs_epi16(_mm256_slli_epi16::<4>(left), right)
        }
        fn join_bytes(low: __m256i, high: __m256i) -> __m256i { _mm256_or_si256(low, _mm256_slli_epi16::<8>(high)) }
        fn zero() -> __m256i { _mm256_setzero_si256() }
        fn add_lanes(totals: __m256i, lanes: __m256i) -> __m256i {
            _mm256_add_epi32(totals, _mm256_madd_epi16(lanes, _mm256_set1_epi16(1)))
        }
        fn add_screlu(totals: __m256i, sums: __m256i, weights: __m256i) -> __m256i {
            let positive = _mm256_max_epi16(sums, _mm256_setzero_si256());
            let clipped = _mm256_min_epi16(positive, _mm256_set1_epi16(HIDDEN_SCALE));
            _mm256_add_epi32(totals, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped))
        }
        fn total(totals: [__m256i; 4]) -> [i32; 4] {
            let pairs = [_mm256_hadd_epi32(totals[0], totals[1]), _mm256_hadd_epi32(totals[2], totals[3])];
            let halves = _mm256_hadd_epi32(pairs[0], pairs[1]);
            transmute(_mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256::<1>(halves)))
        }
    }

    #[derive(Clone, Copy)]
    pub struct Avx512(());

    impl Avx512 {
        /// Intel's first cores with AVX-512 lower their clock to run it. They lack VPOPCNTDQ, and so are left out.
        pub fn detect() -> Option<Self> {
            let has_all =
                has!("avx512bw") && has!("avx512vl") && has!("avx512vnni") && has!("avx512vpopcntdq");
            Avx2::detect().filter(|_| has_all).map(|_| Self(()))
        }

        #[target_feature(
            enable = "avx512f,avx512bw,avx512vl,avx512vnni,avx512vpopcntdq,popcnt,lzcnt,bmi1,bmi2"
        )]
        pub fn run(self, job: impl Job) -> i32 {
            job.run(self)
        }
    }

    vector_kernel! {
        Avx512: __m512i, __m512i;
        fn add(left: __m512i, right: __m512i) -> __m512i { _mm512_add_epi16(left, right) }
        fn sub(left: __m512i, right: __m512i) -> __m512i { _mm512_sub_epi16(left, right) }
        fn multiply(left: __m512i, right: __m512i) -> __m512i { _mm512_mullo_epi16(left, right) }
        fn splat(lane: i16) -> __m512i { _mm512_set1_epi16(lane) }
        fn shift_right(lanes: __m512i, bits: u8) -> __m512i {
            _mm512_sra_epi16(lanes, _mm_cvtsi32_si128(bits.into()))
        }
        fn dot_bytes(unsigned: __m512i, signed: __m512i) -> __m512i { _mm512_maddubs_epi16(unsigned, signed) }
        fn interleave_bytes(low: __m512i, high: __m512i) -> [__m512i; 2] {
            [_mm512_unpacklo_epi8(low, high), _mm512_unpackhi_epi8(low, high)]
        }
        fn pairwise(left: __m512i, right: __m512i) -> __m512i {
            let (zero, full) = (_mm512_setzero_si512(), _mm512_set1_epi16(FULL));
            let left = _mm512_min_epi16(_mm512_max_epi16(left, zero), full);
            let right = _mm512_min_epi16(_mm512_max_epi16(right, zero), full);
            _mm512_mulhrs_epi16(_mm512_slli_epi16::<4>(left), right)
        }
        fn join_bytes(low: __m512i, high: __m512i) -> __m512i { _mm512_or_si512(low, _mm512_slli_epi16::<8>(high)) }
        fn zero() -> __m512i { _mm512_setzero_si512() }
        fn add_lanes(totals: __m512i, lanes: __m512i) -> __m512i {
            _mm512_add_epi32(totals, _mm512_madd_epi16(lanes, _mm512_set1_epi16(1)))
        }
        fn add_dot_bytes(totals: __m512i, unsigned: __m512i, signed: __m512i) -> __m512i {
            _mm512_dpbusd_epi32(totals, unsigned, signed)
        }
        fn add_screlu(totals: __m512i, sums: __m512i, weights: __m512i) -> __m512i {
            let positive = _mm512_max_epi16(sums, _mm512_setzero_si512());
            let clipped = _mm512_min_epi16(positive, _mm512_set1_epi16(HIDDEN_SCALE));
            _mm512_add_epi32(totals, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weights), clipped))
        }
        fn total(totals: [__m512i; 4]) -> [i32; 4] {
            let mut halved = [_mm256_setzero_si256(); 4];
            for (half, whole) in halved.iter_mut().zip(totals) {
                *half = _mm256_add_epi32(_mm512_castsi512_si256(whole), _mm512_extracti64x4_epi64::<1>(whole));
            }
            Avx2(()).total(halved)
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod arm {
    use std::{arch::aarch64::*, mem::transmute};

    use super::{FULL, HIDDEN_SCALE, Kernel};

    /// The whole program is compiled for NEON, so there is nothing to detect.
    #[derive(Clone, Copy)]
    pub struct Neon;

    vector_kernel! {
        Neon: int16x8_t, int32x4_t;
        fn add(left: int16x8_t, right: int16x8_t) -> int16x8_t { vaddq_s16(left, right) }
        fn sub(left: int16x8_t, right: int16x8_t) -> int16x8_t { vsubq_s16(left, right) }
        fn multiply(left: int16x8_t, right: int16x8_t) -> int16x8_t { vmulq_s16(left, right) }
        fn splat(lane: i16) -> int16x8_t { vdupq_n_s16(lane) }
        fn shift_right(lanes: int16x8_t, bits: u8) -> int16x8_t { vshlq_s16(lanes, vdupq_n_s16(-i16::from(bits))) }
        fn dot_bytes(unsigned: int16x8_t, signed: int16x8_t) -> int16x8_t {
            let byte = vdupq_n_s16(0xFF);
            let low = vmulq_s16(vandq_s16(unsigned, byte), vshrq_n_s16::<8>(vshlq_n_s16::<8>(signed)));
            vmlaq_s16(low, vandq_s16(vshrq_n_s16::<8>(unsigned), byte), vshrq_n_s16::<8>(signed))
        }
        fn interleave_bytes(low: int16x8_t, high: int16x8_t) -> [int16x8_t; 2] {
            let (low, high) = (vreinterpretq_u8_s16(low), vreinterpretq_u8_s16(high));
            [vreinterpretq_s16_u8(vzip1q_u8(low, high)), vreinterpretq_s16_u8(vzip2q_u8(low, high))]
        }
        fn pairwise(left: int16x8_t, right: int16x8_t) -> int16x8_t {
            let (zero, full) = (vdupq_n_s16(0), vdupq_n_s16(FULL));
            let (left, right) = (vminq_s16(vmaxq_s16(left, zero), full), vminq_s16(vmaxq_s16(right, zero), full));
            vqrdmulhq_s16(vshlq_n_s16::<4>(left), right)
        }
        fn join_bytes(low: int16x8_t, high: int16x8_t) -> int16x8_t { vsliq_n_s16::<8>(low, high) }
        fn zero() -> int32x4_t { vdupq_n_s32(0) }
        fn add_lanes(totals: int32x4_t, lanes: int16x8_t) -> int32x4_t { vpadalq_s16(totals, lanes) }
        fn add_screlu(totals: int32x4_t, sums: int16x8_t, weights: int16x8_t) -> int32x4_t {
            let clipped = vminq_s16(vmaxq_s16(sums, vdupq_n_s16(0)), vdupq_n_s16(HIDDEN_SCALE));
            let weighted = vmulq_s16(clipped, weights);
            let low = vmull_s16(vget_low_s16(weighted), vget_low_s16(clipped));
            vaddq_s32(totals, vmlal_high_s16(low, weighted, clipped))
        }
        fn total(totals: [int32x4_t; 4]) -> [i32; 4] {
            transmute(vpaddq_s32(vpaddq_s32(totals[0], totals[1]), vpaddq_s32(totals[2], totals[3])))
        }
    }
}
