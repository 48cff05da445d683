use std::{
    fs,
    io::{self, Read},
};

use plumb_board::{Color, Position, Variant, random::Random};

use super::*;

fn read(input: impl Read) -> Vec<Result<Game, BadGame>> {
    Reader::new(input).map(Result::unwrap).collect()
}

fn assert_round_trip(game: &Game) {
    let text = game.to_string();
    assert!(read(text.as_bytes()) == [Ok(game.clone())], "{text}");
}

/// Each game of a text on one line as it is written back, or its error.
fn rewrite(text: &str) -> Vec<String> {
    let one_line = |game: Game| {
        assert_round_trip(&game);
        game.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    read(text.as_bytes()).into_iter().map(|game| game.map_or_else(|bad| bad.to_string(), one_line)).collect()
}

#[test]
fn an_annotated_game_is_written_back_as_it_stood() {
    let text = "My games with 1. e4\n% exported\n\n[White \"A \\\"B\\\" \\\\\"]\n[Event \"?\"]\n\n\
        {one} {two} 1. e4 $1 $14 {a\n  b} {} ({or} 1. d4 d5 (1... -- 2. c4) {both}) {after} (1. c4) 1... e5\n\
        {a ｝ b} 2. Nf3 1-0 {resigned}\nThe end\n\n";
    assert_eq!(read(text.as_bytes())[0].as_ref().unwrap().to_string(), text);
}

#[test]
fn loose_spellings_are_understood() {
    for (text, expected) in [
        ("1.e4 e5 2.♘f3!? ♞c6?? 3 Bb5+- a6 ± ½–½", "1. e4 e5 2. Nf3 $5 Nc6 $4 3. Bb5 $18 a6 $16 1/2-1/2"),
        ("e2e4 a7a6 e4e5 d7d5 e5d6", "1. e4 a6 2. e5 d5 3. exd6 *"),
        ("1. e4, a6 2. e5 2. ... d5 3. exd6 e.p. 3… Z0 1 - 0", "1. e4 a6 2. e5 d5 3. exd6 -- 1-0"),
        ("{intro}\n1. e4 ; king's pawn\n%note\ne5 2. 0:1", "{intro} 1. e4 {king's pawn} {%note} 1... e5 0-1"),
        ("1. e4 (1. d4 1-0) ({just words}) e5*", "1. e4 (1. d4 {1-0}) {just words} 1... e5 *"),
        ("[Result \"0-1\"] 1. f3 e5 2. g4 Qh4 #", "[Result \"0-1\"] 1. f3 e5 2. g4 Qh4# 0-1"),
        (
            "[A \"x \"y\" z\"]\n\n[B \"C:\\d\\\"]\n[C “q”]\n[D 1]",
            r#"[A "x \"y\" z"] [B "C:\\d\\"] [C "q"] [D "1"] *"#,
        ),
        ("[A \"1\"]\n1. e4 {see\n[B \"2\"]\n} *", "[A \"1\"] 1. e4 {see [B \"2\"]} *"),
        (
            "[fen \"8/P5k1/8/8/8/8/p7/4K2R b K\"] 30... Kg6 0-0 a1Q a8(N)",
            "[fen \"8/P5k1/8/8/8/8/p7/4K2R b K\"] 1... Kg6 2. O-O a1=Q 3. a8=N *",
        ),
    ] {
        assert_eq!(rewrite(text), [expected]);
    }
}

/// The moves and result of a text's one game as they are written back, and all that was said about it.
fn moves_and_doubts(text: &str) -> (String, String) {
    let [game] = &read(text.as_bytes())[..] else { panic!("{text} is not one game") };
    let mut game = game.clone().unwrap_or_else(|bad| {
        let mut salvaged = *bad.salvaged.unwrap_or_else(|| panic!("{text}: {}", bad.cause));
        salvaged.warnings.push(format!("error: {}", bad.cause));
        salvaged
    });
    assert_round_trip(&game);
    game.tags.clear();
    (game.to_string().split_whitespace().collect::<Vec<_>>().join(" "), game.warnings.join("; "))
}

/// An empty `doubt` means that there is none.
fn assert_reads(cases: &[(&str, &str, &str)]) {
    let differs = |&(text, expected, doubt): &(&str, &str, &str)| {
        let (moves, doubts) = moves_and_doubts(&text.replace('@', ITALIAN));
        let is_right = moves.trim_end() == expected.replace('@', ITALIAN)
            && doubts.contains(doubt)
            && doubts.is_empty() == doubt.is_empty();
        (!is_right).then(|| format!("{text}\n  gives {moves}\n  and says {doubts}\n"))
    };
    let wrong: String = cases.iter().filter_map(differs).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

const ITALIAN: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";

#[test]
fn a_game_with_every_piece_is_read_in_each_language() {
    let english = "1. e4 d5 2. exd5 c6 3. dxc6 Qd7 4. cxb7 Kd8 5. bxa8=Q Nf6 6. Bc4 Rg8 7. Ne2 *";
    for letters in [
        "K D T L S",
        "K D T L P",
        "R D T F C",
        "R D T A C",
        "R D T B C",
        "R D T N C",
        "K H W G S",
        "K D V S J",
        "K V B F H",
        "K D T L R",
        "Ş V K F A",
        "Кр Ф Л С К",
        "Kp Ф Л C K",
        "Кр Ф Т С К",
        "Ρ Β Π Α Ι",
    ] {
        let letters: Vec<&str> = letters.split(' ').collect();
        let translate =
            |letter: char| "KQRBN".find(letter).map_or(letter.to_string(), |at| letters[at].into());
        let text: String = english.chars().map(translate).collect();
        assert_eq!(moves_and_doubts(&text), (english.to_owned(), String::new()), "{text}");
    }
}

#[test]
fn a_doubt_about_the_language_is_told() {
    assert_reads(&[
        ("1. Pf3 d5", "1. Nf3 d5 *", "read as Dutch, though the moves are also legal in English"),
        ("Sf3 d5", "1. Nf3 d5 *", ""),
        ("1. Pe4 Pe5 2. Nf3", "1. e4 e5 2. Nf3 *", ""),
        ("1. d4 d5 2. Rd2 e6 3. Rd3", "1. d4 d5 2. Kd2 e6 3. Kd3 *", "read as French, since"),
        ("1. е4 е5 2. Кf3 Кс6 3. Сс4 Сс5", "@ *", ""),
        ("1. e4 e5 2. Kf3 Nc6", "1. e4 e5 {2. Kf3 Nc6} *", "error: illegal move Kf3"),
        ("1. Sf3 e5 2. Le5", "1. Nf3 e5 {2. Le5} *", "error: illegal move Le5"),
    ]);
}

#[test]
fn results_are_told_from_moves_and_glyphs() {
    assert_reads(&[
        ("[Result \"0-0\"] 0-0", "*", ""),
        ("[Result \"0-0\"] @ 0–0 {both late}", "@ * {both late}", ""),
        ("[Result \"0-0\"] @ 4. 0-0 0-0", "@ 4. O-O *", ""),
        ("[Result \"0-0\"] 1. 0-0", "*", ""),
        ("[Result \"0-0\"] 0-0 *", "* *", ""),
        ("@ 0-0", "@ {0-0} *", "read as a forfeit"),
        ("@ 4. 0-0", "@ 4. O-O *", ""),
        ("[Result \"+/-\"] 1. e4 +/-", "1. e4 1-0", ""),
        ("1. e4 +/-", "1. e4 $16 *", ""),
        ("[Round \"1\"] -:+", "0-1", ""),
        ("1. f3 e5 2. g4 Qh4#0-1", "1. f3 e5 2. g4 Qh4# 0-1", ""),
        ("1. e4 e51/2-1/2", "1. e4 e5 1/2-1/2", ""),
        ("@ 4. Resigns 0-1", "@ {Resigns} 0-1", ""),
        ("@ und Weiß gibt auf. 0:1", "@ {und Weiß gibt auf} 0-1", ""),
        ("[Result \"1-0\"] 1. e4 0-1", "1. e4 0-1", "0-1 after the moves but 1-0 in the tag"),
        ("[Result \"1-0\"] 1. e4 *", "1. e4 1-0", "taken to be 1-0"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "1. f3 e5 2. g4 Qh4# 1-0", "White is checkmated"),
    ]);
}

#[test]
fn move_numbers_are_checked_however_they_are_spelt() {
    let set_up = |moves: &str| format!("[FEN \"{}\"] {moves}", Position::default().fen());
    assert_reads(&[
        ("1) e4 e5 2.) Nf3 2. - Nc6 3: Bc4 Bc5", "@ *", ""),
        ("1e4 e5 2-Nf3 2.. Nc6 3 BC4 3 Bc5", "@ *", ""),
        (&set_up("0. e4 e5\n1. Nf3"), "1. e4 e5 2. Nf3 *", ""),
        (&set_up("30. e4 e5 31. Nf3"), "1. e4 e5 2. Nf3 *", ""),
        ("1. e4 e5 3. Nf3", "1. e4 e5 2. Nf3 *", "'3.' is out of sequence"),
        ("1. e4 e5 2. c4 3. d5", "1. e4 e5 2. c4 d5 *", "a move by Black is missing"),
        ("1. e4 e5 2... c4", "1. e4 e5 2. c4 *", "a move by White is missing"),
        ("1. e4 e5 2. c4 3. d5 d6", "1. e4 e5 2. c4 {3. d5 d6} *", "error: the move number '3.'"),
        ("1. e4 2. Nf3", "1. e4 {2. Nf3} *", "illegal move Nf3: the move number"),
    ]);
}

#[test]
fn annotations_and_wrappings_are_understood() {
    assert_reads(&[
        ("1. e4 N RR e5‼ → 2. Nf3N⇆ [#]", "1. e4 $146 e5 $145 $3 $41 2. Nf3 $146 $132 $201 *", ""),
        ("1. e4 N f6", "1. e4 $146 f6 *", "not as part of the move Nf6"),
        ("1. e4 (=) e5 =", "1. e4 {(=)} 1... e5 $10 *", ""),
        ("1. e4 {a {b} c {d}} e5", "1. e4 {a ｛b｝ c ｛d｝} 1... e5 *", ""),
        ("1. e4 {a { b} e5 ; c } d\n*", "1. e4 {a ｛ b} 1... e5 {c ｝ d} *", ""),
        ("1. e4 {[%cal Ge2e4,\nRd2\nd4]} [%clk 1:00]", "1. e4 {[%cal Ge2e4,Rd2d4]} {[%clk 1:00]} *", ""),
        ("[Event \"Club]\n[]\n[White \"A\"\n@", "@ *", "line 3: the tag White lacks"),
        ("1. e4, e5; 2. d4", "1. e4 e5 {2. d4} *", "read as a comment"),
        ("[pgn]@[/pgn]", "[pgn] @ *", ""),
        ("> [Event \"1\"]<br>\n>\n> @<br>\n```", "> @ *", ""),
    ]);
}

#[test]
fn a_fault_costs_only_the_rest_of_its_line() {
    assert_reads(&[
        ("@ 4. Ke4 {so} (4. d3) d5 1-0", "@ {4. Ke4 ｛so｝ (4. d3) d5} 1-0", "error: illegal move Ke4"),
        (
            "1. e4 e5 (1... c5 2. Nf6 (2. c3) d6) 2. d4",
            "1. e4 e5 (1... c5 {2. Nf6 (2. c3) d6}) 2. d4 *",
            "Nf6",
        ),
        ("1. e4 (best by test) e5", "1. e4 {best by test} 1... e5 *", "'best' is not a move"),
        ("[A \"1\"] (1. d4) 1. e4", "{1. d4} 1. e4 *", "a variation opens before"),
        ("1. e4 (1. d4 d5", "1. e4 (1. d4 d5) *", "not closed"),
        ("1. e4 {oops e5", "1. e4 {｛oops e5} *", "not closed"),
    ]);
    for text in ["[Variant \"Atomic\"] 1. e4", "[A \"1\"]\n[FEN 8/8\n1. e4"] {
        assert_eq!(read(text.as_bytes()).remove(0).unwrap_err().salvaged, None);
    }
}

#[test]
fn games_are_told_apart_without_results_or_tags() {
    assert_eq!(rewrite("1. e4 e5\n1. d4\n\n1. c4 * 1. f4"), ["1. e4 e5 *", "1. d4 *", "1. c4 *", "1. f4 *"]);
    assert_eq!(
        rewrite("[A \"1\"]\n\n[A \"2\"]\ne4[A \"3\"]"),
        ["[A \"1\"] *", "[A \"2\"] 1. e4 *", "[A \"3\"] *"]
    );
    assert_eq!(rewrite("\u{FEFF} \r\n"), [""; 0]);
    assert_eq!(rewrite("\nDear Sir,"), ["game 1, line 2: the text holds no game"]);
}

#[test]
fn a_bad_game_is_named_and_kept_and_the_next_is_read() {
    for (moves, error) in [
        ("1. e4\nNf3 2. d4 *", "line 3: illegal move Nf3"),
        ("1. d4 a6 2. Nf3 a5 3. Nd2 *", "line 2: ambiguous move Nd2: Nbd2 or Nfd2"),
        ("1. e4 e5 2. Yf3 *", "line 2: 'Yf3' is not a move"),
        ("1. e4 \u{1B}c *", "line 2: '\u{FFFD}c' is not a move"),
        ("1. e4 {oops\ne5 *", "line 2: a comment is not closed with }"),
        ("1. e4 {oops e5 2. Nf3 {fine} Nc6 *", "line 2: a comment is not closed with }"),
        ("1. e4 (1. d4\nd5 1-0", "line 2: a variation is not closed with )"),
        ("1. e4 e5) *", "line 2: a ) closes no variation"),
        ("(1. d4) 1. e4 *", "line 2: a variation opens before there is a move for it to replace"),
        ("1. e4 e5 2.", "line 2: the game is cut off after a move number"),
        ("1. e4 e5 1. d4 *", "line 2: the move numbers start again at 1"),
        ("1. e4 f5 2. Qh5+ -- *", "line 2: a null move is played in check"),
        ("[Site\n[Round \"1\"]\n1. e4 *", "line 2: '[Site' is not a whole tag"),
        ("[Variant \"Atomic\"]\n1. e4 *", "line 2: the variant 'Atomic' is not supported"),
        ("[FEN \"8/8\"]\n*", "line 2: bad FEN: the board '8/8' needs 8 ranks separated by '/'"),
    ] {
        let bad = format!("[Event \"1\"]\n{moves}\n\n");
        let text = format!("{bad}[Event \"2\"]\n1. d4 {{ok}} *");
        assert_eq!(rewrite(&text), [&format!("game 1, {error}"), "[Event \"2\"] 1. d4 {ok} *"]);
        assert_eq!(read(text.as_bytes()).remove(0).unwrap_err().text, Some(bad));
    }
}

#[test]
fn moves_outside_a_game_are_not_taken_for_a_title() {
    assert_eq!(rewrite("1. e4 1-0 e5 2. Nf3")[1], "game 2, line 1: illegal move e5");
    assert_eq!(
        rewrite("Ann - Bob: 1. e4 e5 1-0\n1. d4 *"),
        ["game 1, line 1: 'Ann' is not a move", "1. d4 *"]
    );
}

#[test]
fn what_the_fuzzer_found_reads_the_same_once_written() {
    for (text, expected) in [
        ("e4 *\nnote\n[A 1] [B \"2\"]", &["1. e4 * note", "[A \"1\"] [B \"2\"] *"][..]),
        ("* 1. e4 *", &["game 1, line 1: the text holds no game", "1. e4 *"]),
    ] {
        assert_eq!(rewrite(text), expected);
    }
}

#[test]
fn whatever_is_kept_of_a_jumble_reads_the_same_once_written() {
    let pieces: Vec<&str> =
        "1. e4|e5|2.|Nf3|Sf3|Кf3|Pf3|d5|E4|1)|2...|(|)|{|}|｝|;|\n|\n\n|[A \"1\"]|[A \"|[Result \"0-0\"]|\
        [Result \"+/-\"]|[|]|[%cal|,|0-0|+/-|1-0|*|N|RR|→|$1|--|resigns|(=)|[pgn]|<br>|%|é|-|#"
            .split('|')
            .collect();
    let mut random = Random::new(1);
    for _ in 0..20_000 {
        let piece = |_| format!("{}{}", random.pick(&pieces).unwrap(), ["", " "][random.below(2)]);
        let text: String = (0..8).map(piece).collect();
        for game in read(text.as_bytes()) {
            let Some(game) = game.map_or_else(|bad| bad.salvaged.map(|game| *game), Some) else { continue };
            let written = game.to_string();
            let is_same = |again: &Game| *again == game;
            assert!(
                matches!(&read(written.as_bytes())[..], [Ok(again)] if is_same(again)),
                "{text:?}\n{written:?}"
            );
        }
    }
}

#[test]
fn batches_hold_the_same_games_and_name_the_same_lines() {
    let game = format!("[White \"A\"]\n\n[Black \"B\"]\n\n1. e4 {{{}}} 1-0\n\n", "z".repeat(999));
    let file = [game.repeat(600).as_bytes(), b"1. e4 {R\xE9ti} *\n1. e5 *"].concat();
    let batches: Vec<Batch> = Batches::new(&file[..], None).map(Result::unwrap).collect();
    assert_eq!(batches.len(), 3);
    let told =
        |game: Result<Game, BadGame>| game.map(|game| (game.warnings.clone(), game)).map_err(|bad| bad.line);
    let games = batches.into_iter().flat_map(Batch::games).map(Result::unwrap);
    assert!(games.map(told).eq(read(&file[..]).into_iter().map(told)));
}

#[test]
fn text_that_a_release_stored_around_a_game_stays_text() {
    for tags in ["", "[Event \"1\"]\n\n"] {
        let text = format!("1. Sf3 d5 2. g3 *\n\n{tags}1. e4 1-0\n\n1) d4 d5\n\n");
        let game = read_stored(&text).unwrap();
        assert_eq!((game.to_string(), game.main_line().count()), (text, 1));
    }
}

#[test]
fn limits_are_reached_but_not_passed() {
    let long = |plies: usize| "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_PLIES / 4) + &"e4".repeat(plies - MAX_PLIES);
    assert!(rewrite(&long(MAX_PLIES))[0].ends_with("10000. Ng1 Ng8 *"));
    assert_eq!(rewrite(&long(MAX_PLIES + 1)), ["game 1, line 1: the game is longer than 20000 plies"]);

    let deep = |depth: usize| format!("e4 {}{}", "(-- -- ".repeat(depth), ")".repeat(depth));
    assert!(rewrite(&deep(MAX_DEPTH))[0].contains("501. --)"));
    assert_eq!(rewrite(&deep(MAX_DEPTH + 1)), ["game 1, line 1: variations are nested more than 1000 deep"]);
}

#[test]
fn an_endless_comment_or_line_is_not_kept() {
    for start in ["1. e4 {", "1. e4 ;", "1. e4 * "] {
        let flood = io::repeat(b'z').take(MAX_BYTES as u64);
        let games = read(start.as_bytes().chain(flood).chain(&b"\n[Event \"2\"] *"[..]));
        let bad = games[0].as_ref().unwrap_err();
        assert_eq!((bad.cause.as_str(), &bad.text), ("the game has more than 8 MiB of text", &None));
        assert_eq!(games[1].as_ref().unwrap().tag("event"), Some("2"));
    }
}

#[test]
fn a_game_made_in_code_describes_its_start_and_cannot_be_broken_by_its_text() {
    let mut game = Game::new(Position::chess960(0).unwrap(), Variant::Chess960);
    game.set_tag("White", "two\nlines");
    game.set_result(Outcome::Win(Color::Black));
    let first = game.add(Game::ROOT, game.start().parse_move("e2e4").ok());
    game[first].comments.push("} 1... e5\n{".to_owned());
    let removed = game.add(first, None);
    game.remove(removed);

    let back = read(game.to_string().as_bytes()).remove(0).unwrap();
    assert_eq!((back.start(), back.variant(), back.result), (game.start(), Variant::Chess960, game.result));
    assert_eq!((back.tag("White"), back.main_line().count()), (Some("two lines"), 1));
    assert_eq!(back[first].comments, ["} 1... e5\n{"]);
}

#[test]
#[ignore = "needs PLUMB_TEST_DATA"]
fn real_files_survive_a_round_trip() {
    let files = fs::read_dir(crate::path::test_data("pgn")).unwrap();
    let (mut games, mut plies) = (0, 0);
    for path in files.map(|file| file.unwrap().path()) {
        for game in read(fs::File::open(&path).unwrap()) {
            match game {
                Ok(game) => {
                    assert_round_trip(&game);
                    games += 1;
                    plies += game.main_line().count();
                }
                Err(bad) => assert!(bad.cause.contains("'Antichess'"), "{}: {bad}", path.display()),
            }
        }
    }
    // As python-chess counts them.
    assert_eq!((games, plies), (492, 32_175));
}
