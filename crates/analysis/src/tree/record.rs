//! The facts that a tree is made of.

use plumb_board::{Game, Move, Position};
use plumb_engine::{Analysis, Find, FindKind, Wdl};
use plumb_formats::pgn;
use serde::Serialize;
use ts_rs::TS;

use super::Value;

/// From this count of the fifty-move rule, a search may see the draw, and its score holds for that count only.
const CLOCK_THAT_MATTERS: u32 = 50;

#[derive(Clone, Debug)]
pub struct Record {
    pub position: Position,
    pub fact: Fact,
}

#[derive(Clone, Debug)]
pub enum Fact {
    Search(Search),
    /// A move to be searched. One that has a mark keeps it.
    Branch(Move),
    Mark(Move, Mark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "TreeMark")]
pub enum Mark {
    /// Searched, even if the engine would never choose it.
    Added,
    /// Grown as if it were the best move.
    Pinned,
    /// Neither searched nor counted.
    Banned,
}

/// The best line among a position's moves that are not `excluded`. Each line of MultiPV is one.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// Empty if the result holds on any path; see [`history_of`].
    pub history: String,
    pub excluded: Vec<Move>,
    /// At least one move.
    pub line: Vec<Move>,
    pub value: Value,
    pub wdl: Wdl,
    pub depth: u32,
    pub verified_depth: u32,
    pub nodes: u64,
    /// The evaluation's fingerprint.
    pub net: u32,
}

impl Search {
    /// Of two answers to one question, the higher is kept: a mate, the faster mate, then the deeper search.
    pub(super) fn authority(&self) -> impl Ord + use<> {
        let mate = self.value.is_mate().then_some(self.value.0.abs());
        let line: Vec<u16> = self.line.iter().map(|mv| mv.to_bits()).collect();
        // The rest only makes the choice the same in any order.
        (mate, self.depth, self.nodes, (self.value, line, self.net, self.wdl.wins, self.wdl.losses))
    }
}

impl Record {
    /// Takes the lines of one search, best first, which all name the moves that it left out as a whole.
    pub fn of_lines(position: &Position, lines: impl IntoIterator<Item = Search>) -> Vec<Self> {
        let mut better = Vec::new();
        let record = |mut search: Search| {
            search.excluded.extend(&better);
            better.push(*search.line.first()?);
            Some(Self { position: position.clone(), fact: Fact::Search(search) })
        };
        lines.into_iter().map_while(record).collect()
    }

    pub fn of_analysis(game: &Game, excluded: &[Move], analysis: &Analysis, net: u32) -> Vec<Self> {
        let searched = analysis.lines.iter().take_while(|line| line.depth > 0);
        let lines = searched.map(|line| Search {
            history: history_of(game),
            excluded: excluded.to_vec(),
            line: line.moves.clone(),
            value: line.score.into(),
            wdl: line.wdl,
            depth: analysis.completed_depth,
            verified_depth: analysis.verified_depth,
            nodes: analysis.nodes / analysis.lines.len() as u64,
            net,
        });
        Self::of_lines(game.position(), lines)
    }

    /// A full-depth thread's find becomes a branch. A mate needs no more search, so it is kept as it is.
    pub fn of_find(game: &Game, find: &Find, net: u32) -> Option<Self> {
        let proved = (find.kind != FindKind::BetterMove).then(|| find.score.into());
        Self::of_found_line(game.position(), history_of(game), &find.moves, proved, net)
    }

    pub fn of_found_line(
        position: &Position,
        history: String,
        line: &[Move],
        proved: Option<Value>,
        net: u32,
    ) -> Option<Self> {
        let &first = line.first()?;
        let fact = proved.filter(|value| value.is_mate()).map_or(Fact::Branch(first), |value| {
            let wins = if value.mates() { 1000 } else { 0 };
            Fact::Search(Search {
                history,
                excluded: position.legal_moves().into_iter().filter(|&mv| mv != first).collect(),
                line: line.to_vec(),
                value,
                wdl: Wdl { wins, draws: 0, losses: 1000 - wins },
                depth: line.len() as u32,
                verified_depth: 0,
                nodes: 0,
                net,
            })
        });
        Some(Self { position: position.clone(), fact })
    }

    /// Marks the last move of a legal line, and makes the moves before it branches. A pin holds for them all.
    pub fn of_marked_line(start: &Position, line: &[Move], mark: Mark) -> Vec<Self> {
        let mut position = start.clone();
        let record = |(number, &mv): (usize, &Move)| {
            let is_marked = number == line.len() || mark == Mark::Pinned;
            let (fact, next) =
                (if is_marked { Fact::Mark(mv, mark) } else { Fact::Branch(mv) }, position.play(mv));
            Self { position: std::mem::replace(&mut position, next), fact }
        };
        (1..).zip(line).map(record).collect()
    }

    /// A branch for each move in the first `plies` of a game and of its variations.
    pub fn of_game(game: &pgn::Game, plies: usize) -> Vec<Self> {
        let (mut records, mut open) = (Vec::new(), vec![(pgn::Game::ROOT, game.start().clone(), 0)]);
        while let Some((node, position, ply)) = open.pop() {
            for &child in game[node].children().iter().filter(|_| ply < plies) {
                let mv = game[child].mv();
                records.extend(mv.map(|mv| Self { position: position.clone(), fact: Fact::Branch(mv) }));
                open.push((child, pgn::play(&position, mv), ply + 1));
            }
        }
        records
    }
}

/// What in a game's past could change a search of its last position: a high fifty-move count, and positions
/// that have stood twice. It is empty in most games, and then the search holds on any path.
pub fn history_of(game: &Game) -> String {
    let clock = game.position().halfmove_clock();
    let mut facts: Vec<String> =
        repeated_positions(game).iter().map(|position| bare(position).shredder_fen()).collect();
    facts.sort();
    facts.dedup();
    facts.extend((clock >= CLOCK_THAT_MATTERS).then(|| clock.to_string()));
    facts.join(";")
}

/// The positions that would be a draw if they came again.
pub(super) fn repeated_positions(game: &Game) -> Vec<Position> {
    let keys = [game.repeatable_keys(), &[game.position().key()]].concat();
    let later = game.moves().iter().scan(game.start().clone(), |position, &mv| {
        *position = position.play(mv);
        Some(position.clone())
    });
    later.filter(|position| keys.iter().filter(|&&key| key == position.key()).count() >= 2).collect()
}

/// The position without its counters, as it is searched.
pub(super) fn bare(position: &Position) -> Position {
    let mut setup = position.setup();
    (setup.halfmove_clock, setup.fullmove_number) = (0, 1);
    setup.position().unwrap_or_else(|_| position.clone())
}

/// A line from a file is checked when it is used, since most never are.
pub(super) fn legal_length(start: &Position, line: &[Move]) -> usize {
    let mut position = start.clone();
    let mut play = |mv: Move| position.is_legal(mv).then(|| position.advance(mv)).is_some();
    line.iter().take_while(|&&mv| play(mv)).count()
}

pub(super) fn sort_moves(moves: &mut Vec<Move>) {
    moves.sort_unstable_by_key(|mv| mv.to_bits());
    moves.dedup();
}
