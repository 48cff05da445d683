//! What searches say about a position: its own, and deeper ones whose lines run through it.

use plumb_board::{Move, Position};

use super::{
    KeyMap, Search, Tree, Value,
    entry::{Entry, Kept, Summary},
    minimax::FIFTY_MOVES,
};

/// A search overrules one of other moves, or of a later position, if it is deeper there by more than this.
/// With equal nodes, depths differ by as much.
const CLEARLY_DEEPER: u32 = 2;
/// A line is followed this far even through positions that the tree lacks, since the root may have moved there.
const PLIES_ALWAYS_FOLLOWED: usize = 2;

/// A search, as seen from a position on its line.
#[derive(Clone, Copy)]
pub struct Evidence<'t> {
    pub search: &'t Search,
    /// How far down the line the position is.
    plies: usize,
    pub effort: u64,
}

impl<'t> Evidence<'t> {
    fn own(kept: &'t Kept) -> Self {
        Self { search: &kept.search, plies: 0, effort: kept.effort }
    }

    pub fn line(self) -> &'t [Move] {
        &self.search.line[self.plies..]
    }

    pub fn best_move(self) -> Move {
        self.search.line[self.plies]
    }

    pub fn excluded(self) -> &'t [Move] {
        if self.plies == 0 { &self.search.excluded } else { &[] }
    }

    pub fn value(self) -> Value {
        self.search.value.later(self.plies)
    }

    pub fn depth(self) -> u32 {
        self.search.depth.saturating_sub(self.plies as u32)
    }

    pub fn verified_depth(self) -> u32 {
        if self.plies == 0 { self.search.verified_depth } else { 0 }
    }

    pub fn authority(self) -> impl Ord + use<> {
        let value = self.value();
        (
            value.is_mate().then_some(value.0.abs()),
            self.depth(),
            self.effort,
            value,
            self.best_move().to_bits(),
        )
    }

    /// How many plies the fifty-move rule must leave for the score to stand. A mate must fit in whole,
    /// since other defences than those of its line may put a capture off.
    pub fn plies_needed(self, start: &Position) -> u32 {
        let mut position = start.clone();
        let mut is_quiet = |mv: Move| {
            position.is_legal(mv).then(|| position.advance(mv)).is_some() && position.halfmove_clock() > 0
        };
        let quiet = self.line().iter().take_while(|&&mv| is_quiet(mv)).count();
        let to_progress = (quiet + 1).min(self.line().len()) as u32;
        self.value().plies_to_mate().filter(|_| quiet > 0).unwrap_or(to_progress).min(FIFTY_MOVES)
    }

    /// Whether it is a mate that the fifty-move count here cannot spoil.
    pub fn is_final(self, position: &Position) -> bool {
        self.value().is_mate()
            && self.plies_needed(position) <= FIFTY_MOVES.saturating_sub(position.halfmove_clock()).max(1)
    }

    /// Whether it saw the other's move too, far deeper, and found less in the position.
    pub fn caps(self, other: Self) -> bool {
        self.value() < other.value()
            && self.depth() > other.depth().saturating_add(CLEARLY_DEEPER)
            && !self.excluded().contains(&other.best_move())
            && !(self.value().is_mate() || other.value().is_mate())
    }

    fn outranks(self, own: Summary) -> bool {
        match own.whole {
            None => self.value().is_mate() || self.depth() > 0,
            Some((depth, is_mate)) => {
                !is_mate && (self.value().is_mate() || self.depth() > u32::from(depth) + CLEARLY_DEEPER)
            }
        }
    }
}

/// The searches that outrank those of a position on their line. Without them, a glance at the position after
/// a move would replace a night's work on that move.
pub struct Inheritance<'t>(KeyMap<Evidence<'t>>);

impl<'t> Inheritance<'t> {
    pub fn of(tree: &'t Tree, root: &Position) -> Self {
        let mut inheritance = Self(KeyMap::default());
        for entry in &tree.entries {
            entry
                .searches()
                .for_each(|kept| inheritance.hand_down(&kept.search, &entry.position, tree, root));
        }
        inheritance
    }

    fn hand_down(&mut self, search: &'t Search, start: &Position, tree: &Tree, root: &Position) {
        let mut position = start.clone();
        for (plies, &mv) in (1..search.line.len()).zip(&search.line) {
            if !position.is_legal(mv) {
                return;
            }
            position.advance(mv);
            let evidence = Evidence { search, plies, effort: 0 };
            let own = tree.by_key.get(&position.key()).map(|&(_, summary)| summary);
            let own = own.or((position.key() == root.key()).then(Summary::default));
            if own.is_some_and(|own| evidence.outranks(own)) {
                let heir = self.0.entry(position.key()).or_insert(evidence);
                *heir = std::cmp::max_by_key(*heir, evidence, |evidence| evidence.authority());
            } else if plies >= PLIES_ALWAYS_FOLLOWED && !search.value.is_mate() {
                return;
            }
        }
    }

    /// What counts for a position, the widest search first.
    pub fn evidence(&self, position: &Position, entry: Option<&'t Entry>) -> Vec<Evidence<'t>> {
        let mut evidence: Vec<_> = entry.into_iter().flat_map(Entry::searches).map(Evidence::own).collect();
        if let Some(&inherited) = self.0.get(&position.key()) {
            match evidence.first_mut().filter(|own| own.excluded().is_empty()) {
                Some(own) => *own = Evidence { effort: own.effort, ..inherited },
                None => evidence.insert(0, inherited),
            }
        }
        evidence
    }
}
