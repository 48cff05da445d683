//! The WDL model, or what a score means: the chances to win, draw and lose, as measured in self-play.

use plumb_board::{Position, Role};

/// The chance to win is `sigmoid((score - even) / spread)`, and to lose the same of `-score`.
///
/// Both numbers are quadratics in the material left, given by their coefficients from the constant
/// up. `plumb-lab wdl` fits them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WdlModel {
    /// The score that wins half of the games.
    pub even: [f64; 3],
    pub spread: [f64; 3],
}

impl WdlModel {
    pub const CLASSICAL: Self = Self { even: [594.2, -1020.9, 536.5], spread: [164.3, -88.4, 49.6] };
    pub const NETWORK: Self = Self { even: [378.7, -400.1, 162.4], spread: [83.6, 11.7, 30.6] };

    /// The material on the board as a fraction of the start's, held to the range that games cover well.
    pub fn material(position: &Position) -> f64 {
        let pawns_worth = |role: Role| position.by_role(role).len() as i32 * role.see_value() / 100;
        f64::from(Role::ALL.into_iter().map(pawns_worth).sum::<i32>().clamp(10, 78)) / 78.0
    }

    /// The chances to win and to lose.
    pub fn chances(&self, score: f64, material: f64) -> (f64, f64) {
        let (even, spread) = (quadratic(self.even, material), quadratic(self.spread, material));
        let win = |score: f64| 1.0 / (1.0 + ((even - score) / spread).exp());
        (win(score), win(-score))
    }

    /// The score in the centipawns that users see, of which 100 are an even chance to win.
    pub fn centipawns(&self, score: i32, position: &Position) -> i32 {
        (100.0 * f64::from(score) / quadratic(self.even, Self::material(position))).round() as i32
    }

    /// Wins, draws and losses in a thousand games.
    pub fn per_mille(&self, score: i32, position: &Position) -> [u32; 3] {
        let (win, loss) = self.chances(score.into(), Self::material(position));
        let [wins, losses] = [win, loss].map(|chance| (1000.0 * chance).round() as u32);
        [wins, 1000u32.saturating_sub(wins + losses), losses]
    }
}

fn quadratic([constant, linear, square]: [f64; 3], x: f64) -> f64 {
    constant + x * (linear + x * square)
}
