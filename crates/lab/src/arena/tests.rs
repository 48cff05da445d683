//! Whole matches between mock engines.

use std::{fs, thread};

use plumb_board::{Variant, random::Random};

use super::{
    fault::FaultCounts,
    mock::{flags, spec},
    openings::{Openings, random_opening},
    statistics::Verdict,
    *,
};

fn try_match(first: &str, second: &str, more: &[&str]) -> Result<Standings> {
    let (standings, outcome) =
        play(&flags(&[&[spec(first).as_str(), spec(second).as_str()], more].concat())?)?;
    outcome.map(|()| standings)
}

fn refusal(first: &str, more: &[&str]) -> String {
    format!("{:#}", try_match(first, "", more).err().expect("the match is refused"))
}

#[test]
fn each_fault_loses_the_game_and_is_charged_to_its_engine() {
    let none = FaultCounts::default();
    let check = |fault: &str, limits: &[&str], expected| {
        let standings = try_match("", &format!("Fault={fault}"), &[limits, &["--pairs=1"]].concat()).unwrap();
        assert_eq!(standings.faults, [none, expected], "{fault}");
        assert_eq!(standings.games, [0, 0, 2], "{fault}");
        assert!(standings.summary().ends_with("faults 0 first, 2 second"));
    };
    // The waits are long enough for a busy machine, so they run side by side.
    thread::scope(|scope| {
        scope.spawn(|| {
            check("late", &["--tc=0.001", "--time-margin=2"], FaultCounts { lost_clocks: 2, ..none })
        });
        scope.spawn(|| check("hang", &["--nodes=1", "--timeout=2"], FaultCounts { hangs: 2, ..none }));
        check("crash", &["--nodes=1"], FaultCounts { crashes: 2, ..none });
        check("illegal", &["--nodes=1"], FaultCounts { illegal_moves: 2, ..none });
    });
}

#[test]
fn identical_engines_share_every_pair_and_their_games_are_appended() {
    let folder = tempfile::tempdir().unwrap();
    let (book, pgn) = (folder.path().join("book.epd"), folder.path().join("games.pgn"));
    fs::write(&book, "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq -\n").unwrap();
    let more = ["--nodes=1", "--pairs=3", "--concurrency=2", "--pgn", pgn.to_str().unwrap()];
    for openings in [&["--no-adjudication"][..], &["--book", book.to_str().unwrap()]] {
        let standings = try_match("", "", &[&more, openings].concat()).unwrap();
        assert_eq!(standings.pairs.0, [0, 0, 3, 0, 0]);
        assert_eq!(standings.faults, [FaultCounts::default(); 2]);
    }
    let text = fs::read_to_string(&pgn).unwrap();
    assert_eq!(text.matches("[White \"Mock #2\"]").count(), 6);
    assert_eq!(text.matches("[Variant \"Chess960\"]").count(), 6);
    assert_eq!(text.matches("\n1. O-O").count(), 6);
}

#[test]
fn the_sequential_test_stops_a_one_sided_match() {
    let standings = try_match("Score=-900", "Score=900", &["--nodes=1", "--sprt", "-50,50"]).unwrap();
    assert_eq!(standings.verdict, Some((Verdict::H0, 11)));
    assert_eq!(standings.adjudicated, standings.games[0]);
}

#[test]
fn mistakes_are_named_before_any_game() {
    assert!(refusal("Hash=16", &[]).contains("no option 'Hash'"));
    assert!(refusal("Margin=101", &[]).contains("from 0 to 100"));
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.epd");
    for (text, cause) in [
        ("", "no positions"),
        ("4k3/7p/8/8/8/8/8/4K3 w - -\n4k3/8 w - -\n", "line 2"),
        ("k7/2Q5/8/8/8/8/8/4K3 b - -\n", "already over"),
    ] {
        fs::write(&book, text).unwrap();
        let message = refusal("", &["--book", book.to_str().unwrap()]);
        assert!(message.contains(cause) && message.contains("book.epd"), "{message}");
    }
}

#[test]
fn openings_follow_the_seed_and_are_never_over() {
    let load = |words: &[&str]| Openings::load(&flags(words).unwrap()).unwrap();
    assert_eq!(load(&[]).get(5), load(&[]).get(5));
    assert_ne!(load(&[]).get(5), load(&[]).get(6));
    assert_ne!(load(&[]).get(5), load(&["--seed=2"]).get(5));
    assert_eq!([load(&[]).variant, load(&["--chess960"]).variant], [Variant::Standard, Variant::Chess960]);

    let mates_abound = "k7/7R/1K6/8/8/8/8/6QR w - -".parse().unwrap();
    let mut random = Random::new(1);
    for _ in 0..100 {
        let game = random_opening(&mates_abound, 3, &mut random);
        assert_eq!((game.moves().len(), game.ending()), (3, None));
    }
}
