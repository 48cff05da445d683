//! The signs that stand for numeric annotation glyphs (NAGs).

use plumb_board::Color;

use super::syntax;

/// Each stands before those that are a prefix of it.
#[rustfmt::skip]
const SIGNS: [(&str, u16); 52] = [
    ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5), ("?!", 6), ("⁈", 6), ("!", 1), ("?", 2),
    ("□", 7), ("=∞", 44), ("=/∞", 44), ("∞=", 44), ("⯹", 44), ("∞", 13), ("~", 13), ("≈", 13),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+--", 20), ("--+", 21), ("+-", 18), ("-+", 19), ("=", 10),
    ("⨀", 22), ("⊙", 22), ("○", 26), ("⟳", 32), ("↻", 32), ("↑", 36), ("→", 40), ("⇆", 132), ("⇄", 132),
    ("⊕", 138), ("⨁", 138), ("Δ", 140), ("∆", 140), ("∇", 141), ("⌓", 142), ("≥", 142), ("≤", 143),
    ("[#]", DIAGRAM), ("[D]", DIAGRAM),
];

pub const NOVELTY: u16 = 146;
const DIAGRAM: u16 = 201;

/// The glyph that a text starts with, and its length.
pub fn sign(text: &str) -> Option<(u16, usize)> {
    SIGNS.iter().find_map(|&(pattern, nag)| Some((nag, syntax::prefix(text, pattern)?)))
}

/// The glyphs that are spelt with letters.
pub fn word(word: &str) -> Option<u16> {
    match word {
        "N" | "TN" => Some(NOVELTY),
        "RR" => Some(145),
        "D" => Some(DIAGRAM),
        _ => None,
    }
}

/// Whether print puts the sign before the move that it is about.
pub fn precedes_its_move(nag: u16) -> bool {
    matches!(nag, 140..=145)
}

/// Some signs have a number for each side. All but zugzwang are about the side that has just moved.
pub fn after_a_move_by(mover: Color, nag: u16) -> u16 {
    match nag {
        22 => nag + [1, 0][mover],
        26 | 32 | 36 | 40 | 44 | 132 | 138 => nag + [0, 1][mover],
        _ => nag,
    }
}
