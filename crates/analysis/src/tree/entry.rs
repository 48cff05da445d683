//! All that is known of one position.

use plumb_board::{Move, Position};

use super::{Fact, Mark, Search, record::sort_moves};

pub struct Entry {
    pub position: Position,
    /// One for each history and set of excluded moves, in the order of [`Kept::question`].
    kept: Vec<Kept>,
    marks: Vec<(Move, Mark)>,
}

pub struct Kept {
    pub search: Search,
    /// The most nodes that any search of the question took. The deepest need not be the longest.
    pub effort: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub is_searched: bool,
    /// Of the search that excluded nothing: its depth, and whether it found a mate.
    pub whole: Option<(u16, bool)>,
}

impl Kept {
    fn question(search: &Search) -> (Option<&str>, usize, impl Iterator<Item = u16>) {
        let history = (!search.history.is_empty()).then_some(search.history.as_str());
        (history, search.excluded.len(), search.excluded.iter().map(|mv| mv.to_bits()))
    }

    fn improve(&mut self, mut search: Search) -> bool {
        let is_better = search.authority() > self.search.authority();
        let is_new =
            is_better || search.nodes > self.effort || search.verified_depth > self.search.verified_depth;
        self.effort = self.effort.max(search.nodes);
        search.verified_depth = search.verified_depth.max(self.search.verified_depth);
        if is_better {
            self.search = search;
        } else {
            self.search.verified_depth = search.verified_depth;
        }
        is_new
    }
}

impl Entry {
    pub fn new(position: Position) -> Self {
        Self { position, kept: Vec::new(), marks: Vec::new() }
    }

    /// Returns whether the fact was new.
    pub fn learn(&mut self, fact: Fact) -> bool {
        match fact {
            Fact::Search(search) => self.keep(search),
            Fact::Branch(mv) => self.mark(mv).is_none() && self.set_mark(mv, Mark::Added),
            Fact::Mark(mv, mark) => self.set_mark(mv, mark),
        }
    }

    fn keep(&mut self, mut search: Search) -> bool {
        sort_moves(&mut search.excluded);
        let place = self.kept.binary_search_by(|kept| {
            let (old, new) = (Kept::question(&kept.search), Kept::question(&search));
            (old.0, old.1).cmp(&(new.0, new.1)).then_with(|| old.2.cmp(new.2))
        });
        match place {
            Ok(index) => return self.kept[index].improve(search),
            Err(index) => {
                // Most positions have one or two, and a vector would make room for four.
                self.kept.reserve_exact(1);
                self.kept.insert(index, Kept { effort: search.nodes, search });
            }
        }
        true
    }

    fn set_mark(&mut self, mv: Move, mark: Mark) -> bool {
        let is_new = self.mark(mv) != Some(mark);
        self.marks.retain(|&(marked, _)| marked != mv);
        self.marks.push((mv, mark));
        is_new
    }

    pub fn mark(&self, mv: Move) -> Option<Mark> {
        self.marks.iter().find(|&&(marked, _)| marked == mv).map(|&(_, mark)| mark)
    }

    pub fn search(&self, history: &str, excluded: &[Move]) -> Option<&Search> {
        let mut searches = self.kept.iter().map(|kept| &kept.search);
        searches.find(|search| search.history == history && search.excluded == excluded)
    }

    /// The searches that hold on any path, the widest first.
    pub fn searches(&self) -> impl Iterator<Item = &Kept> {
        self.kept.iter().take_while(|kept| kept.search.history.is_empty())
    }

    pub fn summary(&self) -> Summary {
        let whole =
            self.searches().next().map(|kept| &kept.search).filter(|search| search.excluded.is_empty());
        let whole = whole.map(|search| (search.depth.try_into().unwrap_or(u16::MAX), search.value.is_mate()));
        Summary { is_searched: self.is_searched(), whole }
    }

    /// Whether its searches give the position a score: they cover every move that is not banned, or one mates.
    pub fn is_searched(&self) -> bool {
        let is_banned = |mv: Move| self.mark(mv) == Some(Mark::Banned);
        let is_known = |&mv: &Move| is_banned(mv) || self.searches().any(|kept| kept.search.line[0] == mv);
        self.searches().any(|Kept { search, .. }| match search.value.mates() {
            true => !is_banned(search.line[0]),
            false => search.excluded.iter().all(is_known),
        })
    }
}
