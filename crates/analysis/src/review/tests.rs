use std::ops::ControlFlow;

use plumb_engine::{Engine, Limits};
use plumb_formats::pgn::{Game, Reader};
use serde_json::json;

use super::*;

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

pub fn read(text: &str) -> Game {
    Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap()
}

fn reviewer(threads: usize) -> Reviewer {
    let engines = (0..threads).map(|_| Engine::new()).collect();
    Reviewer::new(engines, Limits::default().nodes(5_000))
}

pub fn review(game: &Game) -> Review {
    reviewer(1).review(game, |_, _| ControlFlow::Continue(())).unwrap()
}

fn printed(game: &Game) -> serde_json::Value {
    json!(GameReviewJson::new(1, game, &review(game)))
}

fn judgements(fen: &str, moves: &str) -> Vec<Option<Judgement>> {
    review(&read(&format!("[FEN \"{fen}\"] {moves}"))).moves.iter().map(|mv| mv.judgement).collect()
}

fn annotated(text: &str) -> String {
    let mut game = read(text);
    review(&game).annotate(&mut game);
    game.to_string()
}

#[test]
fn allowing_mate_is_the_turning_point() {
    let game = read(SCHOLAR);
    let review = review(&game);
    assert_eq!(review.moves[5].label(), "3... Nf6??");
    assert!(review.accuracy(Color::White).unwrap() > review.accuracy(Color::Black).unwrap() + 20.0);
    let moves = &printed(&game)["moves"];
    assert_eq!((&moves[5]["score"], &moves[5]["judgement"]), (&json!({"mate": 1}), &json!("blunder")));
    let why = &moves[5]["explanation"];
    assert!(
        why["text"].as_str().unwrap().starts_with("3... Nf6?? allows mate in 1: 4. Qxf7#. 3... "),
        "{why}"
    );
    assert_eq!(
        (&why["motifs"], &why["refutation"]),
        (&json!(["mate"]), &json!({"uci": ["h5f7"], "san": ["Qxf7#"]}))
    );
    let mate = json!({
        "uci": "h5f7", "san": "Qxf7#", "score": {"mate": 0}, "best": "h5f7", "judgement": null,
        "fen": "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4",
        "before": {"mate": 1}, "best_line": {"uci": ["h5f7"], "san": ["Qxf7#"]}, "merit": null,
    });
    assert_eq!(moves[6], mate);
}

#[test]
fn a_move_is_judged_by_what_it_does_to_the_result() {
    let blunder = Some(Judgement::Blunder);
    let mate_in_one = "7k/8/5K2/8/8/8/8/6Q1 w";
    assert_eq!(judgements(mate_in_one, "Qg6"), [blunder], "stalemate");
    assert_eq!(judgements(mate_in_one, "Qg2 Kh7 Qg7#"), [None; 3], "a slower mate, and a forced move");

    let repeated = judgements("6k1/8/8/8/8/8/PPP5/1K1R4 b", "Kh8 Re1 Kg8 Rd1 Kh8 Re1 Kg8 Rd1");
    assert!(!repeated[..7].contains(&blunder), "{repeated:?}");
    assert_eq!(repeated[7], blunder, "the third time");
}

#[test]
fn null_moves_empty_games_and_chess960_are_reviewed() {
    let passes = review(&read("1. e4 -- 2. Bc4 -- 3. Qh5 -- 4. Qxf7#"));
    assert_eq!((passes.accuracy(Color::Black), passes.count(Color::Black, Judgement::Blunder)), (None, 0));

    let empty = read("[Event \"?\"] *");
    let nothing = json!({"game": 1, "headers": {"Event": "?"}, "accuracy": {"white": null, "black": null}, "moves": [], "warnings": []});
    assert_eq!(printed(&empty), nothing);

    let castles = read("[Variant \"Chess960\"] [FEN \"4k3/8/8/8/8/8/8/4K2R w K\"] O-O");
    assert_eq!(printed(&castles)["moves"][0]["uci"], "e1h1");
}

#[test]
fn the_number_of_threads_changes_nothing_and_a_review_can_be_cancelled() {
    let game = read("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Bg5 e6 f4 Qb6 Qd2 Qxb2 Rb1 Qa3 e5 dxe5 fxe5 Nfd7");
    let (mut reviewer, mut heard) = (reviewer(3), Vec::new());
    assert_eq!(reviewer.review(&game, |_, _| ControlFlow::Break(())), None);
    let shared = reviewer.review(&game, |done, total| {
        heard.push((done, total));
        ControlFlow::Continue(())
    });
    assert_eq!((shared, heard), (Some(review(&game)), vec![(8, 23), (16, 23), (23, 23)]));
}

#[test]
fn what_the_user_wrote_stands_and_a_second_review_adds_nothing() {
    let once =
        annotated(&SCHOLAR.replace("e4", "e4 {[%eval 9.99] mine}").replace("Nf6", "Nf6! {brave} (3... a6)"));
    assert_eq!(annotated(&once), once);
    let game = read(&once);
    let nodes: Vec<_> = game.main_line().map(|id| &game[id]).collect();
    assert_eq!(nodes[0].comments[0], "(earlier eval 9.99) mine");
    assert_eq!((&nodes[5].nags[..], nodes[5].comments[0].as_str()), (&[1][..], "brave"));
    assert!(nodes[5].comments[1].contains("[%eval #1] Blunder."));
    assert_eq!(nodes[4].children().len(), 3);

    let mut game = read("1. e4 {[%eval 9.99]} e5 {a [%eval #3] b} *");
    review(&game).annotate_with(&mut game, OtherEvals::Replace, None);
    let replaced = game.to_string();
    assert!(
        !replaced.contains("9.99") && replaced.contains("{a b}") && !replaced.contains("{}"),
        "{replaced}"
    );
}

#[test]
fn an_earlier_review_is_replaced_except_where_the_user_has_added_to_it() {
    let earlier = |line: &str| {
        let comment = "{mine [%plumb 1,$4,2] [%eval\n-7.77] Blunder. a3 was\nbest. too}";
        annotated(&format!("1. e4 $4 $14 {comment} ({line}) *"))
    };
    let replaced = earlier("1. a3 a6");
    assert!(replaced.replace('\n', " ").starts_with("1. e4 $14 {mine too} {[%plumb 2,book,"), "{replaced}");
    assert!(!replaced.contains("a3") && !replaced.contains("7.77"), "{replaced}");
    assert!(earlier("1. a3 a6 {odd}").contains("(1. a3 a6 {odd})"));
    assert!(earlier("1. a3 a6 2. h3").contains("(1. a3 a6 2. h3)"));
}

#[test]
fn a_review_is_read_back_from_its_game_and_can_be_taken_out() {
    let original = read("1. e4 {mine} e5 2. Nf3 Qh4 3. d3 (3. Nxh4) 3... Qg4 4. Be2 Qxg2 5. Nc3 Qxh1+ *");
    let (review, mut game) = (review(&original), original.clone());
    review.annotate(&mut game);
    // As another program would save it: comments merged, and lines broken elsewhere.
    let saved = game.to_string().replace('\n', " ").replace("} {", " ").replace(". ", ".\n");
    let back = Review::read_back(&read(&saved)).unwrap();
    let told = |review: &Review| {
        let tell = |(mv, why): (&ReviewedMove, _)| {
            (mv.before, mv.after, mv.best(), mv.label(), mv.notes.clone(), why)
        };
        (Accuracy::of(review), review.explained().map(tell).collect::<Vec<_>>())
    };
    assert_eq!(told(&back), told(&review));
    let mut stripped = read(&saved);
    remove_annotations(&mut stripped);
    assert_eq!(stripped, original);

    let mut edited = read(&saved.replace("Blunder.", "Ouch."));
    remove_annotations(&mut edited);
    assert!(edited.to_string().contains("Ouch.") && !edited.to_string().contains("[%"));
    assert_eq!(Review::read_back(&original), None);
}

#[test]
fn a_review_by_the_first_release_is_read_back() {
    let first = "1. f3 {[%plumb 1] [%eval -0.60]} e5 {[%eval -0.55]} \
        2. g4 $4 {[%plumb 1,$4,2] [%eval #-1] Blunder. Nc3 was best.} (2. Nc3 Nf6) 2... Qh4# 0-1";
    let review = Review::read_back(&read(first)).unwrap();
    let blunder = &review.moves[2];
    assert_eq!((review.moves.len(), blunder.label(), blunder.best_line.len()), (4, "2. g4??".to_owned(), 2));
    assert_eq!(
        (blunder.before.to_string(), blunder.after.to_string()),
        ("-0.55".to_owned(), "#-1".to_owned())
    );
}

#[test]
fn theory_is_book_unless_it_loses_by_force() {
    let last =
        |moves: &str| review(&read(moves)).moves.pop().map(|mv| (mv.judgement, mv.notes.merit)).unwrap();
    for gambit in ["e4 e5 f4", "e4 e5 Nf3 f5", "e4 e5 d4 exd4 c3 dxc3 Bc4"] {
        assert_eq!(last(gambit), (None, Some(Merit::Book)), "{gambit}");
    }
    assert_eq!(last("f3 e5 g4"), (Some(Judgement::Blunder), None), "the Fool's Mate has a name");
}

#[test]
fn sacrifices_and_only_moves_are_praised() {
    let merit = |fen: &str, mv: &str| review(&read(&format!("[FEN \"{fen}\"] {mv}"))).moves[0].notes.merit;
    assert_eq!(merit("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k", "Qb8+"), Some(Merit::Sacrifice));
    assert_eq!(merit("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w", "Nc7+"), Some(Merit::OnlyMove));
    assert_eq!(merit("4k3/pp3ppp/1r6/3N4/8/8/PP3PPP/6K1 w", "Nxb6"), None, "anyone takes a rook");
}

#[test]
fn the_users_variations_are_judged_and_ours_are_not() {
    let all_lines = |text: &str| {
        let mut game = read(text);
        let review =
            reviewer(2).covering(Scope::AllLines).review(&game, |_, _| ControlFlow::Continue(())).unwrap();
        review.annotate(&mut game);
        (review.variations.iter().map(|line| line.moves[0].label()).collect::<Vec<_>>(), game.to_string())
    };
    let (labels, once) = all_lines("1. e4 e5 2. Nf3 (2. Ba6 bxa6 (2... Qg5)) 2... Qh4 *");
    assert_eq!(labels, ["2. Ba6??", "2... Qg5??"]);
    assert_eq!(all_lines(&once), (labels, once));
}

#[test]
fn in_a_fortress_only_the_move_that_allows_a_break_is_blamed() {
    let game = read(
        r#"[FEN "4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/B3K3 w - - 6 40"]
        40. Kd2 Kd7 41. Kd3 Kc7 42. Bb2 Kb7 43. Bc1 Ka7"#,
    );
    let mut reviewer = Reviewer::new(vec![Engine::new()], Limits::default().nodes(30_000));
    let mut moves = reviewer.review(&game, |_, _| ControlFlow::Continue(())).unwrap().moves;
    // From a7 the king cannot catch the pawn that Bxg5 frees.
    assert_eq!(moves.pop().unwrap().judgement, Some(Judgement::Blunder));
    for mv in moves {
        assert!(mv.judgement.is_none() && mv.after.centipawns(Color::White).abs() < 50, "{mv:?}");
    }
}
