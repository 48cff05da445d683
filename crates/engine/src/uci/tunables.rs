//! The search's parameters as UCI options, in builds with the `tune` feature.

#[cfg(not(feature = "tune"))]
pub use disabled::*;
#[cfg(feature = "tune")]
pub use enabled::*;

#[cfg(feature = "tune")]
mod enabled {
    use plumb_search::params::{TUNABLES, Tunable};

    /// OpenBench's customary learning rate at the end of a run.
    const FINAL_RATE: f64 = 0.002;

    /// Parameters that the search no longer has. Scripts may still set them, to no effect.
    const RETIRED: [&str; 7] = [
        "razoring_depth",
        "razoring_margin",
        "probcut_depth",
        "probcut_margin",
        "probcut_when_improving",
        "probcut_reduction",
        "unordered_reduction_depth",
    ];
    /// No retired parameter went higher.
    const RETIRED_MAX: i32 = 600;

    pub fn options() -> impl Iterator<Item = String> {
        let spin = |name: &str, default: i32, min: i32, max: i32| {
            format!("option name {name} type spin default {default} min {min} max {max}")
        };
        let live = move |Tunable { name, default, allowed, .. }: &Tunable| {
            spin(name, *default, *allowed.start(), *allowed.end())
        };
        TUNABLES.iter().map(live).chain(RETIRED.map(|name| spin(name, 0, 0, RETIRED_MAX)))
    }

    /// The input for an SPSA run. The last step is a twentieth of the range, but must still round to 1.
    pub fn listing() -> Result<String, String> {
        let line = |Tunable { name, default, min, max, .. }: &Tunable| {
            let final_step = (f64::from(max - min) / 20.0).max(0.5);
            format!("{name}, int, {default}, {min}, {max}, {final_step}, {FINAL_RATE}")
        };
        Ok(TUNABLES.iter().map(line).collect::<Vec<_>>().join("\n"))
    }

    /// None if `name` is not a parameter.
    pub fn set(name: &str, value: &str) -> Option<Result<(), String>> {
        if RETIRED.iter().any(|retired| retired.eq_ignore_ascii_case(name)) {
            return Some(Ok(()));
        }
        let tunable = TUNABLES.iter().find(|tunable| tunable.name.eq_ignore_ascii_case(name))?;
        let (min, max) = (tunable.allowed.start(), tunable.allowed.end());
        let number = value.parse().ok().filter(|number| (min..=max).contains(&number));
        let refusal = || format!("{name} must be a whole number from {min} to {max}, not '{value}'");
        Some(number.map(|number| tunable.set(number)).ok_or_else(refusal))
    }
}

#[cfg(not(feature = "tune"))]
mod disabled {
    pub fn options() -> impl Iterator<Item = String> {
        std::iter::empty()
    }

    pub fn listing() -> Result<String, String> {
        Err("this build has no tunables; build with --features tune".to_owned())
    }

    pub fn set(_name: &str, _value: &str) -> Option<Result<(), String>> {
        None
    }
}
