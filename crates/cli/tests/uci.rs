//! The binary's own ways into the engine.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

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

#[test]
fn a_closed_output_ends_the_process_while_its_input_is_open() {
    for arguments in [&[][..], &["go infinite"]] {
        let (_, output) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_plumb"));
        let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(output).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        writeln!(input, "go infinite").ok();
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_tilde_is_the_home_folder_in_every_path() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("tables")).unwrap();
    fs::write(home.path().join("empty"), "").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_plumb"));
    command.env("HOME", home.path()).env("USERPROFILE", home.path());
    for (name, path) in [
        ("SyzygyPath", "absent;~/tables"),
        ("Book File", "~/empty"),
        ("EvalFile", "~/empty"),
        ("Debug Log File", "~/log"),
        ("Hash File", "~/saved"),
    ] {
        command.arg(format!("setoption name {name} value {path}"));
    }
    let said =
        String::from_utf8(command.args(["go depth 2", "setoption name Save Hash"]).output().unwrap().stdout)
            .unwrap();
    assert!(said.contains("tables holds no tables") && said.contains("not a Polyglot book"), "{said}");
    assert!(!said.lines().find(|line| line.contains("EvalFile")).unwrap().contains("os error"), "{said}");
    assert!(home.path().join("log").exists() && home.path().join("saved").exists());
}

#[cfg(unix)]
#[test]
fn openbench_builds_tunables_from_a_branch_that_asks_for_them() {
    let tree = tempfile::tempdir().unwrap();
    let plan = || {
        let makefile = concat!(env!("CARGO_MANIFEST_DIR"), "/../../Makefile");
        let mut make = Command::new("make");
        make.env_remove("MAKEFLAGS").env_remove("FEATURES").current_dir(tree.path());
        String::from_utf8(make.args(["-n", "-f", makefile, "EXE=name"]).output().unwrap().stdout).unwrap()
    };
    assert!(plan().contains("--features \"\""));
    fs::write(tree.path().join("TUNE"), "").unwrap();
    assert!(plan().contains("--features \"tune\""));
}
