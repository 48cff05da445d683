//! What a search promises, checked against the rules alone.

mod minimax;

use std::sync::Mutex;

use minimax::{is_mated_within, lopsided_positions, mates_within};
use plumb_board::{Game, Position, random::Random};
use plumb_eval::EvalKind;
use plumb_search::{
    Bound, Control, Limits, Line, Progress, Report, Request, Score, Searcher, Skill, Tablebase, TablebaseWdl,
};

fn searcher(threads: usize, full_depth: usize) -> Searcher {
    let mut searcher = Searcher::new(EvalKind::default());
    searcher.resize_hash(1).unwrap();
    searcher.set_threads(threads, full_depth);
    searcher
}

fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn search(searcher: &mut Searcher, game: &Game, limits: Limits) -> Report {
    searcher.search(&Request::new(game, limits), &Control::default(), None)
}

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap())
}

fn assert_mate_is_real(position: &Position, line: &Line) {
    let Some(plies) = line.score.plies_to_mate() else { return };
    let mut game = Game::new(position.clone());
    line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
    assert!(game.position().is_checkmate() && line.moves.len() == plies as usize, "{position}: {line:?}");
    assert_eq!(line.bound, Bound::Exact);
    match line.score.moves_to_mate().unwrap() {
        moves @ 1..=3 => assert!(mates_within(position, moves), "{position}: {line:?}"),
        moves @ -2..=-1 => assert!(is_mated_within(position, -moves), "{position}: {line:?}"),
        _ => {}
    }
}

#[test]
fn full_depth_finds_every_mate_even_after_a_selective_search() {
    let (mut searcher, mut found) = (searcher(1, 0), 0);
    for (number, position) in lopsided_positions(1).take(400).enumerate() {
        let Some(moves) = (1..=3).find(|&moves| mates_within(&position, moves)) else { continue };
        let game = Game::new(position);
        searcher.set_threads(1, 0);
        search(&mut searcher, &game, to_depth(6));
        searcher.set_threads(1 + number % 2, 2);
        let report = search(&mut searcher, &game, to_depth(2 * moves as u32 - 1));
        assert_eq!(report.lines[0].score.moves_to_mate(), Some(moves), "{}", game.position());
        found += 1;
    }
    assert!(found >= 15, "only {found} positions had a mate");
}

#[test]
fn no_mate_is_claimed_that_is_not_there_however_early_the_search_stops() {
    let (mut searcher, mut random, mut claims) = (searcher(1, 0), Random::new(2), 0);
    for (number, position) in lopsided_positions(3).take(400).enumerate() {
        let (game, lines) = (Game::new(position), Mutex::new(Vec::new()));
        let mut request =
            Request::new(&game, Limits { nodes: Some(random.below(12_000) as u64), ..Limits::default() });
        if number % 4 == 0 {
            request.skill = Skill { eval_noise: 300, missed_per_mille: 400, seed: 1 };
        }
        let observer = |progress| {
            if let Progress::Lines { report, .. } = progress {
                lines.lock().unwrap().extend(report.lines);
            }
        };
        searcher.search(&request, &Control::default(), Some(&observer));
        let mut lines = lines.into_inner().unwrap();
        lines.dedup_by(|one, other| (&one.moves, one.score) == (&other.moves, other.score));
        lines.iter().for_each(|line| assert_mate_is_real(game.position(), line));
        claims += lines.iter().filter(|line| line.score.is_decided()).count();
    }
    assert!(claims >= 50, "only {claims} mates were claimed");
}

#[test]
fn a_mate_limit_ends_the_search_with_or_without_a_mate() {
    let within = |moves| Limits { mate: Some(moves), ..Limits::default() };
    let rooks = game("8/7k/8/8/8/8/1R6/R3K3 w");
    assert!(
        !mates_within(rooks.position(), 2) && mates_within(&"7k/8/8/8/8/8/1R6/R3K3 w".parse().unwrap(), 2)
    );
    assert!(
        search(&mut searcher(1, 0), &rooks, within(2)).lines[0]
            .score
            .moves_to_mate()
            .is_none_or(|moves| moves > 2)
    );
    assert_eq!(
        search(&mut searcher(1, 0), &game("7k/8/8/8/8/8/1R6/R3K3 w"), within(2)).lines[0]
            .score
            .moves_to_mate(),
        Some(2)
    );
}

#[test]
fn the_null_move_does_not_hide_a_zugzwang() {
    let report = search(
        &mut searcher(1, 0),
        &game("kbK5/pp6/1P6/8/8/8/8/R7 w"),
        Limits { nodes: Some(300_000), ..Limits::default() },
    );
    assert_eq!(report.lines[0].score.moves_to_mate(), Some(2));
}

#[test]
fn draws_by_rule_score_nothing() {
    for (fen, reason) in [
        ("7k/8/8/8/8/8/R7/K7 w - - 97 90", "fifty moves"),
        ("7k/8/8/8/8/8/B7/K7 w", "insufficient material"),
        ("6k1/6p1/8/8/8/rr6/q7/4Q2K w", "perpetual check"),
    ] {
        assert_eq!(
            search(&mut searcher(1, 0), &game(fen), to_depth(12)).lines[0].score,
            Score::DRAW,
            "{reason}"
        );
    }
}

#[test]
fn a_search_is_repeatable_and_keeps_its_node_limit() {
    let (mut searcher, limits) = (searcher(1, 0), Limits { nodes: Some(20_000), ..Limits::default() });
    let first = search(&mut searcher, &Game::default(), limits);
    searcher.clear();
    assert_eq!(search(&mut searcher, &Game::default(), limits).lines, first.lines);
    assert_eq!(first.nodes, 20_000);
}

#[test]
fn several_lines_are_distinct_and_ordered() {
    let game = Game::default();
    let report = searcher(2, 1).search(
        &Request { lines: 30, ..Request::new(&game, to_depth(5)) },
        &Control::default(),
        None,
    );
    let first_moves: std::collections::HashSet<_> = report.lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!((report.lines.len(), first_moves.len()), (20, 20));
    assert!(report.lines.is_sorted_by(|better, worse| better.score >= worse.score));
}

#[test]
fn a_lone_king_is_mated() {
    for fen in ["8/8/8/3k4/8/8/8/KQ6 w", "8/8/8/3k4/8/8/8/KR6 w", "8/8/8/3k4/8/8/8/KBB5 w"] {
        let (mut searcher, mut game) = (searcher(1, 0), game(fen));
        while game.ending().is_none() {
            let report = search(&mut searcher, &game, Limits { nodes: Some(15_000), ..Limits::default() });
            game.play(report.lines[0].moves[0]).unwrap();
        }
        assert!(game.position().is_checkmate(), "{fen} ended in {}", game.position());
    }
}

#[test]
fn tablebases_overrule_the_evaluation() {
    struct WhiteAlwaysLoses;
    impl Tablebase for WhiteAlwaysLoses {
        fn probe(&self, position: &Position, _: i32) -> Option<TablebaseWdl> {
            (position.occupied().len() <= 3)
                .then_some([TablebaseWdl::Loss, TablebaseWdl::Win][position.turn()])
        }
    }
    let game = game("7k/8/8/8/8/8/r7/KQ6 w");
    let request = Request { tablebase: Some(&WhiteAlwaysLoses), ..Request::new(&game, to_depth(4)) };
    let report = searcher(1, 0).search(&request, &Control::default(), None);
    assert!(report.lines[0].score.is_loss() && report.tablebase_hits > 0, "{report:?}");
}
