use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::SystemTime,
};

use serde_json::{Value, json};
use tempfile::TempDir;

const SMALL: &str = "--threads 2 --hash 2 --nodes 500";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A `+` stands for a space within an argument.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plumb"));
        command.current_dir(&self.0).args(arguments.split(' ').map(|word| word.replace('+', " ")));
        command
    }

    #[track_caller]
    fn ends_with(&self, status: i32, arguments: &str) -> (String, String) {
        let output = self.command(arguments).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{arguments}: {errors}");
        (out, errors)
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        self.ends_with(0, arguments).0
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn a_tree_grows_follows_the_game_and_is_exported() {
    let folder = Folder::new();
    let first = folder.json(&format!("tree t grow --root startpos+moves+e4 --total-nodes 15000 {SMALL}"));
    let scores: Vec<_> =
        column(&first["moves"], "score").iter().map(|score| score["cp"].as_i64().unwrap()).collect();
    assert!(scores.len() > 1 && scores.is_sorted(), "Black's best has White's lowest score: {first}");

    let then = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
    folder.run(&format!("tree t grow --total-nodes 15000 {SMALL}"));
    let now = folder.json(&format!("tree t show --since {then}"));
    assert_eq!(now["since"]["moves"], first["moves"]);
    assert!(now["positions"].as_u64() > first["positions"].as_u64());

    let best = now["moves"].as_array().unwrap().iter().max_by_key(|it| it["positions"].as_u64()).unwrap();
    let uci = best["uci"].as_str().unwrap();
    folder.run("tree t export -o out.pgn");
    assert!(String::from_utf8(folder.read("out.pgn")).unwrap().contains("[%eval "));
    folder.run("tree t export -o out.bin");
    assert!(
        column(&folder.json("book probe out.bin startpos moves e2e4")["moves"], "uci")
            .contains(&now["moves"][0]["uci"])
    );

    folder.run(&format!("tree t advance {uci}"));
    assert_eq!(folder.json("tree t show")["positions"], best["positions"]);
}

#[test]
fn marks_and_seeds_decide_what_is_searched() {
    let folder = Folder::new();
    folder.write("seed.pgn", "1. h4 h5 2. Rh3 *\n");
    for arguments in ["seed seed.pgn", "ban e4,d2d4", "pin 1.+a4", "add g4 e5"] {
        folder.run(&format!("tree t {arguments}"));
    }
    assert_eq!(folder.json("tree t show")["waiting"].as_array().unwrap().len(), 3);
    let view = folder.json(&format!("tree t grow --total-nodes 20000 {SMALL}"));
    let moves = column(&view["moves"], "san");
    let listed = ["h4", "a4", "g4", "e4", "d4"].map(|san| moves.contains(&json!(san)));
    assert_eq!(listed, [true, true, true, false, false], "{view}");
    assert_ne!(folder.json("tree t show --root startpos+moves+h4+h5+Rh3")["moves"], json!([]));
    folder.run("tree t add e4");
    assert_eq!(column(&folder.json("tree t show")["banned"], "san"), ["d4"]);
}

#[test]
fn shards_merge_in_any_order_and_twice() {
    let folder = Folder::new();
    for _ in 0..4 {
        folder.run("tree one queue -o q.epd --count 6");
        for shard in 1..=2 {
            let arguments =
                format!("analyse q.epd --shard {shard}/2 --nodes 800 --threads 1 --hash 1 --json");
            folder.write(&format!("{shard}.jsonl"), folder.run(&arguments));
        }
        folder.run("tree one merge 1.jsonl 2.jsonl");
        folder.run("tree other merge 2.jsonl 1.jsonl 2.jsonl");
    }
    let view = folder.json("tree one show");
    assert!(view["positions"].as_u64() > Some(5), "{view}");
    assert_eq!(folder.json("tree other show"), view);

    let before = folder.read("one");
    folder.write("cut.jsonl", [folder.read("1.jsonl"), b"{\"depth\":3,\"ver".to_vec()].concat());
    let (out, errors) = folder.ends_with(3, "tree one merge cut.jsonl");
    assert!(out.contains("0 were new") && errors.contains("cut.jsonl: skipped line"), "{out}{errors}");
    assert_eq!(folder.read("one"), before);
}

#[test]
fn a_kill_loses_nothing_that_was_reported() {
    let folder = Folder::new();
    let mut child = folder.command(&format!("tree t grow {SMALL}")).stderr(Stdio::piped()).spawn().unwrap();
    let reports = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut counts =
        reports.filter_map(|line| line.split(", ").nth(2)?.split(' ').next()?.parse::<u64>().ok());
    let reported = counts.find(|&positions| positions > 1).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(folder.json("tree t show")["positions"].as_u64() >= Some(reported));
}

#[test]
fn mistakes_are_named_and_destroy_nothing() {
    let folder = Folder::new();
    folder.write("games.pgn", "1. e4 e5 *\n");
    folder.run(&format!("tree t grow --total-nodes 1000 {SMALL}"));
    folder.write("copy", folder.read("t"));
    for (arguments, complaint) in [
        ("tree games.pgn grow --seconds 1", "games.pgn is not an analysis tree"),
        ("tree absent show", "there is no tree absent"),
        ("tree t export -o t", "the same file"),
        ("tree t export -o copy", "it holds an analysis tree"),
        ("tree t ban e4 d4", "put commas between alternatives"),
        ("tree t ban Kh7 --root 7k/8/8/8/8/8/8/K5R1+b", "must keep a move"),
        ("tree t grow --root 7k/5Q2/8/8/8/8/8/K7+b", "stalemate"),
    ] {
        let (_, errors) = folder.ends_with(1, arguments);
        assert!(errors.contains(complaint), "{arguments}: {errors}");
    }
    assert_eq!((folder.read("t"), folder.read("games.pgn")), (folder.read("copy"), b"1. e4 e5 *\n".to_vec()));
}
