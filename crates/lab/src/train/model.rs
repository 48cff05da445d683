//! The network in floating point, and its conversion to and from the engine's integers.

use plumb_board::{Square, random::Random};
use plumb_eval::nnue::{
    MAX_OUTPUT_WEIGHT, Network, NetworkError, OUTPUT_BIAS_SCALE, OUTPUT_SCALE, PIECE_PLANES, Parameters,
    Shape, Sight,
};

use super::lanes::{LANES, Lanes};

/// Training keeps every weight within this, so that the integers can hold it.
pub const WEIGHT_LIMIT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_SCALE as f32;

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// A float for each weight of a network: its value, or the loss's gradient with respect to it.
#[derive(Clone, PartialEq)]
pub struct Model {
    pub shape: Shape,
    /// A row for each input.
    pub inputs: Vec<Lanes>,
    /// A row for each count.
    pub counts: Vec<Lanes>,
    pub hidden_biases: Vec<Lanes>,
    /// For each bucket: a row for the side to move, a row for its opponent, and a vector whose
    /// first lane is the bias.
    pub outputs: Vec<Lanes>,
}

impl Model {
    pub fn zero(shape: Shape) -> Self {
        let row = shape.width() / LANES;
        Self {
            shape,
            inputs: vec![Lanes::ZERO; shape.inputs() * row],
            counts: vec![Lanes::ZERO; shape.counts() * row],
            hidden_biases: vec![Lanes::ZERO; row],
            outputs: vec![Lanes::ZERO; shape.buckets() * (2 * row + 1)],
        }
    }

    /// Small weights, with most neurons active and all buckets alike.
    pub fn random(shape: Shape, mut random: Random) -> Self {
        const INPUT_RANGE: f32 = 0.05;
        const HIDDEN_BIAS: f32 = 0.2;
        let mut noise = |count: usize, range: f32| -> Vec<Lanes> {
            let mut draw = |_| (2.0 * random.fraction() as f32 - 1.0) * range;
            (0..count).map(|_| Lanes(std::array::from_fn(&mut draw))).collect()
        };
        let row = shape.width() / LANES;
        let bucket = [noise(2 * row, (shape.width() as f32).sqrt().recip()), vec![Lanes::ZERO]].concat();
        let mut inputs = noise(PIECE_PLANES * Square::ALL.len() * row, INPUT_RANGE);
        inputs.resize(shape.inputs() * row, Lanes::ZERO);
        Self {
            shape,
            inputs,
            counts: vec![Lanes::ZERO; shape.counts() * row],
            hidden_biases: vec![Lanes([HIDDEN_BIAS; LANES]); row],
            outputs: bucket.repeat(shape.buckets()),
        }
    }

    /// The same function with more neurons, more sight, or both.
    pub fn widened(&self, width: Option<usize>, sight: Sight, seed: u64) -> anyhow::Result<Self> {
        let (old, width) = (self.shape, width.unwrap_or(self.shape.width()));
        anyhow::ensure!(width >= old.width(), "{width} is less than the net's width, {}", old.width());
        let shape = Shape::new(width, old.buckets(), sight.max(old.sight()))?;
        Ok(self.grown(shape, Random::new(!seed)))
    }

    /// The same function in a shape that is no smaller, with as many buckets. New inputs and the outputs
    /// of new neurons start at zero.
    pub fn grown(&self, shape: Shape, random: Random) -> Self {
        let mut grown = Self::random(shape, random);
        let (old, new) = (self.row_length(), grown.row_length());
        let copy_rows = |to: &mut [Lanes], from: &[Lanes]| {
            to.chunks_mut(new).zip(from.chunks(old)).for_each(|(to, from)| to[..old].copy_from_slice(from));
        };
        copy_rows(&mut grown.inputs, &self.inputs);
        copy_rows(&mut grown.counts, &self.counts);
        copy_rows(&mut grown.hidden_biases, &self.hidden_biases);
        grown.outputs.fill(Lanes::ZERO);
        for (to, from) in grown.outputs.chunks_mut(2 * new + 1).zip(self.outputs.chunks(2 * old + 1)) {
            copy_rows(&mut to[..2 * new], &from[..2 * old]);
            to[2 * new] = from[2 * old];
        }
        grown
    }

    /// The length of one side's row of hidden neurons, in vectors.
    #[inline(always)]
    pub fn row_length(&self) -> usize {
        self.hidden_biases.len()
    }

    #[inline(always)]
    pub fn bucket_length(&self) -> usize {
        2 * self.row_length() + 1
    }

    /// All weights, in families whose rows mean much the same: the squares of each plane, the hidden
    /// biases, and the buckets. No two counts are alike, so each is its own family. Each comes with the length
    /// of its rows.
    pub fn families(&mut self) -> Vec<(&mut [Lanes], usize)> {
        let (row, bucket) = (self.row_length(), self.bucket_length());
        let mut families = Vec::new();
        families.extend(self.inputs.chunks_mut(Square::ALL.len() * row).map(|plane| (plane, row)));
        families.extend(self.counts.chunks_mut(row).map(|count| (count, row)));
        families.extend([(&mut self.hidden_biases[..], row), (&mut self.outputs[..], bucket)]);
        families
    }

    pub fn vectors(&mut self) -> impl Iterator<Item = &mut Lanes> {
        self.inputs.iter_mut().chain(&mut self.counts).chain(&mut self.hidden_biases).chain(&mut self.outputs)
    }

    /// The weights of counts must fit a byte.
    pub fn clip_counts(&mut self) {
        let limit = f32::from(i8::MAX) / f32::from(self.shape.input_scale());
        self.counts.iter_mut().for_each(|vector| *vector = vector.map(|weight| weight.clamp(-limit, limit)));
    }

    pub fn quantise(&self) -> Result<Network, NetworkError> {
        let buckets = self.outputs.chunks(self.bucket_length()).filter_map(<[Lanes]>::split_last);
        let bias = |(bias, _): (&Lanes, _)| (bias.0[0] * OUTPUT_BIAS_SCALE as f32).round() as i32;
        let scale = self.shape.input_scale();
        Network::new(&Parameters {
            input_weights: to_integers(&self.inputs, scale),
            count_weights: to_integers(&self.counts, scale).into_iter().map(|weight| weight as i8).collect(),
            hidden_biases: to_integers(&self.hidden_biases, scale),
            output_weights: buckets.clone().flat_map(|(_, rows)| to_integers(rows, OUTPUT_SCALE)).collect(),
            output_biases: buckets.map(bias).collect(),
        })
    }
}

impl From<&Network> for Model {
    fn from(network: &Network) -> Self {
        let Parameters { input_weights, count_weights, hidden_biases, output_weights, output_biases } =
            network.parameters();
        let (scale, mut outputs) = (network.shape().input_scale(), Vec::new());
        for (rows, bias) in output_weights.chunks(2 * network.width()).zip(output_biases) {
            let mut last = Lanes::ZERO;
            last.0[0] = bias as f32 / OUTPUT_BIAS_SCALE as f32;
            outputs.extend(to_floats(rows, OUTPUT_SCALE).into_iter().chain([last]));
        }
        Self {
            shape: network.shape(),
            inputs: to_floats(&input_weights, scale),
            counts: to_floats(&count_weights, scale),
            hidden_biases: to_floats(&hidden_biases, scale),
            outputs,
        }
    }
}

fn to_integers(vectors: &[Lanes], scale: i16) -> Vec<i16> {
    vectors
        .iter()
        .flat_map(|vector| vector.0)
        .map(|value| (value * f32::from(scale)).round() as i16)
        .collect()
}

fn to_floats(integers: &[impl Copy + Into<f32>], scale: i16) -> Vec<Lanes> {
    let chunks = integers.as_chunks().0.iter();
    chunks.map(|chunk| Lanes(chunk.map(|integer| integer.into() / f32::from(scale)))).collect()
}
