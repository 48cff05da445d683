//! The `.net` file. `docs/internals/formats.md` gives the bytes.

use std::{
    error::Error,
    fmt,
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use super::{MAX_OUTPUT_WEIGHT, Network, Parameters, Shape, Sight, Tail, kernel::BLOCK_LANES};

const MAGIC: &[u8] = b"PLUMBNET";
/// What each version holds, from 1 on: a net's sight, and whether it is deep.
const VERSIONS: [(Sight, bool); 4] =
    [(Sight::Pieces, false), (Sight::Relations, false), (Sight::Counts, false), (Sight::Counts, true)];

/// Why a network was refused.
#[derive(Debug)]
pub enum NetworkError {
    Unreadable(io::Error),
    NotAFile,
    NotANetwork,
    Version(u32),
    Width(usize),
    DeepWidth(usize),
    Buckets(usize),
    Size,
    Checksum,
    OutputWeight(i16),
    NotAByte(i16),
    NotFinite,
}

impl Network {
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        // Asked before opening, because opening a named pipe waits for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(NetworkError::NotAFile);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(file_size(Shape::LARGEST) as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut fields = Fields(bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?);
        let version = fields.number()?;
        let known = (1..).zip(VERSIONS).find(|&(known, _)| known == version);
        let (_, (sight, is_deep)) = known.ok_or(NetworkError::Version(version))?;
        let shape =
            Shape::new(fields.number()? as usize, fields.number()? as usize, sight)?.deep_if(is_deep)?;
        if bytes.len() != file_size(shape) {
            return Err(NetworkError::Size);
        }
        let [inputs, counts, hidden, outputs] = shape.weight_counts();
        let [biases, tails] = if is_deep { [0, shape.buckets()] } else { [shape.buckets(), 0] };
        let parameters = Parameters {
            input_weights: fields.weights(inputs, is_deep)?,
            count_weights: fields.list(counts, i8::from_le_bytes)?,
            hidden_biases: fields.list(hidden, i16::from_le_bytes)?,
            output_weights: fields.weights(outputs, is_deep)?,
            output_biases: fields.list(biases, i32::from_le_bytes)?,
            tails: (0..tails)
                .map(|_| fields.list(Tail::FLOATS, f32::from_le_bytes).map(Tail::new))
                .collect::<Result<_, _>>()?,
        };
        if fields.number()? != crc32fast::hash(&bytes[..bytes.len() - size_of::<u32>()]) {
            return Err(NetworkError::Checksum);
        }
        Self::new(&parameters)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Parameters { input_weights, count_weights, hidden_biases, output_weights, output_biases, tails } =
            self.parameters();
        let kind = (self.shape.sight(), self.shape.is_deep());
        let version = VERSIONS.iter().take_while(|&&known| known != kind).count() + 1;
        let header = [version, self.width(), self.shape.buckets()];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().flat_map(|number| (number as u32).to_le_bytes()));
        let narrowed = |weight: i16| weight.to_le_bytes().into_iter().take(weight_size(self.shape));
        bytes.extend(input_weights.into_iter().flat_map(narrowed));
        bytes.extend(count_weights.into_iter().flat_map(i8::to_le_bytes));
        bytes.extend(hidden_biases.into_iter().flat_map(i16::to_le_bytes));
        bytes.extend(output_weights.into_iter().flat_map(narrowed));
        bytes.extend(output_biases.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(tails.iter().flat_map(Tail::floats).flat_map(f32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

fn file_size(shape: Shape) -> usize {
    let header = MAGIC.len() + size_of::<[u32; 3]>();
    let [inputs, counts, hidden, outputs] = shape.weight_counts();
    let weights =
        (inputs + outputs) * weight_size(shape) + counts * size_of::<i8>() + hidden * size_of::<i16>();
    let bias_or_tail = if shape.is_deep() { size_of::<[f32; Tail::FLOATS]>() } else { size_of::<i32>() };
    header + weights + shape.buckets() * bias_or_tail + size_of::<u32>()
}

/// The bytes of an input weight or an output weight.
fn weight_size(shape: Shape) -> usize {
    if shape.is_deep() { size_of::<i8>() } else { size_of::<i16>() }
}

/// The part of a file that is still to be read.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn list<T, const SIZE: usize>(
        &mut self,
        count: usize,
        decode: fn([u8; SIZE]) -> T,
    ) -> Result<Vec<T>, NetworkError> {
        let bytes = self.0.split_off(..count * SIZE).ok_or(NetworkError::Size)?;
        Ok(bytes.as_chunks().0.iter().copied().map(decode).collect())
    }

    fn weights(&mut self, count: usize, are_bytes: bool) -> Result<Vec<i16>, NetworkError> {
        match are_bytes {
            true => self.list(count, |byte| i8::from_le_bytes(byte).into()),
            false => self.list(count, i16::from_le_bytes),
        }
    }

    fn number(&mut self) -> Result<u32, NetworkError> {
        Ok(self.list(1, u32::from_le_bytes)?[0])
    }
}

impl From<io::Error> for NetworkError {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl fmt::Display for NetworkError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (max_width, max_buckets) = (Shape::LARGEST.width(), Shape::LARGEST.buckets());
        match self {
            Self::Unreadable(error) => error.fmt(out),
            Self::NotAFile => write!(out, "it is not a regular file"),
            Self::NotANetwork => write!(out, "it is not a Plumb network"),
            Self::Version(version) => {
                let newest = VERSIONS.len();
                write!(
                    out,
                    "it is in format version {version}, and this release reads versions 1 to {newest}"
                )
            }
            Self::Width(width) => write!(
                out,
                "the width is {width}, and must be a multiple of {BLOCK_LANES} from {BLOCK_LANES} to {max_width}"
            ),
            Self::DeepWidth(width) => {
                write!(
                    out,
                    "the width is {width}, and a deep net's must be a multiple of {}",
                    2 * BLOCK_LANES
                )
            }
            Self::NotAByte(weight) => write!(out, "a weight is {weight}, and a deep net's must fit a byte"),
            Self::NotFinite => write!(out, "one of its weights is not a finite number"),
            Self::Buckets(count) => write!(out, "there are {count} buckets, and must be 1 to {max_buckets}"),
            Self::Size => write!(out, "it is cut short, or longer than its layers need"),
            Self::Checksum => write!(out, "it is damaged: its checksum does not match"),
            Self::OutputWeight(weight) => {
                write!(out, "an output weight is {weight}, and must be within {MAX_OUTPUT_WEIGHT} of zero")
            }
        }
    }
}

impl Error for NetworkError {}
