//! The letters that languages give the pieces.

use std::borrow::Cow;

use crate::san;

#[derive(PartialEq, Eq)]
pub struct Language {
    pub name: &'static str,
    /// King, queen, rook, bishop and knight.
    letters: [&'static str; 5],
}

const fn language(name: &'static str, letters: [&'static str; 5]) -> Language {
    Language { name, letters }
}

pub const ENGLISH: Language = language("English", ["K", "Q", "R", "B", "N"]);

/// Where a game is legal in several, the first counts. Languages with the same letters have one entry.
pub const OTHERS: [Language; 20] = [
    language("German", ["K", "D", "T", "L", "S"]),
    language("French", ["R", "D", "T", "F", "C"]),
    language("Spanish or Italian", ["R", "D", "T", "A", "C"]),
    language("Dutch", ["K", "D", "T", "L", "P"]),
    language("Russian", ["Кр", "Ф", "Л", "С", "К"]),
    language("Portuguese", ["R", "D", "T", "B", "C"]),
    language("Polish", ["K", "H", "W", "G", "S"]),
    language("Czech", ["K", "D", "V", "S", "J"]),
    language("Hungarian", ["K", "V", "B", "F", "H"]),
    language("Romanian", ["R", "D", "T", "N", "C"]),
    language("Ukrainian", ["Кр", "Ф", "Т", "С", "К"]),
    language("Serbian", ["К", "Д", "Т", "Л", "С"]),
    language("Bulgarian", ["Ц", "Д", "Т", "О", "К"]),
    language("Greek", ["Ρ", "Β", "Π", "Α", "Ι"]),
    language("Turkish", ["Ş", "V", "K", "F", "A"]),
    language("Finnish", ["K", "D", "T", "L", "R"]),
    language("Icelandic", ["K", "D", "H", "B", "R"]),
    language("Estonian", ["K", "L", "V", "O", "R"]),
    language("Latvian", ["K", "D", "T", "L", "Z"]),
    language("Lithuanian", ["K", "V", "B", "R", "Ž"]),
];

/// A move as it stands, cut around its squares.
struct Spelling<'a> {
    piece: &'a str,
    squares: &'a str,
    promotion: &'a str,
}

impl Language {
    /// The move with English letters, or `None` if it names a piece by a letter that this language lacks.
    pub fn translate<'a>(&self, word: &'a str) -> Option<Cow<'a, str>> {
        if self.name == ENGLISH.name && word.is_ascii() {
            return Some(word.into());
        }
        let word = latinise(word);
        let Some(Spelling { piece, squares, promotion }) = Spelling::of(&word) else {
            return Some(word.into());
        };
        let is_file = |letter: &&str| ("A"..="H").contains(letter) && *letter != "B";
        let piece = self.to_english(piece).or(Some(piece).filter(is_file))?;
        // UCI's promotions are the same everywhere.
        let is_uci = |letter: &&str| matches!(*letter, "q" | "r" | "b" | "n");
        let promotion = Some(promotion).filter(is_uci).or_else(|| self.to_english(promotion))?;
        Some(format!("{piece}{squares}{promotion}").into())
    }

    /// Whether a word is a move whose letters are not this language's, even if they can be read somehow:
    /// English has no letter for a pawn, and writes files small.
    pub fn finds_foreign(&self, word: &str) -> bool {
        let word = latinise(word);
        Spelling::of(&word)
            .is_some_and(|it| self.to_english(it.piece).and(self.to_english(it.promotion)).is_none())
    }

    fn to_english(&self, letter: &str) -> Option<&'static str> {
        if letter.is_empty() {
            return Some("");
        }
        let is_it = |own: &&str| latinise(own).to_uppercase() == letter.to_uppercase();
        self.letters.iter().position(is_it).map(|index| ENGLISH.letters[index])
    }
}

impl<'a> Spelling<'a> {
    fn of(word: &'a str) -> Option<Self> {
        let (body, tail) = word.split_at(word.rfind(|letter| matches!(letter, '1'..='8'))? + 1);
        let promotion = Some(tail.trim_matches(['=', '/', '(', ')'])).filter(|it| it.chars().count() == 1);
        let (body, promotion) = promotion.map_or((word, ""), |letter| (body, letter));
        let length = match body.chars().next()? {
            'K' if body[1..].starts_with(['p', 'P']) => 2,
            'a'..='h' => 0,
            letter if letter.is_alphabetic() => letter.len_utf8(),
            _ => 0,
        };
        // In `C4` the capital is a file.
        let has_piece = length > 0 && san::looks_like_a_move(&format!("K{}", &body[length..]));
        let (piece, squares) = body.split_at(if has_piece { length } else { 0 });
        (has_piece || san::looks_like_a_move(body)).then_some(Self { piece, squares, promotion })
    }
}

/// Whether a word is a move in some language.
pub fn looks_like_a_move(word: &str) -> bool {
    let fits = |language: &Language| language.translate(word).is_some_and(|it| san::looks_like_a_move(&it));
    fits(&ENGLISH) || ENGLISH.finds_foreign(word) && OTHERS.iter().any(fits)
}

/// People who type Cyrillic or Greek mix its letters with the Latin ones that look the same.
fn latinise(word: &str) -> String {
    let pairs = || "КСТОХАЕРасехрΡΒΑΙ".chars().zip("KCTOXAEPacexpPBAI".chars());
    let latin = |letter| pairs().find(|&(other, _)| other == letter).map_or(letter, |(_, latin)| latin);
    if word.is_ascii() { word.to_owned() } else { word.chars().map(latin).collect() }
}
