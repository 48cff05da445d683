//! `prove`, `problem` and `verify`, end to end.

#[cfg(unix)]
mod signals;

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn plumb(folder: &Path, command: &str) -> (bool, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_plumb"))
        .current_dir(folder)
        .args(command.split(' '))
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn each_result_has_its_json() {
    let prove = |rest: &str| {
        let mut result: Value =
            serde_json::from_str(&plumb(Path::new("."), &format!("prove --json --hash 1 {rest}")).1).unwrap();
        result.as_object_mut().unwrap().remove("nodes").unwrap();
        result
    };
    assert_eq!(
        prove(MORPHY),
        json!({"result": "mate", "moves": 2, "best": "a1a6", "shortest": true, "none_within": 1})
    );
    assert_eq!(prove(&format!("--mate 1 {MORPHY}")), json!({"result": "no-mate", "none_within": 1}));
    assert_eq!(prove("--seconds 0.01 startpos")["result"], "unknown");
}

#[test]
fn a_written_proof_verifies_and_a_cut_one_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let (plumb, file) = (|command: &str| plumb(folder.path(), command), |name| folder.path().join(name));
    assert!(
        plumb(&format!("prove {MORPHY} --hash 1 --proof p.epd --pgn p.pgn"))
            .1
            .contains("mates in 2, starting with Ra6")
    );
    assert!(plumb("verify p.epd").1.contains("White mates in at most 2, proved over 8 positions"));

    let pgn = fs::read_to_string(file("p.pgn")).unwrap();
    // Six of the seven defences allow the same mate.
    assert_eq!(
        ["2. b7#", "2. Rxa7#", "Rxa7# also meets"].map(|part| pgn.matches(part).count()),
        [1; 3],
        "{pgn}"
    );
    let tags: Vec<_> = pgn.lines().take(7).map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(tags, ["[Event", "[Site", "[Date", "[Round", "[White", "[Black", "[Result"]);

    let proof = fs::read_to_string(file("p.epd")).unwrap();
    fs::write(file("p.epd"), proof.trim_end().rsplit_once('\n').unwrap().0).unwrap();
    let (holds, message) = plumb("verify p.epd");
    assert!(!holds && message.contains("line 1: no line gives a shorter mate after Ra6"), "{message}");
}

#[test]
fn a_file_of_problems_is_tested_line_by_line() {
    let folder = tempfile::tempdir().unwrap();
    let lines = ["7k/8/8/8/8/8/1R6/R3K3 w - - dm 2;", MORPHY, &format!("{MORPHY} dm 2; id \"Morphy\";")];
    fs::write(folder.path().join("p.epd"), lines.join("\n")).unwrap();
    let (is_all_done, text) = plumb(folder.path(), "problem p.epd --json --pgn p.pgn");
    let rows: Vec<Value> = text.lines().take(3).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&rows[0]["keys"], &rows[0]["verdict"]), (&json!(["a1a7", "b2b7"]), &json!("cooked")));
    assert!(!is_all_done && rows[1]["error"].as_str().unwrap().contains("--mate"));
    assert_eq!(rows[2]["solutions"][0]["variations"][0]["answers"][0]["san"], "b7#");
    let pgn = fs::read_to_string(folder.path().join("p.pgn")).unwrap();
    assert!(pgn.matches("[Event \"Mate in 2\"]").count() == 2 && pgn.contains("Morphy"), "{pgn}");

    let (is_all_done, text) = plumb(folder.path(), "problem startpos --mate 30 --seconds 0.01");
    assert!(is_all_done && text.contains("Undecided: no key so far. Time ran out"), "{text}");
}

fn prove(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plumb"));
    command.current_dir(folder).args(["prove", "--hash", "1", "--proof", "p.epd"]).args(arguments.split(' '));
    command
}

#[test]
fn the_files_are_written_although_the_output_is_closed() {
    let (folder, (_, output)) = (tempfile::tempdir().unwrap(), std::io::pipe().unwrap());
    prove(folder.path(), MORPHY).stdout(output).status().unwrap();
    assert!(plumb(folder.path(), "verify p.epd").0);
}

#[test]
fn one_file_cannot_take_both_proofs() {
    let folder = tempfile::tempdir().unwrap();
    assert!(!prove(folder.path(), &format!("{MORPHY} --pgn p.epd")).output().unwrap().status.success());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn each_signal_gets_the_result_so_far_and_leaves_no_draft() {
    signals::heed_hang_ups();
    for signal in ["INT", "TERM", "HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let mut command = prove(folder.path(), "startpos --json --seconds 9999");
        let child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
        // The draft shows that it has begun.
        while signals::files_in(folder.path()).is_empty() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        signals::send(&child, signal);
        let output = child.wait_with_output().unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["result"], "unknown");
        assert!(output.status.success() && signals::files_in(folder.path()).is_empty());
    }
}
