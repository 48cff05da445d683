//! The frame of a saved file, as `docs/internals/formats.md` describes it: a head, the table, and a checksum.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write},
    path::Path,
};

use plumb_formats::atomic::AtomicFile;
use plumb_search::SharedTranspositionTable;

use super::{checksum::ChecksumWriter, head::Head};

const MAGIC: &[u8; 8] = b"PLUMBHSH";
const VERSION: u32 = 1;
const CHECKSUM_BYTES: u64 = 4;
/// What a bucket of the transposition table takes in memory.
const BUCKET_BYTES: u64 = 32;
const BUFFER_BYTES: usize = 1 << 16;

/// Where a file's table comes from.
pub enum Table<'a> {
    /// From memory, filled by the evaluation with this fingerprint.
    Live(&'a SharedTranspositionTable, u32),
    Copied(OpenFile),
}

pub fn write(path: &Path, head: &Head, table: Table) -> io::Result<()> {
    let (Table::Live(_, evaluator) | Table::Copied(OpenFile { evaluator, .. })) = table;
    let (mut out, head) = (ChecksumWriter::new(AtomicFile::create(path)?), head.to_bytes());
    out.write_all(MAGIC)?;
    for number in [VERSION, evaluator, head.len() as u32, crc32fast::hash(&head)] {
        out.write_all(&number.to_le_bytes())?;
    }
    out.write_all(&head)?;
    match table {
        Table::Live(table, _) => table.export(&mut out)?,
        Table::Copied(old) => old.copy_table(&mut out)?,
    }
    out.write_all(&out.sum())?;
    out.inner.commit()
}

/// A file whose head has been read.
pub struct OpenFile {
    pub head: Head,
    /// The fingerprint of the evaluation that it was made with.
    pub evaluator: u32,
    /// The size that its table had in memory.
    pub megabytes: u32,
    input: BufReader<File>,
    length: u64,
    table_starts: u64,
}

pub fn open(path: &Path) -> io::Result<OpenFile> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut input = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
    match read_up_to(&mut input, MAGIC.len() as u64)?.as_slice() {
        [] => return Err(io::Error::other("it is empty")),
        magic if magic != MAGIC => return Err(io::Error::other("it is not Plumb's saved analysis")),
        _ => {}
    }
    let version = read_number(&mut input)?;
    if version != VERSION {
        return Err(io::Error::other(format!(
            "it has version {version}, and this Plumb reads version {VERSION}"
        )));
    }
    let (evaluator, length, sum) =
        (read_number(&mut input)?, read_number(&mut input)?, read_number(&mut input)?);
    let head = read_up_to(&mut input, length.into())?;
    if crc32fast::hash(&head) != sum {
        return Err(damaged("its head is cut short or changed"));
    }
    let head = Head::from_bytes(&head).ok_or_else(|| damaged("its game or its lines are not valid"))?;
    let (table_starts, length) = (input.stream_position()?, input.get_ref().metadata()?.len());
    let buckets = u64::from(read_number(&mut input)?) | u64::from(read_number(&mut input)?) << 32;
    // No checksum has vouched for the count yet, but each bucket takes a byte of the file.
    let megabytes = ((buckets.min(length) * BUCKET_BYTES) >> 20) as u32;
    Ok(OpenFile { head, evaluator, megabytes, input, length, table_starts })
}

impl OpenFile {
    pub fn verify(&mut self) -> io::Result<()> {
        let mut checksum = ChecksumWriter::new(io::sink());
        self.input.rewind()?;
        io::copy(&mut self.input.by_ref().take(self.length.saturating_sub(CHECKSUM_BYTES)), &mut checksum)?;
        match read_up_to(&mut self.input, CHECKSUM_BYTES)? == checksum.sum() {
            true => Ok(()),
            false => Err(damaged("its hash table is cut short or changed")),
        }
    }

    fn copy_table(mut self, out: &mut impl Write) -> io::Result<()> {
        self.input.seek(SeekFrom::Start(self.table_starts))?;
        io::copy(&mut self.input.take(self.length - self.table_starts - CHECKSUM_BYTES), out).map(drop)
    }

    pub fn import(&mut self, table: &SharedTranspositionTable, keeps_evaluations: bool) -> io::Result<()> {
        self.input.seek(SeekFrom::Start(self.table_starts))?;
        table.import(&mut self.input, keeps_evaluations).map_err(explain_early_end)
    }
}

fn read_up_to(input: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(length).read_to_end(&mut bytes).map(|_| bytes)
}

fn read_number(input: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    input.read_exact(&mut bytes).map(|()| u32::from_le_bytes(bytes)).map_err(explain_early_end)
}

fn explain_early_end(cause: io::Error) -> io::Error {
    if cause.kind() == ErrorKind::UnexpectedEof { damaged("it is cut short") } else { cause }
}

fn damaged(how: &str) -> io::Error {
    io::Error::other(format!("it is damaged: {how}"))
}
