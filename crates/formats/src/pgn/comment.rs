//! Comments: where one ends, and its text on the way in and out.

use super::syntax;

/// PGN cannot escape a brace, so those in a comment are written in their full-width forms.
const BRACES: [(char, &str); 2] = [('{', "｛"), ('}', "｝")];

/// The length of the comment that a text starts with, if its braces balance before the game ends.
pub fn balanced_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (index, &byte) in text.strip_prefix('{')?.as_bytes().iter().enumerate() {
        let after = || &text[index + 2..];
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 0 => return Some(index + 2),
            b'}' => depth -= 1,
            b'\n' if syntax::opens_a_tag(after().trim_start_matches([' ', '\t'])) => return None,
            // A brace in a comment that starts with `;` closes nothing.
            b'\n' | b' ' if after().starts_with(';') => return None,
            _ => {}
        }
    }
    None
}

/// Whether a comment has run over moves and into the next comment, because its own `}` is missing.
pub fn swallows_moves(comment: &str) -> bool {
    let has_moves = |text: &str| text.split(syntax::ends_a_word).any(syntax::starts_with_a_move);
    comment.rsplit_once('{').is_some_and(|(before, _)| has_moves(before))
}

/// The text of a comment's token.
pub fn read(token: &str) -> String {
    let braced = token.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    tidy(braced.or(token.strip_prefix(';')).unwrap_or(token))
}

pub fn tidy(text: &str) -> String {
    let text = text.trim();
    let text = if text.contains("[%") { unwrap_commands(text) } else { text.to_owned() };
    if text.is_ascii() {
        return text;
    }
    BRACES.iter().fold(text, |text, (brace, wide)| text.replace(wide, &brace.to_string()))
}

pub fn write(comment: &str) -> String {
    let inside = BRACES.iter().fold(comment.to_owned(), |text, &(brace, wide)| text.replace(brace, wide));
    format!("{{{inside}}}")
}

/// Puts each command such as `[%cal Ge2e4,Rd2d4]` back on one line, where programs look for it.
fn unwrap_commands(comment: &str) -> String {
    if !comment.bytes().any(|byte| matches!(byte, b'\n' | b',')) {
        return comment.to_owned();
    }
    let mut parts = comment.split("[%");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (command, after) = part.split_at(part.find(']').unwrap_or(0));
        text += "[%";
        text += &match command.split_whitespace().collect::<Vec<_>>()[..] {
            [name @ ("cal" | "csl"), ref shapes @ ..] => format!("{name} {}", shapes.concat()),
            ref words if command.contains('\n') => words.join(" "),
            _ => command.to_owned(),
        };
        text += after;
    }
    text
}
