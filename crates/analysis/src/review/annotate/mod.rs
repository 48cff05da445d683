//! Writing a review into its game, beside what the user wrote and in place of any earlier review.

mod mark;
mod read_back;

use mark::{EVAL, Mark};
use plumb_board::Move;
use plumb_formats::pgn::{Game, Node, NodeId};

use super::{Merit, Review, ReviewedMove, WhiteScore};
use crate::repertoire::Departure;

/// The glyphs from `!` to `?!`, of which a move has only one.
const QUALITY_GLYPHS: std::ops::RangeInclusive<u16> = 1..=6;
const GOOD_MOVE: u16 = 1;

/// What becomes of an `[%eval]` by another program. Only one can be drawn, and it must fit our verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OtherEvals {
    #[default]
    KeepAsText,
    Replace,
}

impl Review {
    /// Adds evaluations, glyphs, explanations and better lines to the game that was reviewed. Where the user
    /// has a glyph or the same variation already, theirs stands.
    pub fn annotate(&self, game: &mut Game) {
        self.annotate_with(game, OtherEvals::default(), None);
    }

    pub fn annotate_with(&self, game: &mut Game, other_evals: OtherEvals, departure: Option<&Departure>) {
        remove_annotations(game);
        for line in self.lines() {
            for (ply, reviewed) in line.moves.iter().enumerate() {
                retire_evals(&mut game[reviewed.node], other_evals);
                let mut mark = mark_of(reviewed, line.comment(ply));
                if let Some(departure) = departure.filter(|departure| departure.node == reviewed.node) {
                    mark.text += &format!(" {}", departure.text());
                }
                mark.before = (ply == 0).then_some(reviewed.before);
                add_glyph(&mut game[reviewed.node], reviewed, &mut mark);
                add_better_line(game, reviewed, &mut mark);
                game[reviewed.node].comments.push(mark.to_string());
            }
        }
    }

    /// "Book." is said once, where the book ends.
    fn comment(&self, ply: usize) -> String {
        let reviewed = &self.moves[ply];
        let is_book = |later: &ReviewedMove| later.notes.merit == Some(Merit::Book);
        match (reviewed.judgement.zip(self.explanation(ply)), reviewed.notes.merit) {
            (Some((judgement, explanation)), _) => format!("{} {}", judgement.sentence(), explanation.text),
            (_, Some(Merit::Book)) if self.moves[ply + 1..].iter().any(is_book) => String::new(),
            (_, Some(Merit::Book)) => match self.opening() {
                Some(opening) => format!("Book: {}.", opening.name),
                None => Merit::Book.sentence().to_owned(),
            },
            (_, merit) => merit.map_or("", Merit::sentence).to_owned(),
        }
    }
}

fn mark_of(reviewed: &ReviewedMove, text: String) -> Mark {
    let uci = |moves: &[Move]| moves.iter().map(|&mv| crate::json::uci(Some(mv))).collect::<Vec<_>>();
    let plies_kept = if reviewed.judgement.is_some() { usize::MAX } else { 1 };
    Mark {
        best: uci(&reviewed.best_line).into_iter().take(plies_kept).collect(),
        refutation: uci(&reviewed.notes.refutation),
        judgement: reviewed.judgement,
        merit: reviewed.notes.merit,
        has_one_answer: reviewed.notes.has_one_answer,
        after: Some(reviewed.after).filter(|after| !matches!(after, WhiteScore::Mate { moves: 0, .. })),
        text,
        ..Mark::default()
    }
}

fn add_glyph(node: &mut Node, reviewed: &ReviewedMove, mark: &mut Mark) {
    let praise = reviewed.notes.merit.filter(|&merit| merit != Merit::Book).map(|_| GOOD_MOVE);
    let is_free = !node.nags.iter().any(|nag| QUALITY_GLYPHS.contains(nag));
    mark.nag = reviewed.judgement.map(|judgement| judgement.glyph().1).or(praise).filter(|_| is_free);
    node.nags.splice(0..0, mark.nag);
}

fn add_better_line(game: &mut Game, reviewed: &ReviewedMove, mark: &mut Mark) {
    let branch = game[reviewed.node].parent().unwrap_or(Game::ROOT);
    let is_there = game[branch].children().iter().any(|&child| game[child].mv() == reviewed.best());
    if reviewed.judgement.is_some() && !is_there {
        reviewed.best_line.iter().fold(branch, |parent, &mv| game.add(parent, Some(mv)));
        mark.plies = Some(reviewed.best_line.len());
        mark.best.truncate(1);
    }
}

fn retire_evals(node: &mut Node, other_evals: OtherEvals) {
    node.comments.retain_mut(|comment| {
        let had_text = !comment.trim().is_empty();
        while let Some((before, value, after)) = split_at_eval(comment) {
            let kept = format!("(earlier eval {})", value.trim());
            let parts =
                [before.trim(), if other_evals == OtherEvals::Replace { "" } else { &kept }, after.trim()];
            *comment = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
        }
        !had_text || !comment.is_empty()
    });
}

/// The text before an `[%eval]`, its value, and the text after it.
fn split_at_eval(comment: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = comment.split_once(EVAL)?;
    rest.split_once(']').map(|(value, after)| (before, value, after))
}

/// Takes out all that reviews have added to a game, except what the user has worked on since.
pub fn remove_annotations(game: &mut Game) {
    let starts = [Game::ROOT].into_iter().chain(game.variations());
    let nodes: Vec<NodeId> = starts.flat_map(|start| game.line_from(start)).collect();
    for id in nodes {
        while let Some((index, mark, remainder)) = find_mark(&game[id]) {
            let node = &mut game[id];
            node.nags.retain(|&nag| Some(nag) != mark.nag);
            node.comments.splice(index..=index, Some(remainder).filter(|text| !text.is_empty()));
            let is_untouched = |id: NodeId| {
                let node = &game[id];
                let comments = [&node.comments_before, &node.comments, &node.comments_after_variation];
                node.nags.is_empty()
                    && node.children().len() <= 1
                    && comments.iter().all(|list| list.is_empty())
            };
            let is_ours = |&first: &NodeId| {
                Some(game.line_from(first).count()) == mark.plies && game.line_from(first).all(is_untouched)
            };
            if let Some(first) = better_lines(game, id, &mark).into_iter().rfind(is_ours) {
                game.remove(first);
            }
        }
    }
}

/// The place of the comment that has a mark, the mark, and the rest of that comment.
fn find_mark(node: &Node) -> Option<(usize, Mark, String)> {
    let found =
        |(index, comment): (usize, &String)| Mark::find(comment).map(|(mark, rest)| (index, mark, rest));
    node.comments.iter().enumerate().find_map(found)
}

/// The variations that may be the one which a mark says was added.
fn better_lines(game: &Game, played: NodeId, mark: &Mark) -> Vec<NodeId> {
    let (Some(branch), Some(best), Some(_)) = (game[played].parent(), mark.best.first(), mark.plies) else {
        return Vec::new();
    };
    let best = read_back::read_line(&game.position_at(branch), std::slice::from_ref(best)).pop();
    let variations = game[branch].children().iter().skip(1).copied();
    variations.filter(|&first| best.is_some() && game[first].mv() == best).collect()
}
