use std::ops::ControlFlow;

use plumb_engine::{Engine, Limits};
use plumb_formats::pgn::{Game, Reader};
use serde_json::json;

use super::*;

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn read(text: &str) -> Game {
    Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap()
}

fn reviewer(threads: usize) -> Reviewer {
    let engines = (0..threads).map(|_| Engine::new()).collect();
    Reviewer::new(engines, Limits::default().nodes(5_000))
}

fn review(game: &Game) -> Review {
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
    assert_eq!(review.turning_points().last().map(ReviewedMove::san).unwrap(), "Nf6");
    assert!(review.accuracy(Color::White).unwrap() > review.accuracy(Color::Black).unwrap() + 20.0);
    let moves = &printed(&game)["moves"];
    assert_eq!((&moves[5]["score"], &moves[5]["judgement"]), (&json!({"mate": 1}), &json!("blunder")));
    let mate =
        json!({"uci": "h5f7", "san": "Qxf7#", "score": {"mate": 0}, "best": "h5f7", "judgement": null});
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
    let nothing = json!({"game": 1, "headers": {"Event": "?"}, "accuracy": {"white": null, "black": null}, "moves": []});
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
    assert_eq!(nodes[0].comments, ["[%eval 9.99] mine"]);
    assert_eq!((&nodes[5].nags[..], nodes[5].comments[0].as_str()), (&[1][..], "brave"));
    assert!(nodes[5].comments[1].contains("[%eval #1] Blunder."));
    assert_eq!((nodes[4].children().len(), nodes[6].comments.len()), (3, 0));
}

#[test]
fn an_earlier_review_is_replaced_except_where_the_user_has_added_to_it() {
    let earlier = |line: &str| {
        let comment = "{mine [%plumb 1,$4,2] [%eval\n-7.77] Blunder. a3 was\nbest. too}";
        annotated(&format!("1. e4 $4 $14 {comment} ({line}) *"))
    };
    let replaced = earlier("1. a3 a6");
    assert!(replaced.starts_with("1. e4 $14 {mine too} {[%plumb 1] [%eval "), "{replaced}");
    assert!(!replaced.contains("a3") && !replaced.contains("7.77"), "{replaced}");
    assert!(earlier("1. a3 a6 {odd}").contains("(1. a3 a6 {odd})"));
    assert!(earlier("1. a3 a6 2. h3").contains("(1. a3 a6 2. h3)"));
}
