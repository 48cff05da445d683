use crate::host::{Host, field};

const BACK_RANK: &str = "fen 6k1/5ppp/8/8/8/8/8/R3K3 w";

#[test]
fn a_finished_search_holds_its_move_until_it_is_wanted() {
    for (go, release) in [("infinite depth 3", "stop"), ("ponder depth 3 wtime 1000 btime 1000", "ponderhit")]
    {
        let mut host = Host::new();
        host.until(format!("position {BACK_RANK}\ngo {go}"), "info depth 3");
        assert_eq!(host.ask(""), "");
        assert_eq!(host.until(release, "bestmove"), ["bestmove a1a8"]);
    }
}

#[test]
fn no_time_limit_runs_while_pondering() {
    let mut host = Host::new();
    let thinking = host.until("go ponder wtime 0 btime 0", "info depth 9");
    assert!(thinking.iter().all(|line| line.starts_with("info")));
    host.until("ponderhit", "bestmove");
}

#[test]
fn input_is_answered_during_a_search_and_options_wait_for_its_end() {
    let mut host = Host::new();
    let replies = host.ask("go infinite\nsetoption name MultiPV value 2\nd");
    assert!(
        replies.contains("when this search ends")
            && replies.contains("Fen: rnbq")
            && !replies.contains("bestmove")
    );
    host.until("stop", "bestmove");
    assert_eq!(field(&host.search("startpos", "depth 2").1, "multipv"), "2");
}

#[test]
fn full_depth_threads_hold_in_either_order() {
    let nodes = |settings: &[(&str, u32)]| {
        let mut host = Host::new();
        let replies: String = settings.iter().map(|(name, value)| host.set(name, value)).collect();
        (
            replies.contains("far weaker"),
            field(&host.search("startpos", "depth 5").1, "nodes").parse::<u64>().unwrap(),
        )
    };
    let (selective, full) = (nodes(&[]), nodes(&[("Full depth threads", 5)]));
    assert!(!selective.0 && full.0 && full.1 > 4 * selective.1, "{selective:?} {full:?}");
    for order in [[("Threads", 2), ("Full depth threads", 2)], [("Full depth threads", 2), ("Threads", 2)]] {
        assert!(nodes(&order).1 > 4 * selective.1);
    }
}

#[test]
fn castling_is_written_as_the_variant_wants() {
    let mut host = Host::new();
    let position = "fen 4k3/8/8/8/8/8/8/4K2R w K";
    assert_eq!(host.search(position, "depth 2 searchmoves e1h1").0, "e1g1");
    host.set("UCI_Chess960", true);
    assert_eq!(host.search(position, "depth 2 searchmoves e1h1").0, "e1h1");
}

#[test]
fn perft_lists_each_move() {
    let lines = Host::new().until("go perft 3", "Nodes searched");
    assert!(lines.contains(&"e2e4: 600".to_owned()) && lines.len() == 22);
    assert_eq!(lines[21], "Nodes searched: 8902");
}

#[test]
fn a_score_of_100_is_an_even_chance_to_win() {
    let mut host = Host::new();
    host.set("UCI_ShowWDL", true);
    for evaluation in ["network", "classical"] {
        host.set("Evaluation", evaluation);
        host.set("MultiPV", 40);
        let lines = host.until("position startpos moves e2e4 f7f5 d2d4 h7h6\ngo depth 4", "bestmove");
        let wins_and_scores: Vec<[i32; 2]> = lines[..lines.len() - 1]
            .iter()
            .filter(|line| line.contains(" cp "))
            .map(|line| ["wdl", "cp"].map(|name| field(line, name).parse().unwrap()))
            .collect();
        assert!(wins_and_scores.iter().any(|&[_, score]| score > 100));
        assert!(wins_and_scores.iter().all(|&[wins, score]| score == 100 || (wins > 500) == (score > 100)));
    }
}

#[test]
fn a_weak_level_searches_little_whatever_the_clock_and_threads() {
    let mut host = Host::new();
    host.ask("setoption name Threads value 4\nsetoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 800");
    assert!(
        field(&host.search("startpos", "wtime 9999999 btime 9999999").1, "nodes").parse::<u64>().unwrap()
            < 2000
    );
}

#[test]
fn genfens_is_seeded_and_gives_six_fields() {
    let mut host = Host::new();
    let fens = host.ask("genfens 5 seed 7 book None more words");
    assert_eq!(fens, host.ask("genfens 5 seed 7 book None"));
    assert_ne!(fens, host.ask("genfens 5 seed 8 book None"));
    assert_eq!(
        fens.lines()
            .filter(|line| line.strip_prefix("info string genfens ").unwrap().split(' ').count() == 6)
            .count(),
        5
    );
}

#[test]
fn go_mate_reports_the_mate_whichever_thread_finds_it() {
    let position = "fen r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq";
    for settings in ["Threads value 4\nsetoption name MultiPV value 2", "Skill Level value 0"] {
        let mut host = Host::new();
        host.ask(format!("setoption name {settings}"));
        for _ in 0..8 {
            let lines = host.until(format!("ucinewgame\nposition {position}\ngo mate 3"), "bestmove");
            let last_best = lines.iter().rfind(|line| line.contains(" multipv 1 ")).unwrap();
            assert_eq!(field(last_best, "mate"), "3");
        }
    }
}

#[test]
fn a_search_ends_when_its_output_is_closed() {
    let (_, output) = std::io::pipe().unwrap();
    plumb_engine::uci::run_script(&["go infinite".to_owned(), "go infinite".to_owned()], output);

    let ((input, mut commands), (_, output)) = (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    std::io::Write::write_all(&mut commands, b"isready\n").unwrap();
    assert!(plumb_engine::uci::run(std::io::BufReader::new(input), output).is_ok());
}

#[test]
fn eval_is_whites_view_and_leaves_a_search_alone() {
    let mut host = Host::new();
    for turn in ["w", "b"] {
        let answer = host.ask(format!("position fen 3qk3/pppppppp/8/8/8/8/PPPPPPPP/4K3 {turn}\neval"));
        assert!(field(&answer, "evaluation").parse::<f64>().unwrap() < -2.0, "{answer}");
    }
    assert_eq!(host.ask("position fen 4k3/8/8/8/8/8/8/K3R3 b\neval"), "Final evaluation: none (in check)");
    let during = host.ask("go infinite\neval");
    assert!(during.contains("during a search") && !during.contains("bestmove"), "{during}");
}
