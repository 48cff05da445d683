//! Training positions, packed so that a hundred million fit in memory.

use std::path::PathBuf;

use anyhow::ensure;
use plumb_board::{Bitboard, Color, Piece, Position, random::Random};
use plumb_eval::nnue::{COUNTS, Inputs, Sight};

use super::settings::Settings;
use crate::data::{self, Record};

pub const MAX_PIECES: usize = 32;

/// Samples are shuffled once, and each epoch then shuffles runs of this many. That mixes batches
/// nearly as well, and reads memory in order.
pub const RUN: usize = 64;

#[derive(Clone, Copy)]
pub struct Sample {
    occupied: Bitboard,
    /// Four bits for the piece on each occupied square.
    pieces: [u8; MAX_PIECES / 2],
    turn: Color,
    /// The files of each side's rooks that may castle.
    castling: [u8; 2],
    /// The points that the side to move should expect.
    pub target: f32,
}

const _: () = assert!(size_of::<Sample>() == 32);

/// The rows of weights that a sample uses: each in the view of the side to move, and in its opponent's.
#[derive(Debug, Default, PartialEq)]
pub struct Rows {
    pub features: Vec<[u16; 2]>,
    /// The counts that are not zero, with their amounts.
    pub counts: Vec<([u16; 2], f32)>,
}

impl Sample {
    /// There is none for a position with more pieces than a game starts with.
    pub fn new(position: &Position, target: f32) -> Option<Self> {
        let (occupied, mut pieces) = (position.occupied(), [0; MAX_PIECES / 2]);
        for (index, square) in occupied.into_iter().enumerate() {
            *pieces.get_mut(index / 2)? |= (position.piece_at(square)?.index() as u8) << (index % 2 * 4);
        }
        let [white, .., black] = position.castling_rooks().0.to_le_bytes();
        Some(Self { occupied, pieces, turn: position.turn(), castling: [white, black], target })
    }

    #[inline(always)]
    pub fn piece_count(&self) -> usize {
        self.occupied.len()
    }

    #[inline(always)]
    pub fn list_rows(&self, sight: Sight, rows: &mut Rows) {
        let (mut inputs, mut codes) = (Inputs::NONE, u128::from_le_bytes(self.pieces));
        for square in self.occupied {
            inputs.planes.place(Piece::from_index(codes as usize & 0xF).unwrap_or(Piece::WhitePawn), square);
            codes >>= 4;
        }
        let [white, black] = self.castling;
        let castling_rooks = Bitboard(u64::from_le_bytes([white, 0, 0, 0, 0, 0, 0, black]));
        inputs.derive(self.turn, castling_rooks, sight);
        let Inputs { planes, counts } = &inputs;
        let (ours, theirs) = (planes.perspective(self.turn), planes.perspective(!self.turn));
        rows.features.clear();
        planes
            .for_each_feature(|input| rows.features.push([ours.row(input) as u16, theirs.row(input) as u16]));
        rows.counts.resize(2 * COUNTS, Default::default());
        let mut listed = 0;
        for (half, side) in [self.turn, !self.turn].into_iter().enumerate() {
            for (kind, pair) in counts.0.iter().enumerate() {
                let row = (half * COUNTS + kind) as u16;
                rows.counts[listed] = ([row, row ^ COUNTS as u16], pair[side].into());
                listed += usize::from(pair[side] != 0);
            }
        }
        rows.counts.truncate(listed);
    }
}

#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
    pub games: usize,
}

impl Dataset {
    pub fn load(paths: &[PathBuf], settings: &Settings) -> anyhow::Result<Self> {
        let mut dataset = Self::default();
        for path in paths {
            if dataset.room(settings) > 0 {
                data::read(std::slice::from_ref(path), |record| dataset.add(&record, settings))?;
            }
        }
        ensure!(!dataset.training.is_empty(), "the games leave no quiet position to train on");
        Random::new(settings.seed).shuffle(&mut dataset.training);
        Ok(dataset)
    }

    fn room(&self, settings: &Settings) -> usize {
        settings.positions.map_or(usize::MAX, usize::from) - self.training.len() - self.validation.len()
    }

    fn add(&mut self, record: &Record, settings: &Settings) -> anyhow::Result<()> {
        let room = self.room(settings);
        if room == 0 {
            return Ok(());
        }
        self.games += 1;
        // A game held out once is always held out: as a duplicate, relabelled, or among more data.
        let is_held_out = Random::new(record.fingerprint()).fraction() < settings.validation.into();
        let samples = if is_held_out { &mut self.validation } else { &mut self.training };
        ensure!(
            samples.try_reserve(record.plies.len()).is_ok(),
            "memory ran out after {} positions; limit them with --positions",
            samples.len()
        );
        let labelled = record.positions().zip(targets(record, settings));
        let quiet = labelled.filter(|((position, ply), _)| data::is_quiet(position, *ply));
        samples.extend(quiet.filter_map(|((position, _), target)| Sample::new(&position, target)).take(room));
        Ok(())
    }

    /// The training samples in runs, in the order that `random` gives.
    pub fn shuffled_runs(&self, mut random: Random) -> Vec<&[Sample]> {
        let mut runs: Vec<_> = self.training.chunks(RUN).collect();
        random.shuffle(&mut runs);
        runs
    }
}

/// The points that the side to move should expect at each ply: the λ-return of the scores from there on,
/// mixed with the game's result.
pub fn targets(record: &Record, settings: &Settings) -> Vec<f32> {
    let turns = [record.start.turn(), !record.start.turn()];
    let result = |index: usize| record.outcome.points(turns[index % 2]);
    let (mut targets, mut later) = (vec![0.0; record.plies.len()], result(record.plies.len()));
    for (index, ply) in record.plies.iter().enumerate().rev() {
        let expected = data::expected_points(ply.score.into());
        later = expected + settings.lambda * (1.0 - later - expected);
        targets[index] = later + settings.result_weight * (result(index) - later);
    }
    targets
}
