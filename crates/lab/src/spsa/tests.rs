//! Whole tuning runs. The mock engine wins by adjudication when its `Score` is above its opponent's.

use std::fs;

use super::*;
use crate::arena::mock::{flags, spec};

fn tune_until(stop: u64, state: &Path, more: &[&str]) -> Result<State> {
    let engine = spec("");
    let common =
        [&engine, "--nodes=1", "--concurrency=1", "--win-score=1", "--win-moves=1", "--draw-after=1"];
    let (state, outcome) =
        tune(&flags(&[&common, &["--state", state.to_str().unwrap()][..], more].concat())?, stop)?;
    outcome.map(|()| state)
}

#[test]
fn an_interrupted_run_ends_where_an_unbroken_one_does() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, broken) = (folder.path().join("whole.json"), folder.path().join("broken.json"));
    let unbroken = tune_until(12, &whole, &["--iterations=12"]).unwrap();
    assert!(unbroken.values[0] > 2.0, "{unbroken:?}");
    assert!(report(&unbroken).ends_with(";Score=3;Margin=50"), "{}", report(&unbroken));

    assert_eq!(tune_until(5, &broken, &["--iterations=12"]).unwrap().done, 5);
    let resumed = tune_until(12, &broken, &["--iterations=12"]).unwrap();
    assert_eq!(resumed.done, 12);
    assert!(resumed.values.iter().zip(&unbroken.values).all(|(left, right)| (left - right).abs() < 1e-9));
}

#[test]
fn a_damaged_or_mismatched_state_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state.json");
    tune_until(0, &path, &[]).unwrap();
    let good = fs::read_to_string(&path).unwrap();
    for (text, more, cause) in [
        (&good[..good.len() / 2], &[][..], "damaged"),
        ("{}", &[], "not the state"),
        (&good.replace("\"version\": 1", "\"version\": 2"), &[], "version 2"),
        (&good.replace("50.0", "500.0"), &[], "do not fit"),
        (&good.replace("\"max\": 100", "\"max\": 90"), &[], "Margin"),
        (&good, &["--iterations=7"], "--iterations 10000"),
        (&good, &["--boldness=3"], "where the engine has"),
        (&good, &["--depth=3"], "nodes 1"),
        (&good, &["--only=margin"], "2 parameters, not 1"),
        (&good, &["--only=Nothing"], "'Nothing' is not among"),
    ] {
        fs::write(&path, text).unwrap();
        let message = format!("{:#}", tune_until(1, &path, more).unwrap_err());
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}
