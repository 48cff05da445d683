//! The terms of the evaluation, and where their weights are in the table.

use std::ops::Range;

use plumb_board::Color;

use super::{Tapered, WEIGHTS, sign};

macro_rules! terms {
    ($($group:literal { $($(#[$doc:meta])* $term:ident: $size:expr,)+ })+) => {
        /// One idea of the evaluation. It owns one weight, or a row that something indexes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Term {
            $($($(#[$doc])* $term,)+)+
        }

        impl Term {
            pub const ALL: &[Self] = &[$($(Self::$term,)+)+];
            const SIZES: &[usize] = &[$($($size,)+)+];

            /// The heading that `explain` shows the term under.
            pub const fn group(self) -> &'static str {
                match self {
                    $($(Self::$term)|+ => $group,)+
                }
            }
        }
    };
}

terms! {
    "Material" {
        /// By role.
        Material: 6,
        BishopPair: 1,
    }
    "Piece squares" {
        /// By role, then rank, then distance from the edge: the board's two halves share their weights.
        Squares: 6 * 32,
    }
    "Mobility" {
        /// These four by the number of safe squares that the piece attacks.
        KnightMobility: 9,
        BishopMobility: 14,
        RookMobility: 15,
        QueenMobility: 28,
    }
    "Piece activity" {
        /// For a knight, then a bishop.
        Outpost: 2,
        MinorBehindPawn: 1,
        /// For each pawn on the colour of its side's bishop.
        BadBishop: 1,
        RookOnOpenFile: 1,
        RookOnHalfOpenFile: 1,
    }
    "Doubled pawns" {
        DoubledPawn: 1,
    }
    "Isolated pawns" {
        IsolatedPawn: 1,
    }
    "Pawn chains" {
        /// These two by rank.
        DefendedPawn: 8,
        PawnsAbreast: 8,
        /// A pawn with no defender, on a file that enemy rooks can look down.
        ExposedPawn: 1,
    }
    "Passed pawns" {
        /// These three by rank.
        PassedPawn: 8,
        BlockedPasser: 8,
        FreePasser: 8,
        /// These two by a king's distance from the square ahead of an advanced passer.
        PasserEscort: 8,
        PasserPursuit: 8,
        /// Outside the square of a king that has no pieces to help it.
        UnstoppablePasser: 1,
    }
    "King safety" {
        /// These two by the rank of the nearest pawn (0 for none) on the king's file, then on one beside it.
        Shelter: 16,
        Storm: 16,
        /// By the attacker's role, for each square around the king that it attacks.
        KingZoneAttack: 6,
        /// By the number of attackers: without a queen on their side, then with one.
        KingAttackers: 12,
        /// By the number of attacked squares around the king that nothing else defends.
        WeakKingSquares: 9,
        /// By the role that can check from a safe square.
        SafeCheck: 6,
        /// By the number of squares on open lines to the king.
        KingExposure: 28,
    }
    "Threats" {
        /// These three by the role of the victim.
        AttackedByPawn: 6,
        AttackedByMinor: 6,
        AttackedByRook: 6,
        AttackedByKing: 1,
        Hanging: 1,
        PawnPushThreat: 1,
    }
    "Tempo" {
        Tempo: 1,
    }
}

impl Term {
    /// Where each term starts, and then where the last one ends.
    const STARTS: [usize; Self::SIZES.len() + 1] = {
        let (mut starts, mut term) = ([0; Self::SIZES.len() + 1], 0);
        while term < Self::SIZES.len() {
            starts[term + 1] = starts[term] + Self::SIZES[term];
            term += 1;
        }
        starts
    };

    pub const WEIGHT_COUNT: usize = Self::STARTS[Self::SIZES.len()];

    #[inline(always)]
    pub(super) const fn slot(self, index: usize) -> usize {
        debug_assert!(index < Self::SIZES[self as usize]);
        Self::STARTS[self as usize] + index
    }

    /// The term's part of [`WEIGHTS`].
    pub const fn slots(self) -> Range<usize> {
        Self::STARTS[self as usize]..Self::STARTS[self as usize + 1]
    }
}

/// A weight that applies to one side, `count` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    pub color: Color,
    pub term: Term,
    pub slot: usize,
    pub count: i32,
}

impl Feature {
    /// What the feature adds to White's score.
    pub fn value(&self) -> Tapered {
        WEIGHTS[self.slot] * (self.count * sign(self.color))
    }
}
