//! What a line of play achieves, and by which tactical motifs. Nothing here searches: the line is the proof.

mod combination;
mod drawing;
mod line;
mod material;
mod mates;
mod motif;
mod patterns;
mod safety;
pub mod words;

pub use combination::Combination;
pub use drawing::Drawing;
pub use line::Line;
pub use material::{Material, value};
pub use motif::Motif;
pub use patterns::Pattern;
pub use safety::{attacks_from, exchange_gain, is_en_prise, is_loose, role_on};
