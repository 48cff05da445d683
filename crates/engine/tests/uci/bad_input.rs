use plumb_board::random::Random;

use crate::host::Host;

#[test]
fn each_fault_is_named() {
    let mut host = Host::new();
    for (command, cause) in [
        ("frobnicate", "unknown command 'frobnicate'"),
        ("setoption Hash 1", "setoption name NAME"),
        ("setoption name Nope value 1", "no option 'Nope'"),
        ("setoption name threads value 0", "Threads must be a whole number from 1 to 1024, not '0'"),
        ("setoption name Hash value -1", "not '-1'"),
        ("setoption name Hash value 33554432", "keeping the table of 16 MB"),
        ("setoption name Ponder value maybe", "true or false"),
        ("setoption name Evaluation value oracle", "network or classical"),
        ("go perft deep", "'deep'"),
        ("genfens 1 seed 1 book /no/such.epd", "such.epd"),
        ("position", "'startpos' or 'fen FEN'"),
        ("position startpos e2e4", "not 'startpos e2e4'"),
        ("position fen 8/8/8/8/8/8/8/K7 w", "Black has no king"),
        ("position startpos moves e2e4 e2e4", "illegal move e2e4"),
    ] {
        let reply = host.ask(command);
        assert!(reply.starts_with("info string") && reply.contains(cause), "{command}: {reply}");
    }
    assert_eq!(host.until("go depth 1", "bestmove").pop().unwrap(), "bestmove 0000");
    assert_ne!(host.search("startpos", "depth 1").0, "0000");
}

#[test]
fn a_garbled_go_still_gets_a_move() {
    let mut host = Host::new();
    for limits in
        ["depth x", "nodes", "wtime 1e999", "btime 1000", "soon", "depth 2 searchmoves e2e5", "depth 1 2"]
    {
        let lines = host.until(format!("go {limits}"), "bestmove");
        assert!(
            lines[0].starts_with("info string") && !lines[lines.len() - 1].contains("0000"),
            "{limits}: {lines:?}"
        );
    }
}

#[test]
fn quoted_text_cannot_forge_a_line() {
    let reply = Host::new().ask(b"setoption name x\rbestmove \xff value 1");
    assert_eq!(reply, "info string there is no option 'x bestmove \u{fffd}'");
}

#[test]
fn an_endless_line_is_dropped_along_with_the_position() {
    let mut host = Host::new();
    assert!(host.ask(vec![b'x'; 5 << 20]).contains("was ignored"));
    assert_eq!(host.until("go depth 1", "bestmove").pop().unwrap(), "bestmove 0000");
}

#[test]
fn random_commands_never_end_the_engine() {
    let starts = [
        "go",
        "go",
        "position",
        "position startpos moves",
        "setoption name MultiPV value",
        "stop",
        "ponderhit",
        "d",
    ];
    let words = "depth nodes mate movetime wtime winc movestogo ponder infinite searchmoves fen moves e2e4 0000 0 1 -1 nan \
                 4294967295 18446744073709551615 1e18 é 7k/5Q2/6K1/8/8/8/8/8 b";
    let (words, mut random, mut host): (Vec<_>, _, _) =
        (words.split(' ').collect(), Random::new(1), Host::new());
    for _ in 0..1500 {
        let mut command = random.pick(&starts).unwrap().to_string();
        (0..random.below(5)).for_each(|_| command += &format!(" {}", random.pick(&words).unwrap()));
        let replies = host.ask(format!("{command}\nstop"));
        assert_eq!(replies.contains("bestmove"), command.starts_with("go"), "{command}: {replies}");
    }
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    let mut host = Host::new();
    assert_eq!(host.until("joho isready", "readyok"), ["readyok"]);
    assert!(host.ask("joho joho position startpos moves e2e4\nd").contains(" b KQkq "));
    assert_eq!(host.ask("joho hoho"), "info string unknown command 'joho'; try 'help'");
    assert_eq!(host.ask("# go on"), "");
}
