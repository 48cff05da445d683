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
    aspiration_margin = 18 in 6..=60;
    aspiration_growth_percent = 50 in 20..=120;
    aspiration_reduction_limit = 3 in 0..=5;

    fifty_move_fade_plies = 220 in 120..=400;

    reverse_futility_depth = 8 in 4..=12;
    reverse_futility_margin = 75 in 30..=160;

    razoring_depth = 4 in 1..=6;
    razoring_margin = 290 in 120..=600;

    null_move_depth = 3 in 1..=5;
    null_move_reduction = 4096 in 2048..=6144;
    null_move_reduction_per_ply = 300 in 128..=512;
    null_move_surplus_per_ply = 200 in 80..=400;
    null_move_surplus_plies = 3 in 1..=6;
    null_move_verification_depth = 14 in 6..=20;

    probcut_depth = 5 in 4..=8;
    probcut_margin = 220 in 100..=400;
    probcut_reduction = 4 in 3..=5;

    unordered_reduction_depth = 4 in 2..=8;

    late_move_base = 3 in 1..=8;
    futility_depth = 8 in 3..=12;
    futility_base = 110 in 20..=260;
    futility_margin = 95 in 40..=200;
    history_pruning_depth = 4 in 2..=8;
    history_pruning_margin = 3000 in 800..=8000;
    quiet_exchange_margin = 22 in 8..=60;
    noisy_exchange_margin = 95 in 40..=180;

    singular_depth = 7 in 4..=10;
    singular_entry_slack = 3 in 1..=5;
    singular_margin_sixteenths = 20 in 8..=48;
    double_extension_margin = 20 in 4..=60;
    extension_reach_percent = 200 in 100..=300;

    reduction_depth = 2 in 2..=4;
    quiet_reduction_base = 900 in 0..=1600;
    quiet_reduction_slope = 420 in 250..=650;
    noisy_reduction_base = 100 in -800..=1000;
    noisy_reduction_slope = 330 in 150..=550;
    reduction_off_pv = 900 in 0..=2048;
    reduction_when_cutting = 1300 in 0..=2560;
    reduction_not_improving = 600 in 0..=1536;
    reduction_under_noisy_hash_move = 700 in 0..=1536;
    reduction_relief = 700 in 0..=1536;
    reduction_relief_for_checks = 900 in 0..=2048;
    reduction_relief_for_killers = 800 in 0..=2048;
    history_per_ply_of_reduction = 9000 in 4000..=20000;
    deeper_research_margin = 60 in 20..=160;
    shallower_research_margin = 10 in 0..=40;

    quiescence_futility_margin = 170 in 60..=400;
    quiescence_exchange_floor = -30 in -150..=0;

    history_bonus_per_ply = 220 in 80..=450;
    history_bonus_offset = 100 in 0..=300;
    history_bonus_limit = 2000 in 800..=3500;
    history_kept_percent = 75 in 25..=100;
    victim_weight = 16 in 6..=32;
    history_per_exchange_point = 64 in 16..=160;
    pawn_threat_penalty = 12000 in 2000..=30000;
    escape_bonus = 6000 in 0..=20000;

    pawn_correction_weight = 70 in 20..=160;
    piece_correction_weight = 55 in 10..=140;
    correction_rate_percent = 14 in 4..=40;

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
