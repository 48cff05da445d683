//! The binary's own ways into the engine.

use std::process::{Command, Stdio};

fn plumb(arguments: &[&str]) -> (bool, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_plumb")).args(arguments).stdin(Stdio::null()).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn commands_may_be_arguments_with_or_without_quotes() {
    assert!(
        plumb(&["position", "startpos", "moves", "e2e4", "go", "perft", "2"])
            .1
            .ends_with("Nodes searched: 600\n")
    );
    assert!(plumb(&["go depth 3", "quit"]).1.contains("info depth 3"));
    assert_eq!(plumb(&["genfens 2 seed 1 book None", "quit"]).1.matches("info string genfens ").count(), 2);
    assert_eq!(plumb(&[]), (true, String::new()));
}

#[test]
fn bench_is_repeatable_and_ends_as_openbench_expects() {
    let closing = |arguments| {
        plumb(arguments).1.lines().last().unwrap().split(' ').map(str::to_owned).collect::<Vec<_>>()
    };
    let (first, second) = (closing(&["bench", "4"]), closing(&["bench 4"]));
    assert_eq!([&first[0], &first[1], &first[3]], [&second[0], "nodes", "nps"]);
    assert_ne!(first[0], closing(&["bench", "4", "--classical"])[0]);
}

#[test]
fn explain_shows_both_evaluations_or_the_fault() {
    let (_, text) = plumb(&["explain", "4k3/8/8/8/8/8/4P3/R3K3", "w", "-", "-"]);
    assert!(
        ["Passed pawns", "Classical score", "Network score", " R+"].iter().all(|part| text.contains(part)),
        "{text}"
    );
    assert_eq!(
        plumb(&["explain", "8/8/8/8/8/8/8/K7"]),
        (false, "error: impossible position: Black has no king\n".to_owned())
    );
}
