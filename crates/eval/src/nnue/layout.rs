//! Weights in the order that the kernels read them, and back in the order of the file.

use super::{
    SECOND, Shape,
    kernel::{BLOCK_LANES, BYTE_RUN, Block},
};

/// The byte that stands for a weight of zero in a deep net's rows. The CPU multiplies signed bytes only by
/// unsigned ones, and the changes of the inputs are signed.
pub const ZERO_POINT: u8 = 128;

/// The rows in the order of [`super::changes`].
pub fn to_rows(features: &[i16], counts: &[i8], shape: Shape) -> Vec<i16> {
    let (width, (ours, theirs)) = (shape.width(), counts.split_at(counts.len() / 2));
    let mut rows = Vec::with_capacity(features.len() + counts.len());
    rows.extend_from_slice(features);
    for (ours, theirs) in ours.chunks(width).zip(theirs.chunks(width)) {
        rows.extend(ours.iter().chain(theirs).copied().map(i16::from));
    }
    if shape.is_deep() { pack(&rows, folded(shape), ZERO_POINT) } else { rows }
}

pub fn from_rows(lanes: Vec<i16>, shape: Shape) -> (Vec<i16>, Vec<i8>) {
    let mut rows = if shape.is_deep() { unpack(&lanes, folded(shape), ZERO_POINT) } else { lanes };
    let counts = rows.split_off(shape.inputs() * shape.width());
    let of_side = |side: usize| counts.chunks(shape.width()).skip(side).step_by(2).flatten();
    (rows, of_side(0).chain(of_side(1)).map(|&weight| weight as i8).collect())
}

pub fn to_outputs(weights: &[i16], shape: Shape) -> Vec<i16> {
    if shape.is_deep() { pack(weights, interleaved(shape), 0) } else { weights.to_vec() }
}

pub fn from_outputs(lanes: Vec<i16>, shape: Shape) -> Vec<i16> {
    if shape.is_deep() { unpack(&lanes, interleaved(shape), 0) } else { lanes }
}

/// The order of the bytes in a deep net's rows: a run of neurons from the first half, then their partners.
fn folded(shape: Shape) -> impl Iterator<Item = usize> {
    let (width, half) = (shape.width(), shape.width() / 2);
    (0..shape.inputs() + shape.counts())
        .flat_map(move |row| (row * width..row * width + half).step_by(BYTE_RUN))
        .flat_map(move |run| [run, run + half])
        .flat_map(|run| run..run + BYTE_RUN)
}

/// The order of the bytes in a deep net's second layer: for each block of products, each neuron's weights,
/// with the weight of our product and of theirs in one lane.
fn interleaved(shape: Shape) -> impl Iterator<Item = usize> {
    let (width, half) = (shape.width(), shape.width() / 2);
    (0..shape.buckets() * SECOND * half).flat_map(move |index| {
        let (lane, neuron) = (index % BLOCK_LANES, index / BLOCK_LANES % SECOND);
        let (bucket, block) = (index / (SECOND * half), index % (SECOND * half) / (SECOND * BLOCK_LANES));
        let ours = (bucket * SECOND + neuron) * width + block * BLOCK_LANES + lane;
        [ours, ours + half]
    })
}

/// Two weights to a lane, in this order.
fn pack(weights: &[i16], order: impl Iterator<Item = usize>, zero_point: u8) -> Vec<i16> {
    let mut bytes = Vec::with_capacity(weights.len());
    order.for_each(|place| bytes.push(zero_point.wrapping_add(weights[place] as u8)));
    bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
}

fn unpack(lanes: &[i16], order: impl Iterator<Item = usize>, zero_point: u8) -> Vec<i16> {
    let mut weights = vec![0; 2 * lanes.len()];
    for (place, byte) in order.zip(lanes.iter().flat_map(|lane| lane.to_le_bytes())) {
        weights[place] = byte.wrapping_sub(zero_point).cast_signed().into();
    }
    weights
}

pub fn to_blocks(values: &[i16]) -> Vec<Block> {
    values.as_chunks().0.iter().copied().map(Block).collect()
}

pub fn from_blocks(blocks: &[Block]) -> Vec<i16> {
    blocks.iter().flat_map(|block| block.0).collect()
}
