use std::{collections::BTreeSet, time::Duration};

use plumb_board::{Move, Position, Variant, random::Random};
use plumb_engine::Control;
use plumb_formats::pgn::Reader;

use super::*;

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";

fn solve_with(position: &Position, moves: u8, change: impl Fn(&mut ProblemJob)) -> Solution {
    let (stop, time, notation) = (&Control::default(), Duration::MAX, Variant::Standard);
    let mut job = ProblemJob { position, notation, moves, time, megabytes: 1, most_listed: usize::MAX, stop };
    change(&mut job);
    job.run(|_, _| ()).unwrap()
}

fn solve(fen: &str, moves: u8) -> Solution {
    solve_with(&fen.parse().unwrap(), moves, |_| ())
}

/// Brute force: the definition of a mate, with no table and no ordering.
fn mates(position: &Position, mv: Move, moves: u8) -> bool {
    let after = position.play(mv);
    let loses = |defence: &Move| can_mate(&after.play(*defence), moves - 1);
    after.is_checkmate() || moves > 1 && after.legal_move_count() > 0 && after.legal_moves().iter().all(loses)
}

fn can_mate(position: &Position, moves: u8) -> bool {
    position.legal_moves().into_iter().any(|mv| mates(position, mv, moves))
}

type Lines = BTreeSet<String>;

/// Each line of the play after the attacker's move, by brute force.
fn expected_play(line: &str, after: &Position, left: u8, has_threats: bool, lines: &mut Lines) {
    let mut quickest = |line: String, position: &Position| {
        let Some(length) = (1..=left).find(|&moves| can_mate(position, moves)) else { return Vec::new() };
        let found = position.legal_moves().into_iter().filter(|&mv| mates(position, mv, length));
        let follow = |mv: Move| {
            let name = mv.uci(Variant::Standard);
            lines.insert(format!("{line} {name}"));
            expected_play(&format!("{line} {name}"), &position.play(mv), length - 1, true, lines);
            (name, length)
        };
        found.map(follow).collect()
    };
    let idle = after.pass().filter(|_| has_threats);
    let threats = idle.map_or(Vec::new(), |idle| quickest(format!("{line} --"), &idle));
    for defence in after.legal_moves() {
        let next = after.play(defence);
        let works =
            |(name, length): &(String, u8)| next.parse_move(name).is_ok_and(|mv| mates(&next, mv, *length));
        if !threats.iter().any(works) {
            quickest(format!("{line} {}", defence.uci(Variant::Standard)), &next);
        }
    }
}

fn expected_lines(position: &Position, moves: u8) -> Lines {
    let mut lines = Lines::new();
    for mv in position.legal_moves() {
        let (name, after) = (mv.uci(Variant::Standard), position.play(mv));
        let holding = || after.legal_moves().into_iter().filter(|&it| !can_mate(&after.play(it), moves - 1));
        let (line, length) = match (1..=moves).find(|&length| mates(position, mv, length)) {
            Some(length) => (format!("{name} #{length}"), length),
            None => match holding().take(2).collect::<Vec<_>>()[..] {
                [only] => (format!("{name} but {}", only.uci(Variant::Standard)), moves),
                _ => continue,
            },
        };
        expected_play(&line, &after, length - 1, true, &mut lines);
        lines.insert(line);
    }
    position.pass().inspect(|idle| expected_play("set", idle, moves - 1, false, &mut lines));
    lines
}

fn found_play(line: &str, threats: &[Attack], variations: &[Variation], lines: &mut Lines) {
    let defended =
        variations.iter().flat_map(|it| it.defences.iter().map(|name| (&name.uci[..], &it.answers[..])));
    for (defence, answers) in defended.chain([("--", threats)]) {
        for answer in answers {
            let line = format!("{line} {defence} {}", answer.name.uci);
            found_play(&line, &answer.threats, &answer.variations, lines);
            lines.insert(line);
        }
    }
}

fn found_lines(solution: &Solution) -> Lines {
    let mut lines = Lines::new();
    for Attack { name, mate, threats, variations, refutation, .. } in
        solution.solutions.iter().chain(&solution.tries)
    {
        let fate = refutation.as_ref().map_or(format!("#{mate}"), |only| format!("but {}", only.uci));
        found_play(&format!("{} {fate}", name.uci), threats, variations, &mut lines);
        lines.insert(format!("{} {fate}", name.uci));
    }
    found_play("set", &[], &solution.set_play, &mut lines);
    lines
}

/// A few men at random, more of them White's.
fn random_position(random: &mut Random) -> Option<Position> {
    let mut squares = ['1'; 64];
    let extras: String =
        (0..3).map(|_| *random.pick(&"RBNPPrbnpp".chars().collect::<Vec<_>>()).unwrap()).collect();
    for piece in format!("{extras}{}Kk", ["Q", "R", "QN"][random.below(3)]).chars() {
        // Mates are more common at the edge.
        squares[random.below(if piece == 'k' { 8 } else { 40 })] = piece;
    }
    let ranks: Vec<String> = squares.chunks(8).map(|rank| rank.iter().collect()).collect();
    let board =
        (2..=8).rev().fold(ranks.join("/"), |board, run| board.replace(&"1".repeat(run), &run.to_string()));
    format!("{board} w").parse().ok()
}

#[test]
fn every_line_of_random_two_and_three_movers_agrees_with_brute_force() {
    let mut random = Random::new(16);
    for (moves, count) in [(2, 300), (3, 25)] {
        let (mut verdicts, mut tries, mut duals) = (Vec::new(), 0, 0);
        while verdicts.len() < count {
            let Some(position) = random_position(&mut random) else { continue };
            let solution = solve_with(&position, moves, |_| ());
            assert_eq!(found_lines(&solution), expected_lines(&position, moves), "{position} in {moves}");
            let game = solution.to_game(&position, Variant::Standard).to_string();
            assert_eq!(Reader::new(game.as_bytes()).flatten().flatten().count(), 1, "{game}");
            verdicts.push(solution.verdict);
            (tries, duals) = (tries + solution.tries.len(), duals + solution.duals);
        }
        let kinds = [Soundness::Sound, Soundness::Cooked, Soundness::NoSolution];
        assert!(tries > 0 && duals > 0 && kinds.iter().all(|kind| verdicts.contains(kind)), "{verdicts:?}");
    }
}

#[test]
fn each_fault_has_its_verdict() {
    let ladder = "7k/8/8/8/8/8/1R6/R3K3 w";
    assert_eq!(solve(ladder, 2).keys, ["a1a7", "b2b7"]);
    for (fen, moves, summary) in [
        (ladder, 2, "Cooked: 2 keys."),
        (ladder, 1, "No solution in 1."),
        (MORPHY, 2, "Sound: one key, and no duals."),
        ("6k1/5ppp/8/8/8/8/r4PPP/6K1 b", 2, "Short solution: mate in 1."),
        ("7k/5Q2/8/8/8/8/8/K7 b", 2, "No solution in 2."),
    ] {
        assert_eq!(solve(fen, moves).summary(), summary, "{fen}");
    }
}

#[test]
fn a_solution_is_laid_out_as_problemists_do_and_as_pgn() {
    let solution = solve(MORPHY, 2);
    let key =
        "Solution\n  1.Ra6! zugzwang\n      1...bxa6 2.b7#\n      1...Bc7/Bd6/Be5/Bf4/Bg3/Bh2 2.Rxa7#\n";
    assert!(
        solution.to_string().starts_with("Set play\n") && solution.to_string().contains(key),
        "{solution}"
    );
    let game = solution.to_game(&MORPHY.parse().unwrap(), Variant::Standard).to_string().replace('\n', " ");
    assert!(game.contains("1. Ra6 $1 {Zugzwang}") && game.contains("1. -- {Set play}"), "{game}");
}

#[test]
fn an_answer_that_is_cut_short_says_so() {
    let ladder = "7k/8/8/8/8/8/1R6/R3K3 w".parse().unwrap();
    let late = solve_with(&ladder, 3, |job| job.time = Duration::ZERO);
    assert_eq!((late.verdict, late.keys_within, late.complete), (Soundness::Unknown, 1, false));
    assert!(late.summary().contains("Time ran out"));

    let (whole, brief) = (solve_with(&ladder, 3, |_| ()), solve_with(&ladder, 3, |job| job.most_listed = 10));
    assert!(whole.complete && brief.abridged && !brief.complete && brief.keys == whole.keys);
}
