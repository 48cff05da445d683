//! Positions as people paste them: in a board's address, a tag, quotes or a word processor's dashes.

use percent_encoding::percent_decode_str;
use plumb_board::{Game, Position, Variant};

use crate::{
    epd::{self, Record},
    san, text,
};

const OPENERS: &[char] = &['"', '“', '„', '\'', '‘', '`', '[', ']', '(', '<', '>', '=', ':', ',', ';', '.'];
const CLOSERS: &[char] = &['"', '”', '“', '\'', '’', '`', '[', ']', ')', '<', '>'];

/// The one position that a text gives. Whatever follows a FEN must be EPD's operations or UCI's `moves`,
/// since anything else might have changed it.
pub fn position(text: &str) -> Result<(Position, Variant), String> {
    game(text).map(|(game, variant)| (game.position().clone(), variant))
}

/// The same, with the moves that led to the position.
pub fn game(text: &str) -> Result<(Game, Variant), String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let (start, moves) =
        words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let text = start.join(" ");
    let is_epd =
        |rest: &str| rest.contains(';') || rest.split_whitespace().next().is_some_and(epd::is_known_opcode);
    let (position, variant) = if matches!(start, ["startpos"] | ["position", "startpos"]) {
        Default::default()
    } else {
        let (fen, rest) = split_fen(&text).map_err(|cause| format!("bad FEN: {cause}"))?;
        let Record { position, variant, .. } = text.parse()?;
        if is_epd(&rest) {
            return Ok((position.into(), variant));
        }
        if rest.contains(char::is_alphanumeric) {
            // Read as a whole, it has an error that names the field.
            let error = epd::read_fen(&format!("{fen} {rest}")).err().map(|error| error.to_string());
            return Err(text::printable(&error.unwrap_or_else(|| format!("'{rest}' follows the FEN"))));
        }
        (position, variant)
    };
    let mut game = Game::new(position);
    play(&mut game, &moves.get(1..).unwrap_or_default().join(" "))?;
    Ok((game, variant))
}

/// Plays moves in SAN or UCI, with or without their numbers.
pub fn play(game: &mut Game, moves: &str) -> Result<(), String> {
    for word in moves.split_whitespace().map(without_move_number).filter(|word| !word.is_empty()) {
        let mv = game.position().parse_move(word).or_else(|_| san::parse(game.position(), word));
        game.play(mv.map_err(|error| error.to_string())?).map_err(|error| error.to_string())?;
    }
    Ok(())
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

/// Whether a text was meant as one position, even if it is a bad one.
pub fn looks_like_a_position(text: &str) -> bool {
    let has_a_board = text.split_whitespace().any(|word| word == "startpos" || slashes(word) >= 3);
    has_a_board && text.trim().lines().count() <= 2
}

fn slashes(word: &str) -> usize {
    word.matches('/').count() + word.matches("%2F").count() + word.matches("%2f").count()
}

/// The FEN in a line, in plain spelling, and what follows it. It has up to four fields, and then perhaps
/// two counters. A label or number before it is passed over.
pub fn split_fen(line: &str) -> Result<(String, String), String> {
    let mut words = line.split_inclusive(char::is_whitespace);
    let board = words.clone().position(|word| slashes(word) >= 7).unwrap_or(0);
    let first = words.nth(board).filter(|word| slashes(word) > 0);
    let first = first.ok_or_else(|| format!("'{}' does not start with a position", text::excerpt(line)))?;
    let line = unwrap(first.trim_end()) + " " + &words.collect::<String>();
    let line = line.trim_end();
    let line = line.strip_suffix("[/fen]").or(line.strip_suffix("[/FEN]")).unwrap_or(line);

    let (mut fields, mut rest) = (Vec::new(), line.trim_start());
    while fields.len() < 6 {
        let ends_a_field = |letter: char| {
            letter.is_whitespace()
                || letter == ';'
                || CLOSERS.contains(&letter)
                || letter == ',' && fields.len() >= 3
        };
        let (field, after) = rest.split_at(rest.find(ends_a_field).unwrap_or(rest.len()));
        let field = if after.trim().is_empty() { field.trim_end_matches('.') } else { field };
        let field = field.replace(text::is_dash, "-");
        let is_counter = field == "-" || field.bytes().all(|byte| byte.is_ascii_digit());
        if field.is_empty() || epd::is_known_opcode(&field) || fields.len() >= 4 && !is_counter {
            break;
        }
        fields.push(field);
        rest = after.trim_start();
    }
    Ok((fields.join(" "), rest.trim_start_matches(CLOSERS).trim().to_owned()))
}

/// The word that holds the board, without the address or label that is joined to it.
fn unwrap(word: &str) -> String {
    let is_address = word.split_once('/').is_some_and(|(host, _)| host.ends_with(':') || host.contains('.'));
    let word = word.rsplit_once("fen=").map_or(word, |(_, value)| value);
    let word = percent_decode_str(word.split(['?', '&', '#']).next().unwrap_or(word)).decode_utf8_lossy();
    let word = word.replace(['_', '+'], " ");
    let mut slashes = word.trim_end_matches('/').rmatch_indices('/').map(|(index, _)| index);
    let start = match slashes.clone().nth(7) {
        Some(end_of_path) if is_address => end_of_path + 1,
        _ => {
            let before = &word[..slashes.next_back().unwrap_or(0)];
            before.len() - before.rsplit(OPENERS).next().map_or(0, str::len)
        }
    };
    word[start..].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

    #[test]
    fn every_wrapping_gives_the_same_position() {
        let (joined, encoded) = (FEN.replace(' ', "_"), FEN.replace(' ', "%20"));
        for text in [
            joined.clone(),
            encoded.clone(),
            format!("https://lichess.org/analysis/standard/{joined}?color=black#3"),
            format!("lichess.org/editor/{encoded}"),
            format!("https://example.org/a/b?flip=1&fen={}&tab=2", FEN.replace('/', "%2F").replace(' ', "+")),
            format!("[FEN \"{FEN}\"]"),
            format!("[fen]{FEN}"),
            format!("[fen]{FEN}[/fen]"),
            format!("FEN: {FEN}."),
            format!("FEN:{FEN}"),
            format!("12. “{}”", FEN.replace('-', "–").replace(' ', "\u{A0}")),
            format!("`{FEN}`\r\n"),
            format!("{} bm e5; id \"two moves\";", &FEN[..FEN.len() - 4]),
            format!("position fen {FEN}"),
            "position startpos moves e2e4".to_owned(),
        ] {
            assert_eq!(position(&text).map(|(position, _)| position.fen()).as_deref(), Ok(FEN), "{text}");
        }
    }

    #[test]
    fn nothing_that_might_change_the_position_is_passed_over() {
        for (text, cause) in [
            (format!("[FEN \"{FEN}\"] 1... e5"), "follows the sixth field"),
            (format!("{FEN} moves e2e4"), "illegal move e2e4"),
            (FEN.replace(" 0 ", " x "), "the half-move clock 'x'"),
            (FEN.replace(' ', ","), "bad FEN"),
            (format!("8/{FEN}"), "needs 8 ranks"),
            ("hello".to_owned(), "'hello' does not start with a position"),
        ] {
            let message = position(&text).unwrap_err();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
