//! What a saved file holds beside its transposition table, and that as bytes.

use std::cmp::Reverse;

use plumb_board::{Game, Move, Position, Variant};
use plumb_search::{Bound, Line, MAX_DEPTH, Report, Score};

use super::Snapshot;

pub struct Head {
    /// Searches of one position, deepest first. Never empty.
    snapshots: Vec<Snapshot>,
    /// The position's line in a queue.
    pub queue_line: Option<u64>,
}

impl Head {
    /// Keeps each search that no other has outdone, and of equals the first. None if none has a line.
    pub fn new(searches: impl IntoIterator<Item = Snapshot>, queue_line: Option<u64>) -> Option<Self> {
        let mut snapshots: Vec<Snapshot> = Vec::new();
        for search in searches.into_iter().filter(|search| !search.report.lines.is_empty()) {
            if !snapshots.iter().any(|kept| kept.covers(&search)) {
                snapshots.retain(|kept| !search.covers(kept));
                snapshots.push(search);
            }
        }
        snapshots.sort_by_key(|kept| Reverse((kept.depth(), kept.root_moves.len(), kept.report.lines.len())));
        (!snapshots.is_empty()).then_some(Self { snapshots, queue_line })
    }

    pub fn deepest(&self) -> &Snapshot {
        &self.snapshots[0]
    }

    pub fn snapshots(&self) -> &[Snapshot] {
        &self.snapshots
    }

    /// The part after the deepest search is optional, and readers that do not know it pass over it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer(Vec::new());
        out.snapshot(self.deepest());
        if self.queue_line.is_some() || self.snapshots.len() > 1 {
            out.number(self.queue_line.and_then(|line| line.try_into().ok()).unwrap_or(0));
            out.list(&self.snapshots[1..], Writer::snapshot);
        }
        out.0
    }

    /// None unless every move is legal and every number in range.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut input = Reader(bytes);
        let (mut snapshots, mut queue_line) = (vec![input.snapshot()?], None);
        if !input.0.is_empty() {
            queue_line = Some(input.count(u32::MAX)?.into()).filter(|&line| line > 0);
            snapshots.extend(input.list(Reader::snapshot)?);
        }
        Some(Self { snapshots, queue_line })
    }
}

fn played(start: Position, moves: &[Move]) -> Option<Game> {
    let mut game = Game::new(start);
    moves.iter().try_for_each(|&mv| game.play(mv)).ok().map(|()| game)
}

struct Writer(Vec<u8>);

impl Writer {
    fn snapshot(&mut self, snapshot: &Snapshot) {
        let fen = snapshot.game.start().shredder_fen();
        self.number(fen.len() as i32);
        self.0.extend(fen.bytes());
        self.moves(snapshot.game.moves());
        self.moves(&snapshot.root_moves);
        self.number(snapshot.report.verified_depth as i32);
        self.list(&snapshot.report.trend, |out, score| out.number(score.0));
        self.list(&snapshot.report.lines, |out, line| {
            let is_lower_bound = line.bound == Bound::Lower;
            for number in
                [line.score.0, is_lower_bound.into(), line.depth as i32, line.selective_depth as i32]
            {
                out.number(number);
            }
            out.moves(&line.moves);
        });
    }

    fn number(&mut self, number: i32) {
        self.0.extend(number.to_le_bytes());
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.number(items.len() as i32);
        items.iter().for_each(|item| write(self, item));
    }

    fn moves(&mut self, moves: &[Move]) {
        self.list(moves, |out, mv| out.number(mv.to_bits().into()));
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn snapshot(&mut self) -> Option<Snapshot> {
        let fen_length = self.count(u32::MAX)? as usize;
        let fen = str::from_utf8(self.0.split_off(..fen_length)?).ok()?;
        let game = played(Position::from_fen(fen, Variant::Chess960).ok()?, &self.moves()?)?;
        let root_moves = self.moves()?;
        let verified_depth = self.count(MAX_DEPTH)?;
        let trend = self.list(Reader::score).filter(|trend| trend.len() <= MAX_DEPTH as usize)?;
        let lines = self.list(|input| {
            let (score, bound) = (input.score()?, [Bound::Exact, Bound::Lower][input.count(1)? as usize]);
            let (depth, selective_depth, moves) =
                (input.count(MAX_DEPTH)?, input.count(u32::MAX)?, input.moves()?);
            played(game.position().clone(), &moves)
                .filter(|_| moves.first().is_some_and(|mv| root_moves.contains(mv)))?;
            Some(Line { moves, score, bound, depth, selective_depth })
        })?;
        Some(Snapshot {
            game,
            root_moves,
            report: Report { lines, trend, verified_depth, ..Report::default() },
        })
    }

    fn number(&mut self) -> Option<i32> {
        Some(i32::from_le_bytes(self.0.split_off(..4)?.try_into().ok()?))
    }

    fn count(&mut self, most: u32) -> Option<u32> {
        self.number()?.try_into().ok().filter(|&count| count <= most)
    }

    fn score(&mut self) -> Option<Score> {
        self.number().map(Score).filter(|&score| -Score::INFINITE < score && score < Score::INFINITE)
    }

    fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.count(u32::MAX)?).map(|_| read(self)).collect()
    }

    fn moves(&mut self) -> Option<Vec<Move>> {
        self.list(|input| Move::from_bits(input.number()?.try_into().ok()?))
    }
}
