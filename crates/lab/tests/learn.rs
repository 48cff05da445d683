//! Small runs of the learning loop, through the real binary.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    thread,
    time::Duration,
};

use plumb_eval::nnue::Network;
use serde_json::Value;

const SMALL: &str = "learn --dir run --nodes 30 --deepen 0.3 --pairs 1 --match-nodes 50 --threads 1 --seed 1";

struct Lab(tempfile::TempDir);

impl Lab {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plumb-lab"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    fn expect(&self, arguments: &str, succeeds: bool) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let text = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert_eq!(status.success(), succeeds, "{arguments}: {text}");
        text
    }

    fn run(&self, arguments: &str) -> String {
        self.expect(arguments, true)
    }

    fn start(&self, arguments: &str) -> Running {
        Running(self.command(arguments).stdout(Stdio::null()).spawn().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_default()
    }

    fn rounds(&self) -> Vec<Value> {
        let progress: Value = serde_json::from_slice(&self.read("run/progress.json")).unwrap();
        progress["rounds"].as_array().unwrap().clone()
    }
}

/// A run that is killed outright when this is dropped.
struct Running(Child);

impl Running {
    fn wait_until(&mut self, holds: impl Fn() -> bool) {
        while !holds() {
            assert_eq!(self.0.try_wait().unwrap(), None, "the run has ended");
            thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_killed_run_keeps_its_games_and_promotes_a_better_net() {
    let lab = Lab::new();
    lab.run("selfplay -o run.games --classical --nodes 30 --games 200 --seed 1 --threads 1");
    lab.run("train run.games -o weak.net --width 32 --buckets 1 --epochs 1 --learning-rate 0");
    let learn = format!("{SMALL} --start weak.net --learning-rate 0.3 --pairs 2").replace("--pairs 1 ", "");

    let mut running = lab.start(&format!("{learn} --games 1000000"));
    running.wait_until(|| lab.read("run/window/round.games").len() > 1000);
    assert!(lab.expect(&format!("{learn} --rounds 1"), false).contains("another run is using"));
    drop(running);
    let before_the_kill = lab.read("run/window/round.games");
    assert_eq!((lab.rounds().len(), lab.read("run/best.net")), (0, lab.read("weak.net")));

    fs::rename(lab.path("run.games"), lab.path("run/dropped.games")).unwrap();
    fs::write(lab.path("run/notes.games"), "not games").unwrap();
    let output = lab.run(&format!("{learn} --games 5 --rounds 3"));
    assert!(output.contains("200 games of") && output.contains("notes.games: it holds no"), "{output}");
    assert_eq!(lab.read("run/notes.games"), b"not games");
    assert!(lab.read("run/window/000002.games").starts_with(&before_the_kill));

    let rounds = lab.rounds();
    let number = |round: usize, field: &str| rounds[round][field].as_f64().unwrap();
    assert!(number(0, "window") > 5000.0 && number(2, "window") > number(0, "window"), "{rounds:?}");
    assert!(number(2, "cpu_hours") > number(0, "cpu_hours"));

    // Those rounds each began from the first net. With a full window the student goes on.
    lab.run(&format!("{learn} --games 5 --rounds 2 --window {}", number(0, "window")));
    let losses: Vec<_> = lab.rounds().iter().map(|round| round["loss"].as_f64().unwrap()).collect();
    let (afresh, going_on) = (losses[0] - losses[2], losses[2] - losses[4]);
    assert!(going_on > 3.0 * afresh.abs(), "{losses:?}");
    assert!(String::from_utf8(lab.read("run/log.txt")).unwrap().contains("; promoted"));
    assert!(String::from_utf8(lab.read("run/elo.svg")).unwrap().matches("<circle").count() >= 2);

    assert!(lab.expect("learn --dir run --install run/notes.games", false).contains("only a net"));
    lab.run("learn --dir run --install new.net");
    assert_eq!(lab.read("new.net"), lab.read("run/best.net"));
    let comparison = lab.run("compare new.net --base weak.net");
    assert!(comparison.lines().nth(1).unwrap().contains(", -"), "{comparison}");
}

#[test]
fn an_empty_folder_starts_from_the_built_in_net_and_stays_within_its_bounds() {
    let lab = Lab::new();
    fs::create_dir_all(lab.path("run/window")).unwrap();
    lab.run("selfplay -o few.games --nodes 30 --games 2");
    let few = lab.read("few.games");
    for name in ["run/window/000001.games", "run/window/000002.games"] {
        fs::write(lab.path(name), few.repeat(600_000 / few.len())).unwrap();
    }
    lab.run(&format!("{SMALL} --games 2 --rounds 1 --window 100 --disk 1"));
    assert_eq!(lab.read("run/start.net"), Network::built_in().to_bytes());
    assert_eq!(lab.rounds()[0]["window"], 100);
    assert_eq!(names_in(&lab.path("run/window")), ["000002.games", "000003.games"]);
}

#[test]
fn a_paused_run_plays_nothing_until_it_is_resumed() {
    let lab = Lab::new();
    assert!(lab.expect("learn --dir run --pause", false).contains("holds no run"));
    lab.run(&format!("{SMALL} --hours 0"));
    lab.run("learn --dir run --pause");
    assert!(lab.run(&format!("{SMALL} --hours 0.0002")).contains("paused"));
    assert_eq!(lab.read("run/window/round.games"), b"");

    let mut running = lab.start(&format!("{SMALL} --games 1"));
    lab.run("learn --dir run --resume");
    running.wait_until(|| !lab.rounds().is_empty());
}

#[test]
fn progress_of_version_1_goes_on_and_a_later_one_is_refused() {
    let lab = Lab::new();
    lab.run(&format!("{SMALL} --hours 0"));
    let round = r#"{"cpu_hours":2.5,"window":9,"loss":0.01,"against_best":[0,1,2,3,4],"against_start":null}"#;
    fs::write(lab.path("run/progress.json"), format!(r#"{{"version":1,"cpu_hours":3,"rounds":[{round}]}}"#))
        .unwrap();
    assert!(lab.run(&format!("{SMALL} --hours 0")).contains("in round 2, after 3.00 CPU hours"));
    fs::write(lab.path("run/progress.json"), r#"{"version":2}"#).unwrap();
    assert!(lab.expect(&format!("{SMALL} --hours 0"), false).contains("format version 2"));
}
