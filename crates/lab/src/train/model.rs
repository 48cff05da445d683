//! The network in floating point, and its conversion to and from the engine's integers.

use std::borrow::Cow;

use plumb_board::{Square, random::Random};
use plumb_eval::nnue::{
    MAX_OUTPUT_WEIGHT, Network, NetworkError, OUTPUT_BIAS_SCALE, OUTPUT_SCALE, PIECE_PLANES, Parameters,
    SECOND, Shape, Sight, THIRD, Tail,
};

use super::lanes::{LANES, Lanes, vectorised};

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
    /// For each bucket: the weights that read the accumulators, then its bias or its tail, padded with zeros.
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
            outputs: vec![Lanes::ZERO; shape.buckets() * bucket_length(shape)],
        }
    }

    /// Small weights, with most neurons active and all buckets alike.
    pub fn random(shape: Shape, mut random: Random) -> Self {
        const INPUT_RANGE: f32 = 0.05;
        const TAIL_RANGE: f32 = 0.25;
        const HIDDEN_BIAS: f32 = 0.2;
        let mut noise = |count: usize, range: f32| -> Vec<Lanes> {
            let mut draw = |_| (2.0 * random.fraction() as f32 - 1.0) * range;
            (0..count).map(|_| Lanes(std::array::from_fn(&mut draw))).collect()
        };
        let row = shape.width() / LANES;
        let mut bucket = noise(shape.output_weights() / LANES, (shape.width() as f32).sqrt().recip());
        if shape.is_deep() {
            let floats =
                noise(Tail::FLOATS.div_ceil(LANES), TAIL_RANGE).into_iter().flat_map(|vector| vector.0);
            let (second_biases, third_biases) = ([HIDDEN_BIAS; SECOND], [HIDDEN_BIAS; THIRD]);
            bucket.extend(padded(Tail { second_biases, third_biases, ..Tail::new(floats) }.floats()));
        } else {
            bucket.push(Lanes::ZERO);
        }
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
        let shape = Shape::new(width, old.buckets(), sight.max(old.sight()))?.deep_if(old.is_deep())?;
        Ok(self.grown(shape, Random::new(!seed)))
    }

    /// The same function in a shape that is no smaller, with as many buckets and layers. New inputs and the outputs
    /// of new neurons start at zero.
    pub fn grown(&self, shape: Shape, random: Random) -> Self {
        let mut grown = Self::random(shape, random);
        // A deep net's rows grow by halves, so that each neuron keeps its partner.
        let parts = 1 + usize::from(shape.is_deep());
        let (old, new) = (self.row_length() / parts, grown.row_length() / parts);
        let copy_rows = |to: &mut [Lanes], from: &[Lanes]| {
            to.chunks_mut(new).zip(from.chunks(old)).for_each(|(to, from)| to[..old].copy_from_slice(from));
        };
        copy_rows(&mut grown.inputs, &self.inputs);
        copy_rows(&mut grown.counts, &self.counts);
        copy_rows(&mut grown.hidden_biases, &self.hidden_biases);
        grown.outputs.fill(Lanes::ZERO);
        for (bucket, to) in grown.outputs.chunks_mut(bucket_length(shape)).enumerate() {
            let (weights, rest) = to.split_at_mut(shape.output_weights() / LANES);
            copy_rows(weights, self.bucket(bucket).0);
            rest.copy_from_slice(self.bucket(bucket).1);
        }
        grown
    }

    /// The length of one side's row of hidden neurons, in vectors.
    #[inline(always)]
    pub fn row_length(&self) -> usize {
        self.hidden_biases.len()
    }

    /// The weights that read the accumulators, and the rest.
    #[inline(always)]
    pub fn bucket(&self, index: usize) -> (&[Lanes], &[Lanes]) {
        let length = bucket_length(self.shape);
        self.outputs[index * length..][..length].split_at(self.shape.output_weights() / LANES)
    }

    #[inline(always)]
    pub fn bucket_mut(&mut self, index: usize) -> (&mut [Lanes], &mut [Lanes]) {
        let length = bucket_length(self.shape);
        self.outputs[index * length..][..length].split_at_mut(self.shape.output_weights() / LANES)
    }

    /// One for each bucket of a deep net.
    pub fn tails(&self) -> Vec<Tail> {
        let buckets = (0..self.shape.buckets()).filter(|_| self.shape.is_deep());
        buckets.map(|index| Tail::new(self.bucket(index).1.iter().flat_map(|vector| vector.0))).collect()
    }

    /// All weights, in families whose rows mean much the same: the squares of each plane, the hidden
    /// biases, and the buckets. No two counts are alike, so each is its own family. Each comes with the length
    /// of its rows.
    pub fn families(&mut self) -> Vec<(&mut [Lanes], usize)> {
        let (row, bucket) = (self.row_length(), bucket_length(self.shape));
        let mut families = Vec::new();
        families.extend(self.inputs.chunks_mut(Square::ALL.len() * row).map(|plane| (plane, row)));
        families.extend(self.counts.chunks_mut(row).map(|count| (count, row)));
        families.extend([(&mut self.hidden_biases[..], row), (&mut self.outputs[..], bucket)]);
        families
    }

    pub fn vectors(&mut self) -> impl Iterator<Item = &mut Lanes> {
        self.inputs.iter_mut().chain(&mut self.counts).chain(&mut self.hidden_biases).chain(&mut self.outputs)
    }

    /// The weights of counts must fit a byte, and in a deep net those of features and of the second layer too.
    pub fn clip_to_bytes(&mut self) {
        let clip = |vectors: &mut [Lanes], scale: f32| {
            let limit = f32::from(i8::MAX) / scale;
            vectors.iter_mut().for_each(|vector| *vector = vector.map(|weight| weight.clamp(-limit, limit)));
        };
        clip(&mut self.counts, self.shape.input_scale().into());
        if self.shape.is_deep() {
            clip(&mut self.inputs, feature_scale(self.shape));
            let scale = self.shape.output_scale().into();
            (0..self.shape.buckets()).for_each(|index| clip(self.bucket_mut(index).0, scale));
        }
    }

    /// Quantisation-aware training (QAT): a deep net's bytes are coarse, so the gradient is taken with the weights
    /// rounded, and they learn to make up for each other's rounding.
    pub fn as_played(&self) -> Cow<'_, Self> {
        if !self.shape.is_deep() {
            return Cow::Borrowed(self);
        }
        let (mut model, scale) = (self.clone(), feature_scale(self.shape));
        vectorised(
            #[inline(always)]
            || {
                for vector in &mut model.inputs {
                    *vector = vector.map(|weight| (weight * scale).round_ties_even() / scale);
                }
            },
        );
        for index in 0..self.shape.buckets() {
            let rounded = to_floats(&self.output_integers(index), self.shape.output_scale());
            model.bucket_mut(index).0.copy_from_slice(&rounded);
        }
        Cow::Owned(model)
    }

    fn output_integers(&self, bucket: usize) -> Vec<i16> {
        to_integers(self.bucket(bucket).0, self.shape.output_scale())
    }

    pub fn quantise(&self) -> Result<Network, NetworkError> {
        let (scale, buckets) = (self.shape.input_scale(), 0..self.shape.buckets());
        let bias = |index: usize| (self.bucket(index).1[0].0[0] * OUTPUT_BIAS_SCALE as f32).round() as i32;
        Network::new(&Parameters {
            input_weights: to_integers(&self.inputs, feature_scale(self.shape)),
            count_weights: to_integers(&self.counts, scale).into_iter().map(|weight| weight as i8).collect(),
            hidden_biases: to_integers(&self.hidden_biases, scale),
            output_weights: buckets.clone().flat_map(|index| self.output_integers(index)).collect(),
            output_biases: buckets.filter(|_| !self.shape.is_deep()).map(bias).collect(),
            tails: self.tails(),
        })
    }
}

impl From<&Network> for Model {
    fn from(network: &Network) -> Self {
        let Parameters { input_weights, count_weights, hidden_biases, output_weights, output_biases, tails } =
            network.parameters();
        let (shape, scale) = (network.shape(), network.shape().input_scale());
        let biases = output_biases.into_iter().map(|bias| padded([bias as f32 / OUTPUT_BIAS_SCALE as f32]));
        let rests = biases.chain(tails.iter().map(|tail| padded(tail.floats())));
        let buckets = output_weights.chunks(shape.output_weights()).zip(rests);
        Self {
            shape,
            inputs: to_floats(&input_weights, feature_scale(shape)),
            counts: to_floats(&count_weights, scale),
            hidden_biases: to_floats(&hidden_biases, scale),
            outputs: buckets
                .flat_map(|(rows, rest)| [to_floats(rows, shape.output_scale()), rest].concat())
                .collect(),
        }
    }
}

/// What stands for 1.0 in a feature's weight.
fn feature_scale(shape: Shape) -> f32 {
    f32::from(shape.input_scale()) / f32::from(shape.feature_unit())
}

/// In vectors.
#[inline(always)]
fn bucket_length(shape: Shape) -> usize {
    (shape.output_weights() + if shape.is_deep() { Tail::FLOATS } else { 1 }).div_ceil(LANES)
}

fn padded(floats: impl IntoIterator<Item = f32>) -> Vec<Lanes> {
    let floats: Vec<f32> = floats.into_iter().collect();
    let vector = |chunk: &[f32]| Lanes(std::array::from_fn(|lane| chunk.get(lane).copied().unwrap_or(0.0)));
    floats.chunks(LANES).map(vector).collect()
}

fn to_integers(vectors: &[Lanes], scale: impl Into<f32>) -> Vec<i16> {
    let scale = scale.into();
    vectors.iter().flat_map(|vector| vector.0).map(|value| (value * scale).round() as i16).collect()
}

fn to_floats(integers: &[impl Copy + Into<f32>], scale: impl Into<f32>) -> Vec<Lanes> {
    let (chunks, scale) = (integers.as_chunks().0.iter(), scale.into());
    chunks.map(|chunk| Lanes(chunk.map(|integer| integer.into() / scale))).collect()
}
