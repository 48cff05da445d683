//! `analyse`, end to end.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

const ROOKS: &str = "7k/8/8/8/8/8/1R6/R3K3 w - -";

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plumb"));
    command.current_dir(folder).args(["analyse", "--hash", "1"]).args(arguments.split(' '));
    command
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
    assert!(errors.contains("position 2 of 2") && !out.contains("one") && out.contains("two"), "{errors}");
    assert!(analyse(folder.path(), "q.epd").2.contains("needs --depth or --seconds"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves() {
    let folder = tempfile::tempdir().unwrap();
    let mut child =
        command(folder.path(), "startpos --json --state s").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("{\"depth\":6,")).unwrap();
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
    let last: Value = serde_json::from_str(&lines.last().unwrap()).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(updates(folder.path(), "startpos --depth 1 --state s")[0]["depth"], last["depth"]);
}
