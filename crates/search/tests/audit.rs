//! Full-depth threads beside selective ones, and the prover under a game's rules.

mod minimax;

use std::sync::{
    Mutex,
    atomic::{AtomicBool, Ordering},
};

use minimax::{lopsided_positions, mates_within};
use plumb_board::{Game, Position};
use plumb_eval::EvalKind;
use plumb_search::{Control, Find, FindKind, Limits, Line, Progress, Report, Request, Searcher, Skill};

/// With it the selective search sees only the first move that it tries in each position.
const BLIND: Skill = Skill { eval_noise: 0, missed_per_mille: 1000, seed: 1 };
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";

fn searcher(threads: usize, full_depth: usize) -> Searcher {
    let mut searcher = Searcher::new(EvalKind::default());
    searcher.resize_hash(1).unwrap();
    searcher.set_threads(threads, full_depth);
    searcher
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
    game
}

/// Searches until a report satisfies `is_done`. The node limit is only a net for a broken engine.
fn search_until(
    threads: usize,
    mut request: Request,
    is_done: impl Fn(&Report) -> bool + Sync,
) -> (Report, Vec<Find>) {
    let (control, finds) = (Control::default(), Mutex::new(Vec::new()));
    let observer = |progress| match progress {
        Progress::Lines { report, .. } if is_done(&report) => control.stop(),
        Progress::Find(find) => finds.lock().unwrap().push(find),
        _ => {}
    };
    request.limits.nodes = Some(100_000_000);
    let report = searcher(threads, threads - 1).search(&request, &control, Some(&observer));
    assert!(is_done(&report), "{report:?}");
    (report, finds.into_inner().unwrap())
}

/// Plays the line, in which nothing may end the game but the mate at its end.
fn assert_runs_to_mate(game: &Game, line: &Line) {
    let mut game = game.clone();
    for &mv in &line.moves {
        assert_eq!(game.ending(), None, "{line:?}");
        game.play(mv).unwrap();
    }
    assert!(game.position().is_checkmate(), "{line:?}");
    assert_eq!(line.score.plies_to_mate(), Some(line.moves.len() as i32));
}

fn mate_within(game: &Game, moves: u32, among: impl Fn(&str) -> bool) -> Option<i32> {
    let mut request = Request::new(game, Limits { mate: Some(moves), ..Limits::default() });
    request.root_moves.retain(|root_move| among(&root_move.mv.to_string()));
    request.skill = BLIND;
    let line = searcher(1, 0).search(&request, &Control::default(), None).lines.remove(0);
    assert!(among(&line.moves[0].to_string()));
    line.score
        .moves_to_mate()
        .inspect(|_| assert_runs_to_mate(game, &line))
        .filter(|&found| (1..=moves as i32).contains(&found))
}

#[test]
fn a_search_for_a_mate_agrees_with_minimax() {
    let mut outcomes = [0, 0];
    for position in lopsided_positions(7).take(150) {
        let exists = mates_within(&position, 3);
        assert_eq!(mate_within(&Game::new(position.clone()), 3, |_| true).is_some(), exists, "{position}");
        outcomes[usize::from(exists)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count >= 5), "{outcomes:?}");
}

#[test]
fn a_mate_keeps_to_the_allowed_moves_the_history_and_the_fifty_move_rule() {
    assert_eq!(mate_within(&game(MORPHY, ""), 2, |_| true), Some(2));
    assert_eq!(mate_within(&game(MORPHY, ""), 2, |mv| mv != "a1a6"), None);

    // The only mates in two start with a rook on the seventh rank or the g-file.
    let rooks = "7k/8/8/8/8/8/1R6/R3K3 w - - ";
    assert_eq!(mate_within(&game(&format!("{rooks}97 80"), ""), 2, |_| true), Some(2));
    assert_eq!(mate_within(&game(&format!("{rooks}98 80"), ""), 2, |_| true), None);
    let twice_seen = game("7k/1R6/8/8/8/8/8/R3K3 b", "h8g8 b7b2 g8h8 b2b7 h8g8 b7b3 g8h8");
    assert_eq!(mate_within(&twice_seen, 2, |mv| mv == "a1a7"), Some(2));
    assert_eq!(mate_within(&twice_seen, 2, |mv| mv == "b3b7"), None);
}

#[test]
fn a_long_mate_is_found_for_each_line_and_comes_whole() {
    let game = game("8/8/8/8/8/2k5/8/K5Q1 w", "");
    let request = Request { lines: 2, ..Request::new(&game, Limits::default()) };
    let (report, finds) =
        search_until(3, request, |report| report.lines.iter().all(|line| line.score.is_win()));
    assert!(report.lines.len() == 2 && report.lines[0].moves[0] != report.lines[1].moves[0]);
    report.lines.iter().for_each(|line| assert_runs_to_mate(&game, line));
    finds
        .iter()
        .filter(|find| find.kind == FindKind::Mate)
        .for_each(|find| assert_runs_to_mate(&game, &find.line));
}

#[test]
fn the_verified_depth_is_reported_and_hides_no_mate() {
    let positions: Vec<Position> =
        lopsided_positions(9).filter(|position| mates_within(position, 2)).take(3).collect();
    for game in positions.into_iter().map(Game::new).chain([Game::default()]) {
        let request = Request::new(&game, Limits::default());
        let (report, _) =
            search_until(2, request, |report| report.verified_depth >= 3 || report.trend.len() > 100);
        let has_the_mate = report.lines[0].score.moves_to_mate().is_some_and(|moves| moves <= 2);
        assert_eq!(has_the_mate, game != Game::default());
    }
}

#[test]
fn a_fortress_is_suspected_with_the_wrong_bishop_alone() {
    let is_ever_suspected = |fen: &String| {
        let (game, suspected) = (game(fen, ""), AtomicBool::new(false));
        let control = Control::default();
        let observer = |progress| {
            let Progress::Lines { report, .. } = progress else { return };
            suspected.fetch_or(report.suspects_fortress, Ordering::Relaxed);
            if report.suspects_fortress || report.lines[0].score.moves_to_mate().is_some() {
                control.stop();
            }
        };
        let limits = Limits { depth: Some(28), nodes: Some(1_000_000), ..Limits::default() };
        searcher(1, 0).search(&Request::new(&game, limits), &control, Some(&observer));
        suspected.into_inner()
    };
    let warnings = |bishop| {
        let placements = ["P7/3K4", "8/P2K4", "P2K4/8"];
        let fens = placements.map(|men| ["w", "b"].map(|turn| format!("k7/8/8/{men}/{bishop}/8/8 {turn}")));
        fens.as_flattened().iter().filter(|fen| is_ever_suspected(fen)).count()
    };
    // When one position's score settles depends on the net, so the promise is half of them.
    let (wrong, right) = (warnings("4B3"), warnings("3B4"));
    assert!(wrong >= 3 && right == 0, "of six each, {wrong} draws and {right} wins");
}
