//! Which pieces are on the board, and so which table covers a position.

use std::{collections::HashSet, fmt};

use plumb_board::{Color, Position, Role};

pub const MOST_PIECES: usize = 7;

/// In the order of a table's name.
const ROLES: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// How many of each role a side has beside its king.
type Army = [u8; 5];

/// Two armies in the order of a table's name, whichever colour has which.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Material([Army; 2]);

fn size(army: &Army) -> usize {
    army.iter().copied().map(usize::from).sum()
}

impl Material {
    fn new(mut armies: [Army; 2]) -> Self {
        if (size(&armies[0]), armies[0]) < (size(&armies[1]), armies[1]) {
            armies.reverse();
        }
        Self(armies)
    }

    pub fn of(position: &Position) -> Self {
        Self::new(Color::ALL.map(|color| ROLES.map(|role| position.pieces(color, role).len() as u8)))
    }

    /// Reads a name such as `KRPvKR`.
    pub fn from_name(name: &str) -> Option<Self> {
        let army = |letters: &str| {
            let mut army = Army::default();
            for letter in letters.strip_prefix('K')?.chars() {
                army[ROLES.iter().position(|role| role.letter().to_ascii_uppercase() == letter)?] += 1;
            }
            Some(army)
        };
        let (first, second) = name.split_once('v').filter(|_| name.len() <= MOST_PIECES + 1)?;
        Some(Self::new([army(first)?, army(second)?]))
    }

    /// Every material that has a table.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        let mut newest = vec![Self(Default::default())];
        for _ in 2..MOST_PIECES {
            let grown = newest.iter().flat_map(|material| material.with_one_more());
            newest = grown.collect::<HashSet<_>>().into_iter().collect();
            all.extend(&newest);
        }
        all
    }

    fn with_one_more(self) -> impl Iterator<Item = Self> {
        (0..2 * ROLES.len()).map(move |index| {
            let mut armies = self.0;
            armies.as_flattened_mut()[index] += 1;
            Self::new(armies)
        })
    }

    pub fn pieces(self) -> usize {
        2 + self.0.iter().map(size).sum::<usize>()
    }
}

impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.0.map(|army| {
            let letters = ROLES.iter().zip(army).flat_map(|(role, count)| (0..count).map(|_| role.letter()));
            letters.collect::<String>().to_ascii_uppercase()
        });
        write!(out, "K{first}vK{second}")
    }
}
