mod damage;
mod doubles;
mod searching;

use std::ops::ControlFlow;

use plumb_formats::pgn::{Game, Reader};
use plumb_library::{Filter, ImportTally, Library, Task};
use tempfile::TempDir;

fn library() -> (Library, TempDir) {
    let folder = TempDir::new().unwrap();
    (Library::open(folder.path()).unwrap(), folder)
}

fn import(library: &Library, pgn: &str) -> ImportTally {
    let claim = library.start_job("test", Task::Import, 0, library.new_job_file().unwrap()).unwrap();
    library.import(claim, pgn.as_bytes(), None, |_| ControlFlow::Continue(())).unwrap().progress.import
}

fn export(library: &Library, annotated: bool) -> String {
    library.export(&library.ids(&Filter::default()).unwrap(), annotated).unwrap().pgn
}

fn game(pgn: &str) -> Game {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap().unwrap()
}

fn review(library: &Library, id: i64) {
    use plumb_engine::{Engine, Limits};
    let game = library.record(id).unwrap().game;
    let mut reviewer =
        plumb_analysis::review::Reviewer::new(vec![Engine::new()], Limits::default().nodes(1000));
    let review = reviewer.review(&game, |_, _| ControlFlow::Continue(())).unwrap();
    assert!(library.set_review(id, &game, &plumb_library::Review { review, nodes: 1000 }).unwrap());
}
