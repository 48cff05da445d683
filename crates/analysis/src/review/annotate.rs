//! Writing a review into its game, beside what the user wrote and in place of any earlier review.
//!
//! Each of our comments starts with a mark that says what else was added, as in
//! `[%plumb 1,$4,8] [%eval -3.10] Blunder. Nf3 was best.`: format 1, the glyph `$4`, a line of 8 plies.

use plumb_formats::pgn::{Game, NodeId};

use super::{Evaluation, Judgement, Review, ReviewedMove};

const MARK: &str = "[%plumb";
const FORMAT: &str = "1";
/// The glyphs from `!` to `?!`, of which a move has only one.
const QUALITY_GLYPHS: std::ops::RangeInclusive<u16> = 1..=6;

impl Review {
    /// Adds evaluations, glyphs and better lines to the game that was reviewed. Where the user has an
    /// evaluation, a glyph or the same variation already, theirs stands.
    pub fn annotate(&self, game: &mut Game) {
        for reviewed in &self.moves {
            remove_earlier_review(game, reviewed.node);
            annotate_move(game, reviewed);
        }
    }
}

fn annotate_move(game: &mut Game, reviewed: &ReviewedMove) {
    let (mut fields, mut text) = (FORMAT.to_owned(), String::new());
    let node = &mut game[reviewed.node];
    let is_mated = matches!(reviewed.after, Evaluation::Mate { moves: 0, .. });
    if !is_mated && !node.comments.iter().any(|comment| comment.contains("[%eval")) {
        text += &format!(" [%eval {}]", reviewed.after);
    }
    if let Some(judgement) = reviewed.judgement {
        text += &format!(" {} {} was best.", sentence(judgement), reviewed.best_san());
        if !node.nags.iter().any(|nag| QUALITY_GLYPHS.contains(nag)) {
            let (_, nag) = judgement.glyph();
            node.nags.insert(0, nag);
            fields += &format!(",${nag}");
        }
        if let plies @ 1.. = add_better_line(game, reviewed) {
            fields += &format!(",{plies}");
        }
    }
    if !text.is_empty() {
        game[reviewed.node].comments.push(format!("{MARK} {fields}]{text}"));
    }
}

fn sentence(judgement: Judgement) -> String {
    let (first, rest) = judgement.name().split_at(1);
    format!("{}{rest}.", first.to_uppercase())
}

/// Returns how many plies it added.
fn add_better_line(game: &mut Game, reviewed: &ReviewedMove) -> usize {
    let branch = game[reviewed.node].parent().unwrap_or(Game::ROOT);
    if game[branch].children().iter().any(|&child| game[child].mv() == reviewed.best()) {
        return 0;
    }
    let line = &reviewed.best_line;
    line.iter().fold(branch, |parent, &mv| game.add(parent, Some(mv)));
    line.len()
}

/// One of our comments, found inside a comment that another program may have merged or wrapped.
struct Earlier {
    nag: Option<u16>,
    plies: Option<usize>,
    best: Option<String>,
    /// The comment without our part.
    remainder: String,
}

fn remove_earlier_review(game: &mut Game, id: NodeId) {
    let mut comments = game[id].comments.iter().enumerate();
    let Some((index, earlier)) = comments.find_map(|(index, text)| Some((index, Earlier::find(text)?)))
    else {
        return;
    };
    let node = &mut game[id];
    node.nags.retain(|&nag| Some(nag) != earlier.nag);
    if earlier.remainder.is_empty() {
        node.comments.remove(index);
    } else {
        node.comments[index] = earlier.remainder;
    }
    if let Some((best, plies)) = earlier.best.zip(earlier.plies) {
        remove_line(game, id, &best, plies);
    }
}

/// Removes the alternative to a move that we added, unless the user has worked on it since.
fn remove_line(game: &mut Game, played: NodeId, first_move: &str, plies: usize) {
    let branch = game[played].parent().unwrap_or(Game::ROOT);
    let Ok(mv) = plumb_formats::san::parse(&game.position_at(branch), first_move) else { return };
    let is_untouched = |id: NodeId| {
        let node = &game[id];
        let comments = [&node.comments_before, &node.comments, &node.comments_after_variation];
        node.nags.is_empty() && node.children().len() <= 1 && comments.iter().all(|list| list.is_empty())
    };
    let is_ours = |&first: &NodeId| {
        game[first].mv() == Some(mv)
            && game.line_from(first).count() == plies
            && game.line_from(first).all(is_untouched)
    };
    if let Some(first) = game[branch].children()[1..].iter().copied().rfind(is_ours) {
        game.remove(first);
    }
}

impl Earlier {
    fn find(comment: &str) -> Option<Self> {
        let (before, marked) = comment.split_once(MARK)?;
        let (fields, mut rest) = marked.split_once(']')?;
        let fields: Vec<&str> = fields.split(',').map(str::trim).collect();
        let added = fields.strip_prefix(&[FORMAT])?;
        if let Some((_, after)) = after_word(rest, "[%eval").and_then(|value| value.split_once(']')) {
            rest = after;
        }
        let (best, rest) = verdict(rest).map_or((None, rest), |(best, after)| (Some(best.to_owned()), after));
        Some(Self {
            nag: added.iter().find_map(|field| field.strip_prefix('$')?.parse().ok()),
            plies: added.iter().find_map(|field| field.parse().ok()),
            best,
            remainder: format!("{} {}", before.trim(), rest.trim()).trim().to_owned(),
        })
    }
}

/// The move in a leading "Blunder. Nf3 was best.", and the text after that.
fn verdict(text: &str) -> Option<(&str, &str)> {
    let rest = Judgement::ALL.into_iter().find_map(|judgement| after_word(text, &sentence(judgement)))?;
    let (best, rest) = rest.trim_start().split_once(char::is_whitespace)?;
    Some((best, after_word(after_word(rest, "was")?, "best.")?))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.trim_start().strip_prefix(word)
}
