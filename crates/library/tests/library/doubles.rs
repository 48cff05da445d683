use std::{ops::ControlFlow, thread};

use plumb_library::{JobState, Library, Task};
use serde_json::Value;

use crate::{export, game, import, library, review};

const TAGS: &str = "[White \"Tal, Mikhail\"]\n[Black \"Fool\"]\n[Date \"1960.03.15\"]\n[Round \"1\"]\n\n";
const MOVES: &str = "1. f3 e5 2. g4 Qh4# 0-1\n\n";

fn rounds(count: usize) -> String {
    (0..count).map(|round| format!("[Round \"{round}\"]\n\n1. d4 1-0\n\n")).collect()
}

#[test]
fn a_game_is_known_by_its_players_date_round_and_main_line() {
    let (library, _folder) = library();
    let file =
        format!("{TAGS}[UTCTime \"10:00:00\"]\n[Site \"https://a.test/1\"]\n{MOVES}").replace("\n\n[", "\n[");
    assert_eq!(import(&library, &file.repeat(2)).imported, 1);
    for (old, new, is_new) in [
        ("Tal, Mikhail", "mikhail TAL", false),
        ("1960.03.15", "1960-3-15", false),
        ("[UTCTime \"10:00:00\"]", "[Event \"Moscow\"]", false),
        ("https://a.test/1", "Moscow", false),
        ("Fool", "Sage", true),
        ("03.15", "03.16", true),
        ("\"1\"", "\"2\"", true),
        ("f3 e5", "f3 e6", true),
        ("10:00", "10:01", true),
        ("test/1", "test/2", true),
    ] {
        assert_eq!(import(&library, &file.replace(old, new)).imported, u64::from(is_new), "{new}");
    }
    assert_eq!(import(&library, "[Event \"Lesson 1\"] 1. e4 *\n\n[Event \"Lesson 2\"] 1. e4 *").imported, 2);
    let again = import(&library, &export(&library, true));
    assert_eq!((again.imported, again.duplicates, again.merged), (0, 9, 0));
}

#[test]
fn new_notes_merge_in_and_the_users_stay() {
    let (library, _folder) = library();
    let file = format!("{TAGS}1. f3 {{weak}} e5 {{unwanted}} 2. g4 Qh4# 0-1");
    import(&library, &file);
    let edited = game(&format!("{TAGS}1. f3 $2 {{very weak}} (1. e4 e5) e5 2. g4 Qh4# 0-1"));
    library.update(1, 1, &edited, &Value::Bool(true)).unwrap();
    assert_eq!((import(&library, &file).merged, library.record(1).unwrap().game), (0, edited));

    let other = format!("{TAGS}1. f3 $6 $15 {{weak}} (1. e4 c5 {{sharp}}) e5 2. g4 {{oh}} Qh4# 0-1");
    assert_eq!([(); 2].map(|()| import(&library, &other).merged), [1, 0]);
    let merged = "1. f3 $2 $15 {very weak} (1. e4 e5 (1... c5 {sharp})) e5 2. g4 {oh} Qh4# 0-1";
    let record = library.record(1).unwrap();
    assert_eq!(
        (record.game, record.revision, record.state),
        (game(&format!("{TAGS}{merged}")), 3, true.into())
    );
}

#[test]
fn a_game_whose_name_and_moves_were_corrected_is_still_known() {
    let (library, _folder) = library();
    import(&library, &format!("{TAGS}{MOVES}"));
    let tags = TAGS.replace("Fool", "Sage");
    library.update(1, 1, &game(&format!("{tags}1. f3 e5 0-1")), &Value::Null).unwrap();
    assert_eq!(import(&library, &format!("{TAGS}1. f3 {{weak}} e5 2. g4 Qh4# 0-1")).imported, 0);
    assert_eq!(import(&library, &export(&library, false)).imported, 0);
    assert_eq!(library.record(1).unwrap().game, game(&format!("{tags}1. f3 {{weak}} e5 0-1")));
}

#[test]
fn a_review_comes_back_from_its_pgn_and_a_new_one_replaces_it() {
    let ((first, _one), (second, _other)) = (library(), library());
    import(&first, &format!("{TAGS}1. f3 {{mine}} e5 2. g4 Qh4# 0-1"));
    review(&first, 1);
    let annotated = export(&first, true);
    let again = import(&first, &annotated);
    assert_eq!((again.imported, again.merged, export(&first, true)), (0, 0, annotated.clone()));

    import(&second, &annotated);
    let verdicts = |library: &Library| {
        let moves = library.record(1).unwrap().review.unwrap().review.moves;
        moves.into_iter().map(|reviewed| (reviewed.after, reviewed.judgement)).collect::<Vec<_>>()
    };
    assert_eq!((verdicts(&second), export(&second, false)), (verdicts(&first), export(&first, false)));
    review(&second, 1);
    assert_eq!(export(&second, true), annotated);

    second.create(&game(&annotated), &Value::Null).unwrap();
    review(&second, 2);
    assert_eq!(second.record(2).unwrap().game, first.record(1).unwrap().game);
}

#[test]
fn two_imports_at_once_store_each_game_once() {
    let ((one, folder), file) = (library(), rounds(4000));
    let other = Library::open(folder.path()).unwrap();
    let tallies = thread::scope(|scope| {
        [&one, &other].map(|library| scope.spawn(|| import(library, &file))).map(|it| it.join().unwrap())
    });
    assert_eq!(tallies[0].imported + tallies[1].imported, 4000);
    assert!(export(&one, false) == file && export(&other, false) == file);
}

#[test]
fn a_cancelled_import_keeps_exactly_what_it_counts() {
    let (library, _folder) = library();
    let claim = library.start_job("big", Task::Import, 0, library.new_job_file().unwrap()).unwrap();
    let file = rounds(3500).replace("1-0", &format!("{{{}}} 1-0", "z".repeat(200)));
    let mut at_cancel = None;
    let cancel = |_: &_| {
        if library.count().unwrap() > 0 {
            at_cancel.get_or_insert_with(|| library.cancel_job(1).unwrap().progress.import.imported);
        }
        ControlFlow::Continue(())
    };
    let job = library.import(claim, file.as_bytes(), None, cancel).unwrap();
    assert_eq!((job.state, job.progress.import.imported, at_cancel), (JobState::Cancelled, 1000, Some(1000)));
    assert_eq!((library.count().unwrap(), import(&library, &file).imported), (1000, 2500));
}
