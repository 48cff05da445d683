//! A record as bytes.
//!
//! The frame (magic, version, length, body, CRC) is the same in every version. That lets a reader
//! tell a record of a newer version from one whose version byte is damaged.

use anyhow::{Context, ensure};
use plumb_board::{Move, Position};

use super::{Outcome, Ply, Record};

pub const MAGIC: [u8; 4] = *b"\xC7PLG";
pub const VERSION: u8 = 1;
const HEADER_BYTES: usize = MAGIC.len() + size_of::<u8>() + size_of::<u16>();
pub const MAX_FRAME_BYTES: usize = HEADER_BYTES + u16::MAX as usize + size_of::<u32>();

/// A record whose checksum holds.
pub struct Frame<'a> {
    pub version: u8,
    pub body: &'a [u8],
}

impl<'a> Frame<'a> {
    /// The frame that `bytes` begin with, if it is whole.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (&[version, low, high], rest) = bytes.strip_prefix(&MAGIC)?.split_first_chunk()?;
        let (body, rest) = rest.split_at_checked(u16::from_le_bytes([low, high]).into())?;
        let checksum = u32::from_le_bytes(*rest.first_chunk()?);
        (checksum == crc32fast::hash(&bytes[..HEADER_BYTES + body.len()])).then_some(Self { version, body })
    }

    pub fn size(&self) -> usize {
        HEADER_BYTES + self.body.len() + size_of::<u32>()
    }

    pub fn to_bytes(&self) -> anyhow::Result<Vec<u8>> {
        let length = u16::try_from(self.body.len()).ok().context("the game is too long to store")?;
        let mut bytes = [&MAGIC[..], &[self.version], &length.to_le_bytes(), self.body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }
}

/// Outcomes are stored as White's half points.
const OUTCOMES: [Outcome; 3] = [Outcome::BlackWins, Outcome::Draw, Outcome::WhiteWins];

impl Record {
    /// The record as it stands in a file.
    pub fn to_bytes(&self) -> anyhow::Result<Vec<u8>> {
        self.check_moves()?;
        let outcome = OUTCOMES.iter().take_while(|&&outcome| outcome != self.outcome).count();
        let fen = self.start.shredder_fen();
        let mut body = vec![outcome as u8, fen.len().try_into()?];
        body.extend(fen.bytes());
        for ply in &self.plies {
            body.extend(ply.mv.to_bits().to_le_bytes());
            body.extend(ply.score.to_le_bytes());
        }
        Frame { version: VERSION, body: &body }.to_bytes()
    }

    pub(super) fn from_body(body: &[u8]) -> anyhow::Result<Self> {
        let (&[outcome, fen_length], rest) = body.split_first_chunk().context("it is empty")?;
        let outcome = *OUTCOMES.get(usize::from(outcome)).context("its outcome is unknown")?;
        let (fen, rest) = rest.split_at_checked(fen_length.into()).context("its FEN is cut short")?;
        let start: Position =
            str::from_utf8(fen).ok().and_then(|fen| fen.parse().ok()).context("its FEN is not valid")?;
        let (plies, leftover) = rest.as_chunks();
        ensure!(leftover.is_empty(), "its last move is cut short");
        let plies =
            plies.iter().map(parse_ply).collect::<Option<_>>().context("one of its moves is blank")?;
        let record = Self { start, plies, outcome };
        record.check_moves()?;
        Ok(record)
    }

    fn check_moves(&self) -> anyhow::Result<()> {
        let mut position = self.start.clone();
        for ply in &self.plies {
            ensure!(position.is_legal(ply.mv), "the move {} is illegal in {position}", ply.mv);
            position = position.play(ply.mv);
        }
        Ok(())
    }
}

fn parse_ply(&[move_low, move_high, score_low, score_high]: &[u8; 4]) -> Option<Ply> {
    let mv = Move::from_bits(u16::from_le_bytes([move_low, move_high]))?;
    Some(Ply { mv, score: i16::from_le_bytes([score_low, score_high]) })
}
