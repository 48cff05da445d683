use plumb_formats::pgn::Reader;

use super::*;
use crate::exercises::{Exercises, Progress};

/// White hangs a bishop while short of time, is won after Black hangs the queen, and then loses.
const REVIEWED: &str = r#"[White "Lee, Ann"] [Black "<b>Bob</b>"]
    1. e4 {[%clk 0:05:00] [%plumb 2,book,before=0.20,best=e2e4] [%eval 0.20]}
    1... e5 {[%plumb 2,book,best=e7e5] [%eval 0.20]}
    2. Nf3 {[%clk 0:00:20] [%plumb 2,book,best=g1f3] [%eval 0.20]}
    2... Qh4 {[%plumb 2,blunder,best=b8c6,reply=f3h4 b8c6] [%eval 9.00]}
    3. Nxh4 {[%clk 0:00:10] [%plumb 2,best=f3h4] [%eval 9.00]}
    3... Be7 {[%plumb 2,best=f8e7] [%eval 9.00]}
    4. d3 {[%plumb 2,blunder,clear,best=h4f5 g7g6,reply=e7h4 b1c3] [%eval 2.00]} 0-1"#;

fn game() -> (Game, Review) {
    let game = Reader::new(REVIEWED.as_bytes()).next().unwrap().unwrap().unwrap();
    (game.clone(), Review::read_back(&game).unwrap())
}

fn report(games: i64) -> Report {
    let ((game, review), mut reporter) =
        (game(), Reporter::new(Player::new("ann LEE"), Repertoire::default()));
    (1..=games).for_each(|id| reporter.add(id, &game, &review));
    reporter.finish()
}

#[test]
fn points_are_sorted_into_rows_and_a_habit_takes_enough_games() {
    let few = report(4);
    assert!(few.findings.is_empty() && few.caveat.unwrap().contains("5 games"));

    let report = report(5);
    let rows = |table: &Table| {
        table.rows.iter().map(|row| (row.name.clone(), row.moves, row.points_lost)).collect::<Vec<_>>()
    };
    // From +9 to +2 is from 96.5% to 67.6%.
    assert_eq!(rows(&report.motifs), [("Leaving a piece to be taken".to_owned(), 5, 1.44)]);
    assert_eq!(rows(&report.phases), [("Opening".to_owned(), 20, 1.44)]);
    assert_eq!(rows(&report.clock)[1], ("Less than a fifth of the time left".to_owned(), 10, 1.44));
    assert_eq!((report.losses, report.winning_games, report.unconverted.len()), (5, 5, 5));
    let [habit, slips] = &report.findings[..] else { panic!("{:?}", report.findings) };
    assert!(habit.text.starts_with("Leaving a piece to be taken: 5 times in 5 games"), "{}", habit.text);
    assert_eq!((slips.positions[0].ply, slips.positions[0].label.as_str()), (7, "4. d3??"));
}

#[test]
fn the_page_stands_alone_and_keeps_names_as_text() {
    let page = report(5).to_html();
    assert!(page.contains("&lt;b&gt;Bob") && !page.contains("<b>") && !page.contains("http"));
    let targets: Vec<&str> =
        page.split("href=\"#").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(targets.len() >= 10 && targets.iter().all(|target| page.contains(&format!("id=\"{target}\""))));
}

#[test]
fn an_exercise_comes_back_when_failed_and_rests_when_solved() {
    let ((game, review), mut exercises) = (game(), Exercises::of(Player::new("Ann Lee")));
    (1..=2).for_each(|id| exercises.add(id, &game, &review));
    let chapter =
        Reader::new(exercises.to_pgn().as_bytes()).map(|game| game.unwrap().unwrap()).collect::<Vec<_>>();
    let [chapter] = &chapter[..] else { panic!("a position is set once") };
    let moves: Vec<_> =
        chapter[Game::ROOT].children().iter().map(|&id| chapter[id].mv().unwrap().to_string()).collect();
    assert_eq!((chapter.start(), moves.join(" ").as_str()), (&review.moves[6].position, "h4f5 d2d3"));

    let (mut progress, day) = (Progress::default(), 86_400);
    let mut days_of_rest = |is_solved| {
        progress.record(chapter.start(), is_solved, 0);
        (0..).find(|days| !progress.due(&exercises.all, days * day).is_empty()).unwrap()
    };
    assert_eq!([true, true, false, true].map(&mut days_of_rest), [1, 3, 0, 1]);
}
