//! Every number that steers the search, with the range in which a tuner may look.
//!
//! Each is a constant, unless the `tune` feature makes it a variable that UCI can set. Margins are in
//! evaluation units, depths in plies, and reductions in 1024ths of a ply. An `off` value switches the
//! technique off, to measure what it is worth.

#[cfg(feature = "tune")]
use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicI32, Ordering::Relaxed},
};

/// A parameter as a tuner sees it.
#[cfg(feature = "tune")]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
    /// The range, stretched to the value that switches the technique off.
    pub allowed: RangeInclusive<i32>,
    value: &'static AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    /// Changes the parameter for every search of this process.
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(*self.allowed.start(), *self.allowed.end()), Relaxed);
    }
}

/// `amount` if `reason` holds, and otherwise nothing. It takes no branch.
#[inline(always)]
pub(crate) fn when(reason: bool, amount: i32) -> i32 {
    i32::from(reason) * amount
}

macro_rules! tunables {
    ($($name:ident = $default:literal in $min:literal..=$max:literal $(, off $off:literal)?;)+) => {
        $(
            const _: () = assert!($min <= $default && $default <= $max);

            #[inline(always)]
            pub(crate) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.load(Relaxed);
                #[cfg(not(feature = "tune"))]
                return $default;
            }
        )+

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            $(pub static $name: super::AtomicI32 = super::AtomicI32::new($default);)+
        }

        #[cfg(feature = "tune")]
        pub static TUNABLES: &[Tunable] = &[
            $(Tunable {
                name: stringify!($name),
                default: $default,
                min: $min,
                max: $max,
                allowed: $(if $off < $min { $off } else)? { $min }..=$(if $off > $max { $off } else)? { $max },
                value: &values::$name,
            }),+
        ];
    };
}

tunables! {
    // Aspiration windows.
    aspiration_depth = 4 in 2..=8, off 255;
    aspiration_margin = 13 in 4..=60;
    aspiration_growth_percent = 45 in 20..=120;
    aspiration_reduction_limit = 3 in 0..=5;

    // Fifty-move scaling of the static evaluation.
    fifty_move_fade_plies = 220 in 120..=400;

    // Hindsight extension and reduction.
    hindsight_extension_plies = 3 in 1..=6;
    hindsight_reduction_margin = 106 in 0..=250;

    // Reverse futility pruning (RFP). Doubt is `StaticEval::complexity`.
    reverse_futility_depth = 9 in 4..=12, off 0;
    reverse_futility_margin = 72 in 30..=160;
    reverse_futility_growth = 4 in 0..=14;
    reverse_futility_base = 1 in -40..=80;
    reverse_futility_when_improving = 30 in 0..=140;
    reverse_futility_doubt_percent = 40 in 0..=150;
    reverse_futility_when_safe = 53 in 0..=100;

    // Null move pruning (NMP).
    null_move_depth = 3 in 1..=5, off 255;
    null_move_margin = 66 in 0..=200;
    null_move_margin_per_ply = 8 in 0..=25;
    null_move_reduction = 4900 in 2048..=6144;
    null_move_reduction_per_ply = 300 in 128..=512;
    null_move_surplus_per_ply = 170 in 60..=400;
    null_move_surplus_plies = 3 in 1..=6;
    null_move_verification_depth = 14 in 6..=20;

    // Late move pruning (LMP), futility pruning, history pruning and SEE pruning.
    late_move_base = 5 in 1..=8, off 999;
    late_move_sixteenths = 16 in 6..=32;
    history_per_ply_of_pruning = 5350 in 2500..=14000;
    futility_depth = 8 in 3..=12, off -1;
    futility_base = 96 in 0..=260;
    futility_margin = 72 in 30..=200;
    bad_noisy_futility_depth = 6 in 0..=10;
    bad_noisy_futility_margin = 90 in 30..=260;
    history_pruning_depth = 4 in 2..=8, off 0;
    history_pruning_margin = 3475 in 800..=10000;
    quiet_exchange_margin = 17 in 6..=60;
    noisy_exchange_margin = 122 in 30..=180;

    // Singular extensions (SE) and check extensions.
    singular_depth = 6 in 4..=10;
    singular_entry_slack = 3 in 1..=5, off -255;
    singular_margin_sixteenths = 21 in 6..=48;
    double_extension_margin = 25 in 0..=60;
    triple_extension_margin = 80 in 20..=200;
    shallow_singular_margin = 46 in 0..=150;
    extension_reach_percent = 200 in 100..=300;
    check_extension_depth = 1 in 1..=12, off 255;

    // Late move reductions (LMR). A relief lessens the reduction.
    reduction_depth = 2 in 2..=4, off 255;
    quiet_reduction_base = 981 in 0..=1800;
    quiet_reduction_slope = 354 in 200..=700;
    noisy_reduction_base = 312 in -1000..=1200;
    noisy_reduction_slope = 330 in 100..=600;
    reduction_off_pv = 988 in 0..=2048;
    reduction_on_failed_pv = 700 in 0..=2048;
    reduction_when_cutting = 1754 in 0..=3072;
    reduction_not_improving = 488 in 0..=1536;
    reduction_under_noisy_hash_move = 809 in 0..=2048;
    reduction_after_many_cutoffs = 927 in 0..=2048;
    many_cutoffs = 3 in 1..=6;
    reduction_relief = 480 in -300..=1800;
    reduction_relief_per_move = 40 in 0..=100;
    reduction_relief_moves = 24 in 8..=48;
    reduction_relief_for_checks = 944 in 0..=2048;
    reduction_relief_for_killers = 700 in 0..=2048;
    reduction_relief_for_deep_entries = 521 in 0..=1536;
    reduction_relief_per_doubt = 5 in 0..=24;
    history_per_ply_of_reduction = 17000 in 4000..=30000;
    deeper_research_margin = 50 in 10..=160;
    shallower_research_margin = 8 in 0..=40;

    // Quiescence search.
    quiescence_futility_margin = 151 in 30..=400;
    quiescence_exchange_floor = -33 in -150..=0;
    quiescence_moves = 2 in 1..=6;

    // History and move ordering. Blame is the malus, and surprise the prior countermove bonus.
    history_bonus_per_ply = 380 in 80..=550;
    history_bonus_offset = 100 in 0..=300;
    history_bonus_limit = 2250 in 800..=4500, off 0;
    history_blame_percent = 77 in 40..=220;
    history_surprise_percent = 71 in 0..=200;
    history_per_evaluation_point = 8 in 0..=24;
    history_evaluation_limit = 600 in 0..=1800;
    history_kept_percent = 72 in 25..=100;
    distant_history_percent = 40 in 0..=120;
    victim_weight = 16 in 6..=32;
    tolerated_exchange_loss = 20 in -50..=150;
    history_per_exchange_point = 64 in 16..=160;
    // For a move into the reach of any cheaper piece, most often a pawn.
    pawn_threat_penalty = 12000 in 2000..=30000;
    escape_bonus = 8000 in 0..=20000;
    check_bonus = 8000 in 0..=20000;

    // Correction history.
    pawn_correction_weight = 58 in 0..=160;
    piece_correction_weight = 66 in 0..=160;
    minor_correction_weight = 48 in 0..=140;
    move_correction_weight = 72 in 0..=160;
    correction_rate_percent = 21 in 4..=50, off 0;

    // Time management.
    moves_to_plan_for = 32 in 12..=50;
    moves_to_reserve_for = 60 in 30..=100;
    least_spendable_percent = 10 in 2..=30;
    increment_spent_percent = 67 in 40..=100;
    overrun_percent = 540 in 200..=700;
    clock_at_stake_percent = 70 in 40..=85;
    effort_base_percent = 205 in 140..=280, off 100;
    effort_slope_percent = 140 in 60..=140, off 0;
    unsettled_percent = 135 in 100..=200;
    settling_percent_per_depth = 8 in 0..=15;
    settled_percent = 80 in 50..=100;
    bare_board_percent = 132 in 100..=170;
    full_board_percent = 81 in 50..=110;
    falling_score_per_percent = 2 in 1..=8;
    falling_score_limit_percent = 40 in 0..=100;
}
