//! `Save Hash` and `Load Hash`.

use std::{fs, path::Path};

use crate::host::{Host, field};

const GAME: &str = "startpos moves e2e4 c7c5";
/// The Noah's Ark trap wins a bishop, but too slowly for a shallow search to hit on the same score.
const TRAP: &str =
    "startpos moves e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 d7d6 d2d4 b7b5 a4b3 c6d4 f3d4 e5d4 d1d4";
const SAVE: &str = "setoption name Save Hash";
const LOAD: &str = "setoption name Load Hash";

fn host_with(file: &Path) -> Host {
    let mut host = Host::new();
    host.set("Hash", 1);
    host.set("Hash File", file.display());
    host
}

fn nodes(info: &str) -> u64 {
    field(info, "nodes").parse().unwrap()
}

/// Whether the table came back: asked about the best move alone, the search starts over, and yet its first
/// ply already has the deep score.
fn assert_table_is_used(host: &mut Host, (best_move, deep): &(String, String)) {
    let glance = |host: &mut Host| host.search(TRAP, &format!("depth 1 searchmoves {best_move}")).1;
    let with_table = glance(host);
    assert_eq!([field(&with_table, "depth"), field(&with_table, "cp")], ["1".to_owned(), field(deep, "cp")]);
    host.ask("ucinewgame");
    assert_ne!(field(&glance(host), "cp"), field(deep, "cp"));
}

#[test]
fn the_depth_comes_back_under_any_hash_size_and_evaluation() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a b.hash");
    let mut host = host_with(&file);
    assert!(host.ask(SAVE).contains("no analysis yet"));
    let saved = host.search(TRAP, "depth 10");
    assert!(host.ask(SAVE).starts_with("info string saved"));

    for (name, value) in [("Hash", "1"), ("Hash", "3"), ("Evaluation", "classical")] {
        let mut host = host_with(&file);
        host.set(name, value);
        let said = host.ask(LOAD);
        assert!(
            said.contains("loaded depth 10") && said.contains("another evaluation") == (name != "Hash"),
            "{said}"
        );
        let lines = host.until(format!("ucinewgame\nposition {TRAP}\ngo depth 11"), "bestmove");
        assert_eq!([field(&lines[0], "depth"), field(&lines[1], "depth")], ["10", "11"]);
        assert_eq!(nodes(&lines[0]), 0);
        if name == "Hash" {
            let mut host = host_with(&file);
            host.set(name, value);
            host.ask(LOAD);
            assert_table_is_used(&mut host, &saved);
        }
    }
}

#[test]
fn a_running_search_can_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = Host::new();
    host.until("position startpos\ngo infinite", "info depth 5");
    let said =
        host.ask(format!("setoption name Hash File value {}\n{SAVE}", folder.path().join("f").display()));
    assert!(said.contains("info string saved") && !said.contains("bestmove"), "{said}");
}

#[test]
fn a_file_that_is_damaged_deeper_or_of_another_position_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("f");
    let mut host = host_with(&file);
    host.search(GAME, "depth 5");
    host.ask(SAVE);
    let sound = fs::read(&file).unwrap();

    let mut host = host_with(&file);
    host.search(GAME, "depth 4");
    assert!(host.ask(SAVE).contains("deeper analysis (depth 5)"));
    host.search("startpos", "depth 6");
    assert!(host.ask(SAVE).contains("another position"));
    assert_eq!(fs::read(&file).unwrap(), sound);

    host.search(GAME, "depth 6");
    for place in (0..300).step_by(3).chain([sound.len() / 2, sound.len() - 1]) {
        let mut changed = sound.clone();
        changed[place] ^= 0x10;
        for damaged in [changed, sound[..place].to_vec()] {
            fs::write(&file, &damaged).unwrap();
            assert!(
                host.ask(LOAD).contains("cannot load") && host.ask(SAVE).contains("left as it is"),
                "{place}"
            );
            assert_eq!(fs::read(&file).unwrap(), damaged);
        }
    }
    fs::write(&file, [b"PLUMBHSH\x02\0\0\0", &sound[12..]].concat()).unwrap();
    assert!(host.ask(LOAD).contains("version 2"));
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let fixture = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/uci/version-1.hash"));
    let mut host = host_with(fixture);
    host.ask(LOAD);
    let (_, info) = host.search(GAME, "depth 1");
    assert_eq!((field(&info, "depth").as_str(), nodes(&info)), ("11", 0));

    // How much work its entries save depends on the net, so they are counted instead.
    let folder = tempfile::tempdir().unwrap();
    host.set("Hash File", folder.path().join("again").display());
    assert!(host.ask(SAVE).starts_with("info string saved"));
    let again = fs::read(folder.path().join("again")).unwrap();
    assert_eq!(again.len(), fs::read(fixture).unwrap().len());

    // They are found by their keys, which must not have changed.
    let mut position = plumb_board::Position::default();
    for (ply, text) in ["e2e4", "c7c5", "g1f3"].into_iter().enumerate() {
        position = position.play(position.parse_move(text).unwrap());
        let check = (position.key() % (1 << 21)).to_le_bytes();
        assert_eq!(again.windows(3).any(|bytes| bytes == &check[..3]), ply > 0, "after {text}");
    }
}

#[test]
fn a_later_shallow_search_does_not_cost_the_saved_lines() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = host_with(&folder.path().join("f"));
    host.search(GAME, "depth 8");
    host.ask(SAVE);
    host.search(GAME, "depth 2");
    assert!(host.ask(SAVE).starts_with("info string saved"));
    host.ask("ucinewgame");
    host.search(GAME, "depth 2");
    assert!(host.ask(SAVE).contains("deeper analysis (depth 8)"), "its table is no longer in memory");
    assert!(host.ask(LOAD).contains("loaded depth 8"));
}
