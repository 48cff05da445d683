//! What a search was asked and how far it came, and that as bytes.

use plumb_board::{Game, Move, Position, Variant};
use plumb_eval::{EvalKind, Evaluator};
use plumb_search::{Bound, Line, MAX_DEPTH, Report, Request, Score};

#[derive(Clone)]
pub struct Snapshot {
    pub game: Game,
    /// The moves that the search could choose from.
    pub root_moves: Vec<Move>,
    pub report: Report,
}

impl Snapshot {
    /// Its report, if that answers the request: the same position, with the same draws ahead, the same
    /// moves to choose from, and at least as many lines.
    pub fn report_for(&self, request: &Request) -> Option<Report> {
        let draws = |game: &Game| {
            (game.position().key(), game.position().halfmove_clock(), game.repeatable_keys().to_vec())
        };
        let has_the_moves = request.root_moves.len() == self.root_moves.len()
            && request.root_moves.iter().all(|root_move| self.root_moves.contains(&root_move.mv));
        let lines = self.report.lines.get(..request.lines.min(self.root_moves.len()))?;
        (draws(&self.game) == draws(request.game)
            && has_the_moves
            && !lines.is_empty()
            && request.limits.mate.is_none())
        .then(|| Report { lines: lines.to_vec(), ..self.report.clone() })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut out, fen) = (Writer(Vec::new()), self.game.start().shredder_fen());
        out.number(fen.len() as i32);
        out.0.extend(fen.bytes());
        out.moves(self.game.moves());
        out.moves(&self.root_moves);
        out.number(self.report.verified_depth as i32);
        out.list(&self.report.trend, |out, score| out.number(score.0));
        out.list(&self.report.lines, |out, line| {
            let is_lower_bound = line.bound == Bound::Lower;
            for number in
                [line.score.0, is_lower_bound.into(), line.depth as i32, line.selective_depth as i32]
            {
                out.number(number);
            }
            out.moves(&line.moves);
        });
        out.0
    }

    /// None unless every move is legal and every number in range.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut input = Reader(bytes);
        let fen_length = input.count(u32::MAX)? as usize;
        let fen = str::from_utf8(input.0.split_off(..fen_length)?).ok()?;
        let game = played(Position::from_fen(fen, Variant::Chess960).ok()?, &input.moves()?)?;
        let root_moves = input.moves()?;
        let verified_depth = input.count(MAX_DEPTH)?;
        let trend = input.list(Reader::score).filter(|trend| trend.len() <= MAX_DEPTH as usize)?;
        let lines = input.list(|input| {
            let (score, bound) = (input.score()?, [Bound::Exact, Bound::Lower][input.count(1)? as usize]);
            let (depth, selective_depth, moves) =
                (input.count(MAX_DEPTH)?, input.count(u32::MAX)?, input.moves()?);
            played(game.position().clone(), &moves)
                .filter(|_| moves.first().is_some_and(|mv| root_moves.contains(mv)))?;
            Some(Line { moves, score, bound, depth, selective_depth })
        })?;
        Some(Self { game, root_moves, report: Report { lines, trend, verified_depth, ..Report::default() } })
    }
}

/// Tells evaluations apart by what they say, which serves for nets and classical terms alike.
pub fn fingerprint(evaluation: &EvalKind, root: &Position) -> u32 {
    let (mut evaluator, mut hasher) = (Evaluator::new(evaluation), crc32fast::Hasher::new());
    for parent in [&Position::default(), root] {
        for position in parent.legal_moves().into_iter().map(|mv| parent.play(mv)) {
            evaluator.reset(&position);
            hasher.update(&evaluator.evaluate(&position).to_le_bytes());
        }
    }
    hasher.finalize()
}

fn played(start: Position, moves: &[Move]) -> Option<Game> {
    let mut game = Game::new(start);
    moves.iter().try_for_each(|&mv| game.play(mv)).ok().map(|()| game)
}

struct Writer(Vec<u8>);

impl Writer {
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
