//! Counting wood.

use std::ops::Sub;

use plumb_board::{Color, Position, Role};

/// In pawns. The king outweighs everything.
pub fn value(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 99][role]
}

/// How many more men of each role one side has than the other, or how that has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Material([i32; 6]);

impl Material {
    pub fn of(position: &Position, side: Color) -> Self {
        let count = |color, role| position.pieces(color, role).len() as i32;
        Self(Role::ALL.map(|role| count(side, role) - count(!side, role)))
    }

    pub fn count(self, role: Role) -> i32 {
        self.0[role]
    }

    pub fn pawns(self) -> i32 {
        Role::ALL.into_iter().map(|role| self.count(role) * value(role)).sum()
    }

    /// A bishop for a knight is an even trade, and not worth a mention.
    pub fn without_minor_trades(mut self) -> Self {
        let (knights, bishops) = (self.count(Role::Knight), self.count(Role::Bishop));
        if knights * bishops < 0 {
            let traded = knights.abs().min(bishops.abs()) * knights.signum();
            self.0[Role::Knight] -= traded;
            self.0[Role::Bishop] += traded;
        }
        self
    }
}

impl Sub for Material {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(Role::ALL.map(|role| self.count(role) - other.count(role)))
    }
}
