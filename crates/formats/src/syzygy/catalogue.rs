//! Which tables exist, which have failed, and how their bytes are read.

use std::{
    collections::HashMap,
    fmt::Display,
    fs::{self, File},
    io::{self, Read},
    mem,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use shakmaty::Chess;
use shakmaty_syzygy::{
    Metric, Syzygy, TableType,
    filesystem::{Filesystem, OsFilesystem, RandomAccessFile, ReadHint},
};

use super::material::Material;
use crate::text;

/// A table up to this size is read whole on first use, which saves system calls and open files.
const HELD_IN_MEMORY: u64 = 1 << 20;

#[derive(Default)]
struct Table {
    path: Option<PathBuf>,
    /// Set once the table has been named in a warning. It is never read again.
    failed: Arc<AtomicBool>,
}

/// Has a place for every table that could exist, so that probing threads share no lock.
pub struct Catalogue {
    tables: HashMap<Material, [Table; 2]>,
    warnings: Mutex<Vec<String>>,
}

fn slot(metric: Metric) -> usize {
    usize::from(metric == Metric::Dtz)
}

fn format_of(metric: Metric) -> TableType {
    [Chess::TBW, Chess::TBZ][slot(metric)].clone()
}

/// The table that a file is, going by its name.
fn identify(path: &Path) -> Option<(Material, Metric)> {
    let extension = path.extension()?;
    let metric = [Metric::Wdl, Metric::Dtz].into_iter().find(|&metric| extension == format_of(metric).ext)?;
    Some((Material::from_name(path.file_stem()?.to_str()?)?, metric))
}

/// What can be checked without reading the table.
fn inspect(path: &Path, metric: Metric) -> io::Result<()> {
    let size = OsFilesystem::new().regular_file_size(path)?;
    if size % 64 != 16 || size < 64 {
        return Err(io::Error::other(format!("no whole table has {size} bytes")));
    }
    let mut magic = [0; 4];
    File::open(path)?.read_exact(&mut magic)?;
    if magic == format_of(metric).magic {
        Ok(())
    } else {
        Err(io::Error::other("it does not start as a table does"))
    }
}

impl Catalogue {
    pub fn scan(folders: impl Iterator<Item = PathBuf>) -> Self {
        let tables = Material::all().into_iter().map(|material| (material, Default::default())).collect();
        let mut catalogue = Self { tables, warnings: Mutex::default() };
        for folder in folders {
            match OsFilesystem::new().read_dir(&folder) {
                Ok(files) if files.iter().any(|path| identify(path).is_some()) => {
                    files.into_iter().for_each(|path| catalogue.add(path));
                }
                Ok(_) => catalogue.warn(format!("Syzygy folder {} holds no tables", folder.display())),
                Err(cause) => {
                    catalogue.warn(format!("Syzygy folder {} cannot be read: {cause}", folder.display()))
                }
            }
        }
        catalogue
    }

    /// The first sound copy of a table is the one used.
    fn add(&mut self, path: PathBuf) {
        let Some((material, metric)) = identify(&path) else { return };
        let Some(table) = self.tables.get_mut(&material).map(|tables| &mut tables[slot(metric)]) else {
            return;
        };
        if table.path.is_none() {
            let inspection = inspect(&path, metric);
            table.failed.store(inspection.is_err(), Relaxed);
            match inspection {
                Ok(()) => table.path = Some(path),
                Err(cause) => self.warn(unusable(&path, cause)),
            }
        }
    }

    pub fn files(&self, metric: Metric) -> impl Iterator<Item = (Material, &Path)> {
        self.tables
            .iter()
            .filter_map(move |(&material, tables)| Some((material, tables[slot(metric)].path.as_deref()?)))
    }

    fn table(&self, material: Material, metric: Metric) -> Option<&Table> {
        self.tables.get(&material).map(|tables| &tables[slot(metric)])
    }

    pub fn has_failed(&self, material: Material, metric: Metric) -> bool {
        self.table(material, metric).is_some_and(|table| table.failed.load(Relaxed))
    }

    /// Stops using a table, and names it unless that has been done.
    pub fn give_up(&self, material: Material, metric: Metric, cause: impl Display) {
        let unnamed = |table: &&Table| !table.failed.load(Relaxed) && !table.failed.swap(true, Relaxed);
        if let Some(table) = self.table(material, metric).filter(unnamed) {
            self.warn(match &table.path {
                Some(path) => unusable(path, cause),
                None => format!("Syzygy table {material}.{} is missing", format_of(metric).ext),
            });
        }
    }

    fn warn(&self, warning: String) {
        // A path may hold a line break, which would end a line of the protocol.
        let warning = text::printable(&warning);
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
    }

    pub fn take_warnings(&self) -> Vec<String> {
        mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn unusable(path: &Path, cause: impl Display) -> String {
    format!("Syzygy table {} is damaged and not used: {cause}", path.display())
}

/// The prober reads through the catalogue, because captures lead it to tables that we did not ask for.
impl Filesystem for Catalogue {
    fn regular_file_size(&self, path: &Path) -> io::Result<u64> {
        OsFilesystem::new().regular_file_size(path)
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        OsFilesystem::new().read_dir(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
        let table = identify(path).and_then(|(material, metric)| self.table(material, metric));
        let failed = table
            .filter(|table| !table.failed.load(Relaxed))
            .ok_or(io::ErrorKind::InvalidData)?
            .failed
            .clone();
        let bytes = if self.regular_file_size(path)? <= HELD_IN_MEMORY {
            Box::new(InMemory(fs::read(path)?))
        } else {
            OsFilesystem::new().with_advise_random(true).open(path)?
        };
        Ok(Box::new(OpenTable { bytes, failed }))
    }
}

struct OpenTable {
    bytes: Box<dyn RandomAccessFile>,
    failed: Arc<AtomicBool>,
}

impl RandomAccessFile for OpenTable {
    fn read_at(&self, buffer: &mut [u8], offset: u64, hint: ReadHint) -> io::Result<usize> {
        if self.failed.load(Relaxed) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.bytes.read_at(buffer, offset, hint)
    }
}

struct InMemory(Vec<u8>);

impl RandomAccessFile for InMemory {
    fn read_at(&self, buffer: &mut [u8], offset: u64, _: ReadHint) -> io::Result<usize> {
        usize::try_from(offset).ok().and_then(|offset| self.0.get(offset..)).unwrap_or_default().read(buffer)
    }
}
