//! Options that name files.

use std::{collections::BTreeMap, fs};

use plumb_board::{Position, Square};
use plumb_eval::nnue::Network;
use plumb_formats::{path::test_data, polyglot};

use crate::host::{Host, field};

fn book_entry(position: &Position, from: Square, to: Square, weight: u16) -> Vec<u8> {
    let mv = (from.index() << 6 | to.index()) as u16;
    [&polyglot::key(position).to_be_bytes()[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

#[test]
fn a_damaged_net_is_refused_and_the_current_one_stays() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    let (path, mut bytes) = (folder.path().join("my  net.net"), Network::built_in().to_bytes());
    let nodes = |host: &mut Host| {
        host.ask("ucinewgame");
        field(&host.search("startpos", "depth 7").1, "nodes")
    };
    let built_in = nodes(&mut host);
    fs::write(&path, &bytes).unwrap();
    assert_eq!(host.set("EvalFile", path.display()), "");

    bytes[1000] ^= 1;
    fs::write(&path, &bytes).unwrap();
    assert!(host.set("EvalFile", path.display()).contains("keeping the current net"));
    assert_eq!(nodes(&mut host), built_in);
    host.set("Evaluation", "Classical");
    assert_ne!(nodes(&mut host), built_in);
}

#[test]
fn the_log_holds_both_sides() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    let path = folder.path().join("log.txt");
    host.set("Debug Log File", path.display());
    assert!(host.set("Debug Log File", folder.path().display()).contains("cannot open"));
    host.set("Debug Log File", "<empty>");
    assert!(fs::read_to_string(path).unwrap().starts_with(">> isready\n<< readyok\n>> setoption"));
}

#[test]
fn book_moves_are_legal_weighted_and_only_for_play() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    let path = folder.path().join("book.bin");
    let entry = |(from, to, weight)| book_entry(&Position::default(), from, to, weight);
    let entries = [
        (Square::E2, Square::E5, 90),
        (Square::H2, Square::H4, 3),
        (Square::A2, Square::A4, 1),
        (Square::G2, Square::G4, 0),
    ];
    fs::write(&path, entries.map(entry).concat()).unwrap();
    let played = |host: &mut Host| {
        let mut counts = BTreeMap::new();
        (0..300).for_each(|_| *counts.entry(host.search("startpos", "depth 1").0).or_insert(0) += 1);
        counts
    };

    host.set("Book File", path.display());
    assert!(host.search("startpos", "depth 1").1.contains(" pv "), "the book is off by default");
    host.set("OwnBook", true);
    let counts = played(&mut host);
    assert!(counts.keys().eq(["a2a4", "h2h4"]) && counts["h2h4"] > counts["a2a4"], "{counts:?}");
    host.set("Best Book Move", true);
    assert!(played(&mut host).keys().eq(["h2h4"]));
    assert_eq!(host.search("startpos", "depth 1 searchmoves a2a4 e2e4").0, "a2a4");
    assert!(!host.until("go infinite\nstop", "bestmove").concat().contains("book"));

    host.set("UCI_AnalyseMode", true);
    assert!(host.search("startpos", "depth 1").1.contains(" score "));
    host.set("UCI_AnalyseMode", false);

    host.set("Book Depth", 4);
    assert!(
        host.search(&format!("fen {}", Position::default().fen().replace("0 1", "8 5")), "depth 1")
            .1
            .contains(" pv ")
    );
    assert!(host.set("Book File", folder.path().join("gone.bin").display()).contains("gone.bin"));
    assert!(host.search("startpos", "depth 1").1.contains(" pv "));
}

#[test]
#[ignore = "needs PLUMB_TEST_DATA"]
fn tablebases_are_used_at_the_root_and_inside_the_search() {
    let (tables, mut host) = (test_data("syzygy"), Host::new());
    assert!(host.set("SyzygyPath", "./no such/").contains("no such"));
    assert!(host.set("SyzygyPath", tables.display()).contains("35 WDL"));
    let mut look = |fen: &str| {
        let info = host.search(&format!("fen {fen}"), "depth 5").1;
        (field(&info, "cp").parse::<i32>().unwrap(), field(&info, "tbhits") != "0")
    };
    assert_eq!(look("8/8/8/3k4/8/8/8/KBN5 w"), (20_000, true));
    assert_eq!(look("8/8/8/3k4/8/8/8/KBN5 w - - 90 90"), (0, true), "too late for the fifty-move rule");
    assert_eq!(look("7k/8/8/8/8/7P/8/KB6 w"), (0, true), "the wrong bishop");
    assert_eq!(look("8/8/8/3k4/8/8/p7/KBN5 w"), (19_999, true), "one capture away");

    host.set("Full depth threads", 1);
    let (_, hurried_win) = host.search("fen k7/8/K7/8/8/Q7/8/2r5 w - - 96 80", "depth 3");
    assert!(hurried_win.contains(" mate 2 "), "the ranking must not hide a mate: {hurried_win}");
    let (_, loss) = host.search("fen 2k5/8/3K4/2r5/8/8/Q7/8 b", "depth 4");
    assert!(loss.contains(" cp -20000 "), "a move of lower rank puts off the mate: {loss}");

    host.set("SyzygyProbeLimit", 0);
    assert_eq!(field(&host.search("fen 8/8/8/3k4/8/8/8/KBN5 w", "depth 5").1, "tbhits"), "0");
}

#[test]
fn the_search_decides_where_a_book_move_could_draw() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    let (path, queen_up) = (folder.path().join("book.bin"), "6k1/5ppp/8/8/8/8/5PPP/3Q2K1 w - -");
    fs::write(&path, book_entry(&queen_up.parse().unwrap(), Square::G1, Square::H1, 1)).unwrap();
    host.set("Book File", path.display());
    host.set("OwnBook", true);
    for (position, expected) in [
        (format!("{queen_up} 0 1"), "g1h1"),
        (format!("{queen_up} 0 1 moves g1h1 g8h8 h1g1 h8g8"), "d1d8"),
        (format!("{queen_up} 98 60"), "d1d8"),
    ] {
        assert_eq!(host.search(&format!("fen {position}"), "depth 3").0, expected, "{position}");
    }
}

#[test]
fn a_wrong_tablebase_folder_is_told_again_in_each_game() {
    let mut host = Host::new();
    assert!(host.set("SyzygyPath", "absent").starts_with("info string no tablebases are in use"));
    let mut is_told = |commands: &str| host.until(commands, "bestmove")[0].contains("absent cannot be read");
    assert_eq!(["go depth 1", "go depth 1", "ucinewgame\ngo depth 1"].map(&mut is_told), [true, false, true]);
}
