//! Unpacking gzip, bzip2, Zstandard and zip as streams. The first bytes tell which it is.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufRead, BufReader, Chain, Cursor, Read, Seek, SeekFrom},
    ops::Range,
};

use bzip2::bufread::MultiBzDecoder;
use flate2::{CrcReader, bufread::MultiGzDecoder, read::DeflateDecoder};
use rawzip::{CompressionMethod, ZipArchive};
use ruzstd::decoding::{
    BlockDecodingStrategy, FrameDecoder,
    errors::{FrameDecoderError, ReadFrameHeaderError},
};

const SIGNATURE_BYTES: u64 = 10;

/// The name of the format, if these are the first bytes of an archive.
pub fn format(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [0x1F, 0x8B, ..] => "gzip",
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] | [b'B', b'Z', b'h', _, 0x17, ..] => "bzip2",
        // Lichess's files start with a skippable frame.
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => "zstd",
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => "zip",
        [0xFD, b'7', b'z', b'X', b'Z', ..] => "xz",
        [b'7', b'z', 0xBC, 0xAF, ..] => "7z",
        [b'R', b'a', b'r', b'!', 0x1A, ..] => "RAR",
        _ => return None,
    })
}

type Rewound<R> = BufReader<Chain<Cursor<Vec<u8>>, R>>;

/// The bytes of one file at a time. Only a zip archive has more than one.
pub(crate) enum Unpacked<R> {
    Plain(Rewound<R>),
    Gzip(Box<MultiGzDecoder<Rewound<R>>>),
    Bzip2(MultiBzDecoder<Rewound<R>>),
    Zstd(Box<Frames<Rewound<R>>>),
    Zip(Zip),
}

impl<R: Read> Unpacked<R> {
    /// Of a zip archive it takes the files with these extensions, or all if it has none of them.
    pub fn open(mut input: R, extensions: &[&str]) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start)?;
        let format = format(&start);
        let input = BufReader::new(Cursor::new(start).chain(input));
        Ok(match format {
            None => Self::Plain(input),
            Some("gzip") => Self::Gzip(Box::new(MultiGzDecoder::new(input))),
            Some("bzip2") => Self::Bzip2(MultiBzDecoder::new(input)),
            Some("zstd") => Self::Zstd(Box::new(Frames { input, decoder: FrameDecoder::new() })),
            Some("zip") => Self::Zip(Zip::open(input, extensions).map_err(|cause| damaged("zip", cause))?),
            Some(other) => return Err(io::Error::other(format!("it is packed as {other}: unpack it first"))),
        })
    }

    /// Moves on to the next file, if there is one.
    pub fn next_file(&mut self) -> io::Result<bool> {
        if let Self::Zip(zip) = self { zip.next_file() } else { Ok(false) }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Gzip(input) => input.read(buffer).map_err(|cause| damaged("gzip", cause)),
            Self::Bzip2(input) => input.read(buffer).map_err(|cause| damaged("bzip2", cause)),
            Self::Zstd(input) => input.read(buffer).map_err(|cause| damaged("zstd", cause)),
            Self::Zip(input) => input.read(buffer).map_err(|cause| damaged("zip", cause)),
        }
    }
}

fn damaged(format: &str, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("the {format} archive cannot be unpacked: {cause}"))
}

fn verify_checksum(is_right: bool) -> io::Result<()> {
    if is_right { Ok(()) } else { Err(io::Error::other("its checksum is wrong")) }
}

/// All the frames of a Zstandard stream. The decoder alone stops after the first.
pub(crate) struct Frames<R> {
    input: R,
    decoder: FrameDecoder,
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { input, decoder } = self;
        while decoder.can_collect() == 0 {
            if !decoder.is_finished() {
                let one = BlockDecodingStrategy::UptoBlocks(1);
                decoder.decode_blocks(&mut *input, one).map_err(io::Error::other)?;
                continue;
            }
            let stored = decoder.get_checksum_from_data();
            verify_checksum(stored.is_none() || stored == decoder.get_calculated_checksum())?;
            if input.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match decoder.reset(&mut *input) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => _ = io::copy(&mut input.by_ref().take(length.into()), &mut io::sink())?,
                started => started.map_err(io::Error::other)?,
            }
        }
        decoder.read(buffer)
    }
}

/// A zip archive has its directory at its end, so it is copied, still packed, to a nameless file.
pub(crate) struct Zip {
    copy: File,
    members: VecDeque<Member>,
    current: CrcReader<Box<dyn Read + Send>>,
    checksum: u32,
}

struct Member {
    name: String,
    bytes: Range<u64>,
    method: CompressionMethod,
    is_encrypted: bool,
    checksum: u32,
}

impl Zip {
    fn open(mut input: impl Read, extensions: &[&str]) -> io::Result<Self> {
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut input, &mut copy)?;
        let mut members = directory(copy.try_clone()?).map_err(io::Error::other)?;
        let is_wanted = |member: &Member| {
            let extension = member.name.rsplit_once('.').map_or("", |(_, extension)| extension);
            extensions.iter().any(|wanted| wanted.eq_ignore_ascii_case(extension))
        };
        if members.iter().any(is_wanted) {
            members.retain(is_wanted);
        }
        let mut zip = Self { copy, members, current: CrcReader::new(Box::new(io::empty())), checksum: 0 };
        zip.next_file().map(|_| zip)
    }

    fn next_file(&mut self) -> io::Result<bool> {
        let Some(member) = self.members.pop_front() else { return Ok(false) };
        let mut file = self.copy.try_clone()?;
        file.seek(SeekFrom::Start(member.bytes.start))?;
        let packed = file.take(member.bytes.end - member.bytes.start);
        let refuse = |cause: &str| {
            Err(io::Error::other(format!("{} {cause}: unpack it first", crate::text::excerpt(&member.name))))
        };
        self.current = CrcReader::new(match member.method {
            _ if member.is_encrypted => return refuse("needs a password"),
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            CompressionMethod::BZIP2 => Box::new(MultiBzDecoder::new(BufReader::new(packed))),
            other => return refuse(&format!("is packed by the method {other}")),
        });
        self.checksum = member.checksum;
        Ok(true)
    }
}

impl Read for Zip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.current.read(buffer)?;
        verify_checksum(length > 0 || self.current.crc().sum() == self.checksum).map(|()| length)
    }
}

/// The files of an archive, less the hidden ones that macOS adds.
fn directory(file: File) -> Result<VecDeque<Member>, rawzip::Error> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_file(file, &mut buffer)?;
    let (mut entries, mut members) = (archive.entries(&mut buffer), VecDeque::new());
    while let Some(entry) = entries.next_entry()? {
        let name = String::from_utf8_lossy(entry.file_path().as_bytes()).into_owned();
        if entry.is_dir() || name.rsplit('/').next().is_some_and(|last| last.starts_with('.')) {
            continue;
        }
        let (start, end) = archive.get_entry(entry.wayfinder())?.compressed_data_range();
        members.push_back(Member {
            name,
            bytes: start..end,
            method: entry.compression_method(),
            is_encrypted: entry.flags().is_encrypted(),
            checksum: entry.crc32(),
        });
    }
    Ok(members)
}
