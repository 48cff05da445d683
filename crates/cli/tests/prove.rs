//! `prove` and `verify`, end to end.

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
    assert_eq!(fs::read_to_string(file("p.pgn")).unwrap().matches('#').count(), 7);

    let proof = fs::read_to_string(file("p.epd")).unwrap();
    fs::write(file("p.epd"), proof.trim_end().rsplit_once('\n').unwrap().0).unwrap();
    let (holds, message) = plumb("verify p.epd");
    assert!(!holds && message.contains("line 1: no line gives a shorter mate after Ra6"), "{message}");
}
