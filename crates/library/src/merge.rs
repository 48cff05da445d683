//! Taking what is new in another copy of a game. Nothing that the library's copy says is changed.

use std::ops::RangeInclusive;

use plumb_formats::pgn::{Game, Node, Outcome};

/// The glyphs from `!` to `?!`, of which a move has only one.
const QUALITY_GLYPHS: RangeInclusive<u16> = 1..=6;
/// They describe the start, which is the same in both.
const START_TAGS: [&str; 3] = ["FEN", "SetUp", "Variant"];

pub fn merge(ours: &mut Game, theirs: &Game) {
    if ours.start() != theirs.start() {
        return;
    }
    merge_tags(ours, theirs);
    // Each pair is one move in both games, and says whether it is on their main line.
    let mut pairs = vec![(Game::ROOT, Game::ROOT, true)];
    let end = ours.line_from(Game::ROOT).last();
    while let Some((our, their, is_played)) = pairs.pop() {
        merge_notes(&mut ours[our], &theirs[their]);
        for (place, &child) in theirs[their].children().iter().enumerate() {
            let (mv, is_played) = (theirs[child].mv(), is_played && place == 0);
            // A game may list a move twice, as a variation that repeats the main line's first move does.
            let twins_before =
                theirs[their].children()[..place].iter().filter(|&&it| theirs[it].mv() == mv).count();
            match ours[our].children().iter().copied().filter(|&it| ours[it].mv() == mv).nth(twins_before) {
                Some(same) => pairs.push((same, child, is_played)),
                // The user has taken these moves out, and our main line must not grow.
                None if is_played || Some(our) == end => {}
                None => pairs.push((ours.add(our, mv), child, false)),
            }
        }
    }
}

fn merge_tags(ours: &mut Game, theirs: &Game) {
    let is_known = |value: &str| value.contains(char::is_alphanumeric);
    for (name, value) in theirs.tags.iter().filter(|(_, value)| is_known(value)) {
        let is_derived = START_TAGS.iter().chain(&["Result"]).any(|tag| tag.eq_ignore_ascii_case(name));
        if !is_derived && !ours.tag(name).is_some_and(is_known) {
            ours.set_tag(name, value);
        }
    }
    if ours.result == Outcome::Unknown
        && theirs.result != Outcome::Unknown
        && ours.main_line().count() == theirs.main_line().count()
    {
        ours.set_result(theirs.result);
    }
}

fn merge_notes(ours: &mut Node, theirs: &Node) {
    for nag in &theirs.nags {
        let is_rival = |our: &u16| our == nag || QUALITY_GLYPHS.contains(our) && QUALITY_GLYPHS.contains(nag);
        if !ours.nags.iter().any(is_rival) {
            ours.nags.push(*nag);
        }
    }
    // Other programs join, wrap and move comments.
    let known = plain(
        &[&ours.comments_before[..], &ours.comments, &ours.comments_after_variation].concat().join(" "),
    );
    let new = |comments: &[String]| -> Vec<String> {
        comments.iter().filter(|comment| !known.contains(&plain(comment))).cloned().collect()
    };
    ours.comments_before.extend(new(&theirs.comments_before));
    ours.comments.extend(new(&theirs.comments));
    ours.comments_after_variation.extend(new(&theirs.comments_after_variation));
}

/// The words, each between spaces.
fn plain(text: &str) -> String {
    text.split_whitespace().fold(" ".to_owned(), |plain, word| plain + word + " ")
}
