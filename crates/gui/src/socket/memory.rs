//! Remembering an analysis in the tree, and recalling the deepest one of its position.

use std::time::Duration;

use plumb_analysis::tree::{Record, Store};
use plumb_board::{Game, Move};
use plumb_engine::{Analysis, Event};
use plumb_library::TreeFile;

use super::{
    job::Job,
    message::{Info, Message},
};

/// A search that has run so long is written as each depth ends, in case the server is ended first.
const WORTH_A_WRITE: Duration = Duration::from_secs(1);

pub struct Memory<'a> {
    tree: &'a TreeFile,
    job: &'a Job,
    game: &'a Game,
    excluded: &'a [Move],
    net: u32,
    written_depth: u32,
    finds: Vec<Record>,
    has_failed: bool,
}

impl<'a> Memory<'a> {
    pub fn new(tree: &'a TreeFile, job: &'a Job, (game, excluded): (&'a Game, &'a [Move]), net: u32) -> Self {
        Self { tree, job, game, excluded, net, written_depth: 0, finds: Vec::new(), has_failed: false }
    }

    pub fn send_stored(&mut self, lines: usize) {
        let found = self.tree.read(|tree| tree.deepest_searches(self.game, self.excluded, lines));
        let info =
            self.or_notice(found).and_then(|searches| Info::remembered(self.game.position(), &searches));
        info.into_iter().for_each(|info| self.job.send(Message::Remembered(info)));
    }

    pub fn hear(&mut self, event: &Event) {
        match event {
            Event::Find(find) => self.finds.extend(Record::of_find(self.game, find, self.net)),
            Event::Progress(so_far)
                if so_far.elapsed >= WORTH_A_WRITE && so_far.completed_depth > self.written_depth =>
            {
                self.write(so_far);
            }
            Event::Finished(analysis) if analysis.completed_depth > 0 => self.write(analysis),
            _ => {}
        }
    }

    fn write(&mut self, analysis: &Analysis) {
        let mut records = Record::of_analysis(self.game, self.excluded, analysis, self.net);
        records.append(&mut self.finds);
        self.written_depth = analysis.completed_depth;
        let written = self.tree.add(records);
        self.or_notice(written);
    }

    /// The analysis goes on without its memory, and says so once.
    fn or_notice<T>(&mut self, result: plumb_library::Result<T>) -> Option<T> {
        if let Err(cause) = &result
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.job.notice(&format!("searches are not remembered: {cause}"));
        }
        result.ok()
    }
}
