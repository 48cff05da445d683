//! A network as plain numbers, as the trainer and the file see it.

use super::{
    Network, NetworkError, Shape, Sight, Tail,
    layout::{from_blocks, from_outputs, from_rows, to_blocks, to_outputs, to_rows},
};

/// Quantisation: the integer that stands for 1.0 in the hidden layer, often called QA.
pub const HIDDEN_SCALE: i16 = 255;
/// The integer that stands for 1.0 in an output weight, often called QB.
pub const OUTPUT_SCALE: i16 = 64;
/// The integer that stands for 1.0 in an output bias: the scale of a squared activation times a weight.
pub const OUTPUT_BIAS_SCALE: i32 = HIDDEN_SCALE as i32 * HIDDEN_SCALE as i32 * OUTPUT_SCALE as i32;
/// The largest output weight whose product with an activation fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_SCALE;

/// A network's weights, in the order of its file.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    /// A row of `width` for each input.
    pub input_weights: Vec<i16>,
    /// A row of `width` for each count.
    pub count_weights: Vec<i8>,
    pub hidden_biases: Vec<i16>,
    /// For each bucket, the weights of the side to move and then those of its opponent. A deep net has
    /// these for each neuron of its second layer.
    pub output_weights: Vec<i16>,
    /// One for each bucket of a shallow net.
    pub output_biases: Vec<i32>,
    /// One for each bucket of a deep net.
    pub tails: Vec<Tail>,
}

impl Parameters {
    fn shape(&self) -> Result<Shape, NetworkError> {
        let Self { input_weights, count_weights, hidden_biases, output_weights, output_biases, tails } = self;
        let lengths = [input_weights.len(), count_weights.len(), hidden_biases.len(), output_weights.len()];
        let (width, buckets) = (hidden_biases.len(), output_biases.len().max(tails.len()));
        for sight in Sight::ALL {
            let shape = Shape::new(width, buckets, sight)?.deep_if(!tails.is_empty())?;
            if shape.weight_counts() == lengths {
                return Ok(shape);
            }
        }
        Err(NetworkError::Size)
    }
}

impl Network {
    pub fn new(parameters: &Parameters) -> Result<Self, NetworkError> {
        let Parameters { input_weights, count_weights, hidden_biases, output_weights, output_biases, tails } =
            parameters;
        let shape = parameters.shape()?;
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        if let Some(&weight) = output_weights.iter().find(|weight| !allowed.contains(weight)) {
            return Err(NetworkError::OutputWeight(weight));
        }
        let mut bytes = input_weights.iter().chain(output_weights).filter(|_| shape.is_deep());
        if let Some(&weight) = bytes.find(|&&weight| i8::try_from(weight).is_err()) {
            return Err(NetworkError::NotAByte(weight));
        }
        if !tails.iter().flat_map(Tail::floats).all(f32::is_finite) {
            return Err(NetworkError::NotFinite);
        }
        Ok(Self {
            shape,
            rows: to_blocks(&to_rows(input_weights, count_weights, shape)),
            hidden_biases: to_blocks(hidden_biases),
            output_weights: to_blocks(&to_outputs(output_weights, shape)),
            output_biases: output_biases.clone(),
            tails: tails.clone(),
        })
    }

    pub fn parameters(&self) -> Parameters {
        let (input_weights, count_weights) = from_rows(from_blocks(&self.rows), self.shape);
        Parameters {
            input_weights,
            count_weights,
            hidden_biases: from_blocks(&self.hidden_biases),
            output_weights: from_outputs(from_blocks(&self.output_weights), self.shape),
            output_biases: self.output_biases.clone(),
            tails: self.tails.clone(),
        }
    }
}
