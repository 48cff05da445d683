//! The `.net` file. `docs/internals/formats.md` gives the bytes.

use std::{
    error::Error,
    fmt,
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use super::{MAX_OUTPUT_WEIGHT, Network, Parameters, Shape, Sight, kernel::BLOCK_LANES};

const MAGIC: &[u8] = b"PLUMBNET";
/// One for each [`Sight`].
const VERSIONS: [u32; 3] = [1, 2, 3];

/// Why a network was refused.
#[derive(Debug)]
pub enum NetworkError {
    Unreadable(io::Error),
    NotAFile,
    NotANetwork,
    Version(u32),
    Width(usize),
    Buckets(usize),
    Size,
    Checksum,
    OutputWeight(i16),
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
        let index =
            VERSIONS.iter().position(|&known| known == version).ok_or(NetworkError::Version(version))?;
        let shape = Shape::new(fields.number()? as usize, fields.number()? as usize, Sight::ALL[index])?;
        if bytes.len() != file_size(shape) {
            return Err(NetworkError::Size);
        }
        let [inputs, counts, hidden, outputs] = shape.weight_counts();
        let parameters = Parameters {
            input_weights: fields.list(inputs, i16::from_le_bytes)?,
            count_weights: fields.list(counts, i8::from_le_bytes)?,
            hidden_biases: fields.list(hidden, i16::from_le_bytes)?,
            output_weights: fields.list(outputs, i16::from_le_bytes)?,
            output_biases: fields.list(shape.buckets(), i32::from_le_bytes)?,
        };
        if fields.number()? != crc32fast::hash(&bytes[..bytes.len() - size_of::<u32>()]) {
            return Err(NetworkError::Checksum);
        }
        Self::new(&parameters)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Parameters { input_weights, count_weights, hidden_biases, output_weights, output_biases } =
            self.parameters();
        let header =
            [VERSIONS[self.shape.sight() as usize], self.width() as u32, self.shape.buckets() as u32];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(input_weights.into_iter().flat_map(i16::to_le_bytes));
        bytes.extend(count_weights.into_iter().flat_map(i8::to_le_bytes));
        bytes.extend([hidden_biases, output_weights].into_iter().flatten().flat_map(i16::to_le_bytes));
        bytes.extend(output_biases.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

fn file_size(shape: Shape) -> usize {
    let header = MAGIC.len() + size_of::<[u32; 3]>();
    let [inputs, counts, hidden, outputs] = shape.weight_counts();
    let weights = (inputs + hidden + outputs) * size_of::<i16>() + counts * size_of::<i8>();
    header + weights + shape.buckets() * size_of::<i32>() + size_of::<u32>()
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
                let [oldest, .., newest] = VERSIONS;
                write!(
                    out,
                    "it is in format version {version}, and this release reads versions {oldest} to {newest}"
                )
            }
            Self::Width(width) => write!(
                out,
                "the width is {width}, and must be a multiple of {BLOCK_LANES} from {BLOCK_LANES} to {max_width}"
            ),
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
