//! The weights as the Rust source that the engine is built from.

use plumb_board::Role;
use plumb_eval::classical::Term;

use super::Weights;

const HEAD: &str = "\
//! The classical weights as (middlegame, endgame), indexed as `terms.rs` says.
//!
//! `plumb-lab tune` writes this file.

use super::{Tapered, Term};

const fn t(middlegame: i32, endgame: i32) -> Tapered {
    Tapered::new(middlegame, endgame)
}

#[rustfmt::skip]
pub static WEIGHTS: [Tapered; Term::WEIGHT_COUNT] = [
";

pub fn source(weights: &Weights) -> String {
    let mut text = HEAD.to_owned();
    for &term in Term::ALL {
        let weights = &weights[term.slots()];
        if term == Term::Squares {
            for (role, half_board) in Role::ALL.into_iter().zip(weights.chunks(32)) {
                text += &section(&format!("{term:?}: {role:?}"), half_board, 4);
            }
        } else {
            text +=
                &section(&format!("{term:?}"), weights, if weights.len().is_multiple_of(6) { 6 } else { 4 });
        }
    }
    text + "];\n"
}

fn section(title: &str, weights: &[[f32; 2]], per_row: usize) -> String {
    let cell =
        |weight: &[f32; 2]| format!(" t({:4}, {:4}),", weight[0].round() as i32, weight[1].round() as i32);
    let row = |weights: &[[f32; 2]]| format!("   {}\n", weights.iter().map(cell).collect::<String>());
    format!("    // {title}\n{}", weights.chunks(per_row).map(row).collect::<String>())
}
