//! Full-depth threads beside selective ones, and the prover under a game's rules.

mod minimax;

use std::{
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    thread,
    time::Duration,
};

use minimax::{lopsided_positions, mates_within};
use plumb_board::{Game, Position};
use plumb_eval::EvalKind;
use plumb_search::{
    Control, Find, FindKind, Fortress, Limits, Line, Progress, Report, Request, Searcher, Skill, Tablebase,
    TablebaseWdl,
};

/// With it the selective search sees only the first move that it tries in each position.
const BLIND: Skill = Skill { eval_noise: 0, missed_per_mille: 1000, seed: 1 };
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";
/// Two pawns down, White has nothing but the breakthrough.
const SACRIFICE: (&str, &str) = ("6k1/ppp3pp/8/PPP5/8/8/8/7K w", "b5b6");
const LONG_MATE: &str = "1N4B1/pR6/5k2/8/4r3/3pK2n/R7/8 w";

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
fn search_until(threads: usize, mut request: Request, is_done: impl Fn(&Report) -> bool + Sync) -> Report {
    let control = Control::default();
    let observer = |progress| {
        if matches!(progress, Progress::Lines { report, .. } if is_done(&report)) {
            control.stop();
        }
    };
    request.limits.nodes = Some(100_000_000);
    let report = searcher(threads, threads - 1).search(&request, &control, Some(&observer));
    assert!(is_done(&report), "{report:?}");
    report
}

/// Knows no position, but its probes measure a search's work on a machine of any speed.
struct Odometer {
    probes: AtomicU64,
    /// Other threads wait at their first probe until this one has made its first choice, or they might sway it.
    selective: thread::ThreadId,
    first_choice: OnceLock<String>,
}

impl Tablebase for Odometer {
    fn probe(&self, _: &Position, depth: i32) -> Option<TablebaseWdl> {
        if thread::current().id() != self.selective {
            self.first_choice.wait();
        }
        self.probes.fetch_add((depth > 0).into(), Ordering::Relaxed);
        None
    }
}

/// What one search of each kind made of a position.
struct Audited {
    first_choice: String,
    best: Line,
    finds: Vec<Find>,
}

/// Holds the selective thread at `depth` until the auditor has made so many `probes`, and then lets it go
/// on to `last_depth`, or stops it. The classical evaluation keeps the outcome from depending on the net.
fn audit(game: &Game, depth: usize, probes: u64, last_depth: Option<u32>) -> Audited {
    let (control, finds, selective) = (Control::default(), Mutex::new(Vec::new()), thread::current().id());
    let odometer = Odometer { probes: AtomicU64::new(0), selective, first_choice: OnceLock::new() };
    let observer = |progress| match progress {
        Progress::Lines { report, .. }
            if report.trend.len() == depth && odometer.first_choice.get().is_none() =>
        {
            odometer.first_choice.set(report.lines[0].moves[0].to_string()).unwrap();
            let enough = odometer.probes.load(Ordering::Relaxed) + probes;
            for _ in (0..60_000).take_while(|_| odometer.probes.load(Ordering::Relaxed) < enough) {
                thread::sleep(Duration::from_millis(1));
            }
            if last_depth.is_none() {
                control.stop();
            }
        }
        Progress::Find(find) => finds.lock().unwrap().push(find),
        _ => {}
    };
    let limits = Limits { depth: last_depth, ..Limits::default() };
    let request = Request { tablebase: Some(&odometer), ..Request::new(game, limits) };
    let mut searcher = searcher(2, 1);
    searcher.set_evaluation(EvalKind::Classical);
    let best = searcher.search(&request, &control, Some(&observer)).lines.remove(0);
    Audited {
        first_choice: odometer.first_choice.into_inner().unwrap(),
        best,
        finds: finds.into_inner().unwrap(),
    }
}

impl Audited {
    fn find(&self, kind: FindKind) -> &Line {
        let last = self.finds.iter().rfind(|find| find.kind == kind);
        &last.unwrap_or_else(|| panic!("no {kind:?} among {:?}", self.finds)).line
    }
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
    let report = search_until(3, request, |report| report.lines.iter().all(|line| line.score.is_win()));
    assert!(report.lines.len() == 2 && report.lines[0].moves[0] != report.lines[1].moves[0]);
    report.lines.iter().for_each(|line| assert_runs_to_mate(&game, line));
}

#[test]
fn an_auditor_finds_a_mate() {
    let game = game(MORPHY, "");
    let audited = audit(&game, 1, 3_000, None);
    assert_runs_to_mate(&game, audited.find(FindKind::Mate));
    assert_ne!(audited.first_choice, "a1a6");
    assert_eq!(audited.best.score.moves_to_mate(), Some(2));
}

#[test]
fn an_auditor_finds_that_the_intended_move_is_mated() {
    let game = game("3r2k1/5ppp/8/8/q7/8/5PPP/R5K1 w", "");
    let audited = audit(&game, 1, 10_000, Some(2));
    assert_runs_to_mate(&game, audited.find(FindKind::MateAgainst));
    assert_eq!(audited.first_choice, "a1a4");
    assert_ne!(audited.best.moves[0].to_string(), "a1a4");
}

#[test]
fn an_auditor_finds_a_sacrifice_and_the_search_plays_it() {
    let game = game(SACRIFICE.0, "");
    for last_depth in [None, Some(13)] {
        let audited = audit(&game, 8, 20_000, last_depth);
        assert_ne!(audited.first_choice, SACRIFICE.1);
        assert_eq!(audited.best.moves[0].to_string(), SACRIFICE.1);
        assert_eq!(audited.find(FindKind::BetterMove).moves[0].to_string(), SACRIFICE.1);
    }
}

#[test]
fn no_move_is_called_better_than_a_mate_in_one() {
    let game = game("6k1/5ppp/8/8/8/8/r4PPP/6K1 b", "");
    for _ in 0..20 {
        let observer = |progress| {
            assert!(
                !matches!(progress, Progress::Find(Find { kind: FindKind::BetterMove, .. })),
                "{progress:?}"
            );
        };
        let request = Request::new(&game, Limits { depth: Some(30), ..Limits::default() });
        let report = searcher(2, 1).search(&request, &Control::default(), Some(&observer));
        assert_eq!(report.lines[0].score.moves_to_mate(), Some(1));
    }
}

#[test]
fn one_thread_finds_a_long_mate_repeatably_and_keeps_to_it_with_no_time_left() {
    let (mut game, mut searcher) = (game(LONG_MATE, ""), searcher(1, 0));
    searcher.set_evaluation(EvalKind::Classical);
    let think = |searcher: &mut Searcher, game: &Game, limits: Limits| {
        searcher.search(&Request::new(game, limits), &Control::default(), None).lines.remove(0)
    };
    let nodes = |nodes| Limits { nodes: Some(nodes), ..Limits::default() };
    // With a soft limit the prover gets no turn.
    assert!(
        !think(&mut searcher, &game, Limits { soft_nodes: Some(60_000), ..nodes(60_000) }).score.is_win()
    );
    let [first, mut line] = [(); 2].map(|()| {
        searcher.clear();
        think(&mut searcher, &game, nodes(60_000))
    });
    assert_eq!(first, line);
    while line.moves.len() > 1 {
        assert_runs_to_mate(&game, &line);
        line.moves[..2].iter().for_each(|&mv| game.play(mv).unwrap());
        let next = think(&mut searcher, &game, Limits { depth: Some(1), ..Limits::default() });
        assert!(next.score > line.score, "{line:?}, and then {next:?}");
        line = next;
    }
    assert_runs_to_mate(&game, &line);
}

#[test]
fn a_search_for_a_mate_shows_one_against_us_and_one_for_each_line() {
    let mates = |fen: &str, lines: usize| -> Vec<Option<i32>> {
        let game = game(fen, "");
        let request = Request { lines, ..Request::new(&game, Limits { mate: Some(2), ..Limits::default() }) };
        let report = searcher(1, 0).search(&request, &Control::default(), None);
        report.lines.iter().map(|line| line.score.moves_to_mate().filter(|moves| moves.abs() <= 2)).collect()
    };
    assert_eq!(mates("7k/1R6/8/8/8/8/8/R3K3 b", 1), [Some(-1)]);
    assert_eq!(mates("6k1/8/8/8/8/8/1R6/R3K3 b", 1), [None]);
    assert_eq!(mates("7k/8/8/8/8/8/1R6/R3K3 w", 3), [Some(2), Some(2), None]);
}

#[test]
fn the_verified_depth_is_reported_and_hides_no_mate() {
    let positions: Vec<Position> =
        lopsided_positions(9).filter(|position| mates_within(position, 2)).take(3).collect();
    for game in positions.into_iter().map(Game::new).chain([Game::default()]) {
        let request = Request::new(&game, Limits::default());
        let report =
            search_until(2, request, |report| report.verified_depth >= 3 || report.trend.len() > 100);
        let has_the_mate = report.lines[0].score.moves_to_mate().is_some_and(|moves| moves <= 2);
        assert_eq!(has_the_mate, game != Game::default());
    }
}

#[test]
fn a_fortress_holds_whoever_is_to_move_and_a_win_is_never_taken_for_one() {
    // The strongest verdict on the way to a mate or to depth 30.
    let verdict = |fen: &str| {
        let (game, control, verdict) = (game(fen, ""), Control::default(), Mutex::new(Fortress::Unsuspected));
        let observer = |progress| {
            let Progress::Lines { report, .. } = progress else { return };
            if report.fortress != Fortress::Unsuspected {
                *verdict.lock().unwrap() = report.fortress;
            }
            if report.fortress == Fortress::Holds || report.lines[0].score.is_decided() {
                control.stop();
            }
        };
        let limits = Limits { depth: Some(30), nodes: Some(3_000_000), ..Limits::default() };
        let mut searcher = searcher(1, 0);
        searcher.set_evaluation(EvalKind::Classical);
        searcher.search(&Request::new(&game, limits), &control, Some(&observer));
        verdict.into_inner().unwrap()
    };
    for turn in ["w", "b"] {
        for piece in ["R", "B", "N"] {
            let fen = format!("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/{piece}3K3 {turn}");
            assert_eq!(verdict(&fen), Fortress::Holds, "{fen}");
        }
        for placement in ["P7/3K4", "8/P2K4", "P2K4/8"] {
            let fen = format!("k7/8/8/{placement}/3B4/8/8 {turn}");
            assert_eq!(verdict(&fen), Fortress::Unsuspected, "{fen}");
        }
    }
}

#[test]
fn a_lead_is_not_thrown_into_a_desperado_stalemate() {
    let game = game("1k6/4r3/2Q5/1PP5/1K6/8/8/1r6 w", "");
    let mut request = Request::new(&game, Limits { nodes: Some(300_000), ..Limits::default() });
    request.root_moves.retain(|root_move| root_move.mv.to_string() == "b4a5");
    assert_eq!(searcher(1, 0).search(&request, &Control::default(), None).lines[0].score.0, 0);
}
