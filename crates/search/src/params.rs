//! Every number that steers the search, with the range in which a tuner may look.
//!
//! Each is a constant, unless the `tune` feature makes it a variable that UCI can set. Margins are in
//! evaluation units, depths in plies, and reductions in 1024ths of a ply.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A parameter as a tuner sees it.
#[cfg(feature = "tune")]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
    value: &'static AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    /// Changes the parameter for every search of this process.
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(self.min, self.max), Relaxed);
    }
}

/// `amount` if `reason` holds, and otherwise nothing. It takes no branch.
#[inline(always)]
pub(crate) fn when(reason: bool, amount: i32) -> i32 {
    i32::from(reason) * amount
}

macro_rules! tunables {
    ($($name:ident = $default:literal in $min:literal..=$max:literal;)+) => {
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
            $(Tunable { name: stringify!($name), default: $default, min: $min, max: $max, value: &values::$name }),+
        ];
    };
}

tunables! {
    aspiration_depth = 4 in 2..=8;
    aspiration_margin = 14 in 4..=40;
    aspiration_growth_percent = 45 in 20..=120;
    aspiration_reduction_limit = 3 in 0..=5;

    fifty_move_fade_plies = 220 in 120..=400;

    hindsight_extension_plies = 3 in 1..=6;
    hindsight_reduction_margin = 70 in 0..=250;

    reverse_futility_depth = 9 in 4..=12;
    reverse_futility_margin = 62 in 20..=140;
    reverse_futility_base = 10 in -40..=80;
    reverse_futility_when_improving = 55 in 0..=140;
    reverse_futility_doubt_percent = 40 in 0..=150;
    reverse_futility_when_safe = 30 in 0..=100;

    razoring_depth = 4 in 1..=6;
    razoring_margin = 240 in 80..=500;

    null_move_depth = 3 in 1..=5;
    null_move_margin = 70 in 0..=200;
    null_move_margin_per_ply = 8 in 0..=25;
    null_move_reduction = 4400 in 2048..=6144;
    null_move_reduction_per_ply = 300 in 128..=512;
    null_move_surplus_per_ply = 170 in 60..=400;
    null_move_surplus_plies = 3 in 1..=6;
    null_move_verification_depth = 14 in 6..=20;

    probcut_depth = 5 in 4..=8;
    probcut_margin = 190 in 80..=400;
    probcut_when_improving = 45 in 0..=80;
    probcut_reduction = 4 in 3..=5;

    unordered_reduction_depth = 4 in 2..=8;

    late_move_base = 3 in 1..=8;
    late_move_sixteenths = 16 in 6..=32;
    history_per_ply_of_pruning = 9000 in 4000..=24000;
    futility_depth = 8 in 3..=12;
    futility_base = 90 in 0..=240;
    futility_margin = 80 in 30..=180;
    bad_noisy_futility_depth = 6 in 0..=10;
    bad_noisy_futility_margin = 110 in 30..=260;
    history_pruning_depth = 4 in 2..=8;
    history_pruning_margin = 4000 in 800..=10000;
    quiet_exchange_margin = 20 in 6..=60;
    noisy_exchange_margin = 90 in 30..=180;

    singular_depth = 6 in 4..=10;
    singular_entry_slack = 3 in 1..=5;
    singular_margin_sixteenths = 16 in 6..=40;
    double_extension_margin = 14 in 0..=60;
    triple_extension_margin = 80 in 20..=200;
    shallow_singular_margin = 30 in 0..=150;
    extension_reach_percent = 200 in 100..=300;
    check_extension_depth = 0 in 0..=30;

    reduction_depth = 2 in 2..=4;
    quiet_reduction_base = 900 in 0..=1800;
    quiet_reduction_slope = 420 in 200..=700;
    noisy_reduction_base = 100 in -1000..=1200;
    noisy_reduction_slope = 330 in 100..=600;
    reduction_off_pv = 900 in 0..=2048;
    reduction_when_cutting = 1500 in 0..=3072;
    reduction_not_improving = 600 in 0..=1536;
    reduction_under_noisy_hash_move = 800 in 0..=2048;
    reduction_after_many_cutoffs = 800 in 0..=2048;
    many_cutoffs = 3 in 1..=6;
    reduction_relief = 700 in -300..=1800;
    reduction_relief_for_checks = 800 in 0..=2048;
    reduction_relief_for_killers = 700 in 0..=2048;
    reduction_relief_for_deep_entries = 450 in 0..=1536;
    reduction_relief_per_doubt = 7 in 0..=24;
    history_per_ply_of_reduction = 10000 in 4000..=22000;
    deeper_research_margin = 50 in 10..=140;
    shallower_research_margin = 8 in 0..=40;

    quiescence_futility_margin = 130 in 30..=320;
    quiescence_exchange_floor = -30 in -150..=0;
    quiescence_moves = 2 in 1..=6;

    history_bonus_per_ply = 260 in 80..=550;
    history_bonus_offset = 100 in 0..=300;
    history_bonus_limit = 2400 in 800..=4500;
    history_blame_percent = 100 in 40..=220;
    history_surprise_percent = 70 in 0..=200;
    history_per_evaluation_point = 8 in 0..=24;
    history_evaluation_limit = 600 in 0..=1800;
    history_kept_percent = 80 in 25..=100;
    distant_history_percent = 50 in 0..=120;
    victim_weight = 16 in 6..=32;
    tolerated_exchange_loss = 20 in -50..=150;
    history_per_exchange_point = 64 in 16..=160;
    pawn_threat_penalty = 12000 in 2000..=30000;
    escape_bonus = 8000 in 0..=20000;
    check_bonus = 8000 in 0..=20000;

    pawn_correction_weight = 70 in 0..=160;
    piece_correction_weight = 60 in 0..=160;
    minor_correction_weight = 40 in 0..=140;
    move_correction_weight = 55 in 0..=160;
    correction_rate_percent = 18 in 4..=50;

    moves_to_plan_for = 22 in 12..=45;
    moves_to_reserve_for = 60 in 30..=100;
    least_spendable_percent = 10 in 2..=30;
    increment_spent_percent = 70 in 40..=100;
    overrun_percent = 450 in 200..=700;
    clock_at_stake_percent = 70 in 40..=85;
    effort_base_percent = 205 in 140..=280;
    effort_slope_percent = 140 in 60..=140;
    unsettled_percent = 135 in 100..=200;
    settling_percent_per_depth = 8 in 0..=15;
    settled_percent = 80 in 50..=100;
    falling_score_per_percent = 2 in 1..=8;
    falling_score_limit_percent = 40 in 0..=100;
}
