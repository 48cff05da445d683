//! `analyse` and `tree`, end to end.

#[cfg(unix)]
mod signals;
mod tree;

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

const ROOKS: &str = "7k/8/8/8/8/8/1R6/R3K3 w - -";

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plumb"));
    command.current_dir(folder).args(["analyse", "--hash", "1"]).args(arguments.split(' '));
    command
}

/// A running command, and its updates as they come.
fn start(mut command: Command) -> (Child, impl Iterator<Item = Value>) {
    let mut child = command.arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    (child, lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()))
}

/// The depth and the lines that a command takes from its state, with no search.
fn restored(folder: &Path, arguments: &str) -> (Value, Value) {
    let first = updates(folder, &format!("{arguments} --depth 1")).remove(0);
    assert_eq!(first["nodes"], 0, "{arguments}");
    reached(&first)
}

fn reached(update: &Value) -> (Value, Value) {
    (update["depth"].clone(), update["lines"].clone())
}

/// The exit status, the output and the complaints.
fn analyse(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = command(folder, arguments).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

fn updates(folder: &Path, arguments: &str) -> Vec<Value> {
    let (status, out, errors) = analyse(folder, &format!("{arguments} --json"));
    assert_eq!(status, 0, "{errors}");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_games_position_is_shown_in_san_and_in_whites_view() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g.pgn"), "1. e4 *\n\n1. f3 e5 2. g4 Nc6 3. a3 *\n").unwrap();
    let (_, out, _) = analyse(folder.path(), "g.pgn --game 2 --move 2b --depth 2");
    assert!(out.contains("#-1  2... Qh4#\n") && out.contains("Best move: 2... Qh4#"), "{out}");

    let last =
        updates(folder.path(), "g.pgn 2... --game 2 --depth 3 --lines 2 --exclude Qh4,a7a6").pop().unwrap();
    assert_eq!((last["lines"].as_array().unwrap().len(), &last["depth"]), (2, &json!(3)));
    assert!(last["score"]["cp"].is_i64() && last["pv"][0] != "d8h4");

    for (arguments, complaint) in [
        ("g.pgn --move 9", "run from 1. to 1..."),
        ("g.pgn --game 3", "has no game 3"),
        ("startpos --exclude Ke2", "cannot exclude 'Ke2'"),
        ("7k/5Q2/8/8/8/8/8/K7 b", "stalemate"),
        ("7k/8/8/8/8/8/8/K5R1 b --exclude Kh7", "leaves no move"),
        ("startpos --state nowhere/state", "cannot write"),
    ] {
        let (status, _, errors) = analyse(folder.path(), arguments);
        assert!(status == 1 && errors.contains(complaint), "{arguments}: {errors}");
    }
}

#[test]
fn the_same_command_goes_on_and_another_position_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let before = updates(folder.path(), "startpos --depth 9 --state s").pop().unwrap();
    let after = updates(folder.path(), "startpos --depth 10 --state s");
    assert_eq!(
        (&after[0]["depth"], &after[0]["nodes"], &after[0]["pv"]),
        (&json!(9), &json!(0), &before["pv"])
    );
    assert_eq!(after[1]["depth"], 10);

    let saved = fs::read(folder.path().join("s")).unwrap();
    let (status, _, errors) = analyse(folder.path(), &format!("{ROOKS} --depth 1 --state s"));
    assert!(status == 1 && errors.contains("another position"), "{errors}");
    assert_eq!(fs::read(folder.path().join("s")).unwrap(), saved);
}

#[test]
fn a_queue_skips_bad_lines_and_goes_on_where_it_stood() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (format!("{ROOKS} id \"one\";\n"), "6k1/5ppp/8/8/8/8/8/R3K3 w - - id \"two\";\n");
    fs::write(folder.path().join("q.epd"), format!("{first}nonsense\n{second}")).unwrap();
    let (status, out, errors) = analyse(folder.path(), "q.epd --depth 3 --state s");
    assert!(
        status == 3 && errors.contains("line 2") && out.contains("one") && out.contains("1. Ra8#"),
        "{errors}"
    );

    let (_, out, errors) = analyse(folder.path(), "q.epd --depth 3 --state s");
    assert!(errors.contains("at line 3") && !out.contains("one") && out.contains("two"), "{errors}");
    assert!(analyse(folder.path(), "q.epd").2.contains("needs --depth or --seconds"));
}

#[test]
fn no_other_search_of_the_position_costs_the_deeper_one() {
    let folder = tempfile::tempdir().unwrap();
    let searches = ["--depth 9 --lines 2", "--depth 3 --exclude e4", "--depth 4 --lines 3", "--depth 10"];
    let run = |flags| reached(&updates(folder.path(), &format!("startpos --state s {flags}")).pop().unwrap());
    let results = searches.map(run);
    for (flags, result) in ["--lines 2", "--exclude e4", "--lines 3", "--lines 1"].into_iter().zip(results) {
        assert_eq!(restored(folder.path(), &format!("startpos --state s {flags}")), result, "{flags}");
    }
}

#[test]
fn a_quick_look_with_a_small_table_keeps_the_large_one() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |flags: &str| {
        updates(folder.path(), &format!("startpos --state s {flags}"));
        fs::read(folder.path().join("s")).unwrap()
    };
    let (before, after) = (saved("--depth 8 --option Hash=4"), saved("--depth 3 --exclude e4"));
    let table = |file: &[u8]| {
        let head = u32::from_le_bytes(file[16..20].try_into().unwrap()) as usize;
        file[24 + head..file.len() - 4].to_vec()
    };
    assert!(after.len() > before.len() && table(&after) == table(&before));
    assert_eq!(restored(folder.path(), "s").0, 8);
}

#[test]
fn saved_analysis_needs_no_position() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g.pgn"), "1. e4 c5 2. Nf3 *\n").unwrap();
    let last = updates(folder.path(), "g.pgn --depth 6 --lines 2 --exclude d6 --state e.hash").pop().unwrap();
    for arguments in ["e.hash", "--state e.hash", "e.hash --state copy", "copy"] {
        assert_eq!(restored(folder.path(), arguments), reached(&last), "{arguments}");
    }
    updates(folder.path(), "e.hash --depth 7");
    assert_eq!(["e.hash", "copy"].map(|name| restored(folder.path(), name).0), [7, 6]);

    for (arguments, complaint) in [
        ("--state absent", "cannot load absent"),
        ("absent.hash", "cannot load absent.hash"),
        ("--state g.pgn", "not Plumb's saved analysis"),
        ("e.hash --move 2", "need a PGN file"),
    ] {
        let (status, _, errors) = analyse(folder.path(), arguments);
        assert!(status == 1 && errors.contains(complaint), "{arguments}: {errors}");
    }
}

#[test]
fn a_queue_goes_on_by_line_and_survives_an_edit() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b, c] = [ROOKS, "6k1/5ppp/8/8/8/8/8/R3K3 w - -", "7k/8/8/8/8/8/8/1Q2K3 w - -"];
    let lines_done = |queue: &[&str]| {
        fs::write(folder.path().join("q.epd"), queue.join("\n")).unwrap();
        let updates = updates(folder.path(), "q.epd --depth 2 --state s");
        let mut lines: Vec<_> = updates.iter().map(|update| update["line"].as_u64().unwrap()).collect();
        lines.dedup();
        lines
    };
    assert_eq!(lines_done(&[a, b, c, a]), [1, 2, 3, 4]);
    updates(folder.path(), "s --depth 3");
    assert_eq!(lines_done(&[a, b, c, a, b]), [4, 5]);
    assert_eq!(lines_done(&[b, c]), [1, 2]);
}

#[test]
fn a_script_gets_one_last_record_with_the_moves_that_it_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let all = updates(folder.path(), "startpos moves e2e4 c5 --nodes 3000 --only a3,h2h3 --threads 1");
    let last = all.last().unwrap();
    assert_eq!(all.iter().filter(|update| update["final"] == true).collect::<Vec<_>>(), [last]);
    assert!(["a3", "h3"].contains(&last["san"][0].as_str().unwrap()), "{last}");
    assert!((3000..6000).contains(&last["nodes"].as_u64().unwrap()), "{last}");
    assert_eq!(last["excluded"].as_array().unwrap().len(), 28);

    // Black is lost, but for the third repetition that only the moves show.
    let lost = "6k1/8/8/8/8/8/8/K2Q4 w - - 0 1 moves Qd2 Kh8 Qd1 Kg8 Qd2 Kh8 Qd1 --depth 6 --final";
    let [drawn] = &updates(folder.path(), lost)[..] else { panic!("one record") };
    assert_eq!((&drawn["score"], &drawn["path_dependent"]), (&json!({ "cp": 0 }), &json!(true)));
    let mating = updates(folder.path(), "startpos moves f3 e5 g4 --depth 2 --final").remove(0);
    assert_eq!(mating["wdl"], json!({ "white": 0, "draw": 0, "black": 1000 }));
}

#[test]
fn shards_and_jobs_give_every_line_its_record() {
    let folder = tempfile::tempdir().unwrap();
    let (mated, stalemated) = ("R5k1/5ppp/8/8/8/8/8/4K3 b - -", "7k/5Q2/8/8/8/8/8/K7 b - -");
    let queue = [ROOKS, "nonsense", mated, &format!("{ROOKS} exclude Ra7 Rb7;"), stalemated, ROOKS];
    fs::write(folder.path().join("q.epd"), queue.join("\n")).unwrap();
    let records = |flags: &str| {
        let (_, out, _) =
            analyse(folder.path(), &format!("q.epd --depth 10 --threads 1 --json --final {flags}"));
        let read = |line| serde_json::from_str::<Value>(line).unwrap();
        out.lines().map(read).map(|mut record| (record["seconds"].take(), record).1).collect::<Vec<_>>()
    };
    let whole = records("--jobs 1");
    assert_eq!(whole.iter().map(|record| record["line"].clone()).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
    assert!(
        whole[1]["error"].is_string() && whole[0]["score"]["mate"] == 2 && whole[3]["score"]["mate"] != 2
    );
    assert_eq!([&whole[2]["result"], &whole[4]["ending"]], ["1-0", "stalemate"]);
    assert_eq!(records("--jobs 3"), whole);
    assert_eq!(records("--shard 2/3"), [whole[1].clone(), whole[4].clone()]);
    assert_eq!(analyse(folder.path(), "q.epd --depth 1 --shard 7/8"), (0, String::new(), String::new()));
}

#[test]
fn explain_has_json() {
    let output =
        Command::new(env!("CARGO_BIN_EXE_plumb")).args(["explain", ROOKS, "--json"]).output().unwrap();
    let explanation: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(explanation["network"].as_i64() > Some(100), "{explanation}");
    assert_eq!([0, 1].map(|index| explanation["pieces"][index]["square"].clone()), ["a1", "b2"]);
}

#[test]
fn a_closed_output_saves() {
    let folder = tempfile::tempdir().unwrap();
    let (mut child, mut updates) = start(command(folder.path(), "startpos --state s"));
    updates.find(|update| update["depth"] == 6).unwrap();
    drop(updates);
    child.wait().unwrap();
    assert!(restored(folder.path(), "s").0.as_u64() >= Some(6));
}

#[cfg(unix)]
#[test]
fn each_signal_saves_even_if_it_comes_twice() {
    signals::heed_hang_ups();
    for signal in ["INT", "TERM", "HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let (mut child, mut updates) = start(command(folder.path(), "startpos --state s"));
        updates.find(|update| update["depth"] == 6).unwrap();
        (0..2).for_each(|_| signals::send(&child, signal));
        let last = updates.last().unwrap();
        assert!(child.wait().unwrap().success());
        assert_eq!(signals::files_in(folder.path()), ["s"]);
        assert_eq!(restored(folder.path(), "s").0, last["depth"]);
    }
}
