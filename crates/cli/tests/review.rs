//! `plumb review` and `plumb solve`, run as a user runs them.

use std::{
    fs,
    path::Path,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

const BAD_GAME: &str = "[Event \"2\"]\n\n1. e4 {kept} Nf3 *\n";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let first = "[White \"\u{1B}[2J\"]\n\n1. f3 {mine} e5 2. g4 Qh4# 0-1\n";
    fs::write(folder.path().join("games.pgn"), format!("{first}\n{BAD_GAME}\n[Event \"3\"]\n\n1. d4 *"))
        .unwrap();
    folder
}

fn plumb(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plumb"));
    command.current_dir(folder).args(arguments.split(' ')).args(["--nodes", "2000"]);
    command
}

fn json_lines(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_comes_in_file_order_and_shards_divide_it() {
    let folder = folder();
    let input = fs::File::open(folder.path().join("games.pgn")).unwrap();
    let whole = plumb(folder.path(), "review - --json --threads 3").stdin(input).output().unwrap();
    let games = json_lines(&whole);
    assert_eq!(whole.status.code(), Some(3));
    assert_eq!(games[0]["moves"][2]["score"], json!({"mate": -1}));
    assert_eq!(games[1]["error"], "line 7: illegal move Nf3");
    assert_eq!((&games[1]["moves"][0]["san"], &games[1]["warnings"]), (&json!("e4"), &json!([])));

    let odd = plumb(folder.path(), "review games.pgn --json --shard 1/2").output().unwrap();
    assert_eq!((odd.status.code(), json_lines(&odd)), (Some(0), vec![games[0].clone(), games[2].clone()]));
}

#[test]
fn reviewing_in_place_loses_nothing_and_repeats_nothing() {
    let folder = folder();
    let saved = || fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    let output = plumb(folder.path(), "review games.pgn -o games.pgn").output().unwrap();
    let (summary, once) = (String::from_utf8(output.stdout).unwrap(), saved());
    assert!(summary.contains("2. g4??") && !summary.contains('\u{1B}'), "{summary}");
    assert!(
        ["{kept} {Nf3}", "{mine}", "[%plumb 2,$4,", "[%eval #-1]"].iter().all(|part| once.contains(part)),
        "{once}"
    );

    let refused = plumb(folder.path(), "review games.pgn -o games.pgn --shard 1/2").output().unwrap();
    assert_eq!((refused.status.code(), saved()), (Some(1), once.clone()));

    let (closed, pipe) = std::io::pipe().unwrap();
    drop(closed);
    let unread =
        plumb(folder.path(), "review games.pgn -o again.pgn").stdout(pipe).stderr(Stdio::null()).status();
    assert_eq!(unread.unwrap().code(), Some(0));
    assert_eq!(fs::read_to_string(folder.path().join("again.pgn")).unwrap(), once);
}

#[test]
fn nothing_is_overwritten_with_less_than_it_held() {
    let folder = folder();
    let path = folder.path().join("games.pgn");
    let before = fs::read(&path).unwrap();
    for (arguments, input, cause) in [
        ("review - -o games.pgn --shard 1/3 --nodes 1", fs::File::open(&path).unwrap(), "a shard cannot"),
        ("book build - -o games.pgn", fs::File::open(&path).unwrap(), "the same file as standard input"),
        ("review - -o games.pgn", tempfile::tempfile().unwrap(), "nothing to write"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plumb"));
        let output =
            command.current_dir(folder.path()).args(arguments.split(' ')).stdin(input).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert_eq!((output.status.code(), fs::read(&path).unwrap()), (Some(1), before.clone()));
    }
}

#[test]
fn a_guessed_encoding_is_told_and_can_be_overridden() {
    let folder = folder();
    fs::write(folder.path().join("old.pgn"), b"[White \"R\xE9ti\"]\n\n1. Nf3 *").unwrap();
    let row = |arguments| json_lines(&plumb(folder.path(), arguments).output().unwrap()).remove(0);
    let (guessed, named) = (row("review old.pgn --json"), row("review old.pgn --json --encoding cp1251"));
    assert_eq!([&guessed["headers"]["White"], &named["headers"]["White"]], ["Réti", "Rйti"]);
    assert!(guessed["warnings"][0].as_str().unwrap().contains("windows-1252"));
    assert_eq!(named["warnings"], json!([]));
}

#[test]
fn solve_names_the_lines_that_it_skips() {
    let folder = folder();
    let suite =
        ["bm Ra8#", "am Ra8#", "bm Nf3", "dm 1"].map(|goal| format!("6k1/8/6K1/8/8/8/8/R7 w - - {goal};\n"));
    fs::write(folder.path().join("suite.epd"), suite.concat()).unwrap();
    let output = plumb(folder.path(), "solve suite.epd").output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "suite.epd: skipped line 3: bm: illegal move Nf3\n");
    assert!(output.stdout.ends_with(b"Solved 2 of 3; skipped 1\n"));

    let lines = json_lines(&plumb(folder.path(), "solve suite.epd --json").output().unwrap());
    assert_eq!(
        lines.iter().map(|line| line["solved"].clone()).collect::<Value>(),
        json!([true, false, null, true])
    );
}

#[test]
fn a_report_needs_a_player_of_the_file_and_writes_its_page_and_exercises() {
    let folder = tempfile::tempdir().unwrap();
    let game = "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 2. Nf3 Qh4 3. d3 Qe7 0-1\n\n";
    fs::write(folder.path().join("games.pgn"), game.repeat(5)).unwrap();
    fs::write(folder.path().join("lines.pgn"), "1. e4 e5 2. Bc4 (2. Nc3) *").unwrap();
    let run = |arguments: &str| plumb(folder.path(), arguments).output().unwrap();
    let saved = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();

    let nobody = run("report games.pgn --player An");
    assert_eq!(nobody.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&nobody.stderr).contains("no game by An. Its players include \"Ann\" (5)")
    );

    let flags = "--player ann --json --repertoire lines.pgn";
    let report =
        json_lines(&run(&format!("report games.pgn {flags} --html out.html --exercises out.pgn"))).remove(0);
    let habit = report["findings"][0]["text"].as_str().unwrap();
    assert!(habit.starts_with("Missing a piece that could be taken: 5 times in 5 games"), "{habit}");
    assert_eq!(
        report["repertoire"][0]["text"],
        "You left it with 2. Nf3, where it has 2. Bc4 and 2. Nc3: 5 games."
    );
    assert!(saved("out.html").contains(habit) && saved("out.pgn").contains("3. Nxh4 $1"));

    run("review games.pgn -o reviewed.pgn");
    assert_eq!(json_lines(&run(&format!("report reviewed.pgn {flags}"))), [report]);
}
