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

/// What the prober is told when it asks for a table that is out of use.
pub const REFUSED: io::ErrorKind = io::ErrorKind::ResourceBusy;

#[derive(Default)]
struct Table {
    path: Option<PathBuf>,
    health: Arc<Health>,
}

#[derive(Default)]
struct Health {
    /// Missing or damaged, and named in a warning. It is never read again.
    failed: AtomicBool,
    /// The system could not read it, and is not asked again until the next search.
    suspended: AtomicBool,
    /// Whether a warning has told of a suspension.
    was_suspended: AtomicBool,
}

impl Health {
    fn is_unusable(&self) -> bool {
        self.failed.load(Relaxed) || self.suspended.load(Relaxed)
    }
}

/// Such an error says nothing about what is in the file.
pub fn is_system_error(error: &io::Error) -> bool {
    error.raw_os_error().is_some()
}

/// Has a place for every table that could exist, so that probing threads share no lock.
pub struct Catalogue {
    tables: HashMap<Material, [Table; 2]>,
    has_suspensions: AtomicBool,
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

/// A folder's tables, or what is wrong with it.
fn tables_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let is_table = |path: &PathBuf| identify(path).is_some();
    if folder.is_file() {
        return Err("is a file; give the folder that holds the tables".to_owned());
    }
    let entries = OsFilesystem::new().read_dir(folder).map_err(|cause| format!("cannot be read: {cause}"))?;
    if entries.iter().any(is_table) {
        return Ok(entries);
    }
    let holds_tables =
        |path: &&PathBuf| OsFilesystem::new().read_dir(path).is_ok_and(|files| files.iter().any(is_table));
    let mut subfolders: Vec<String> =
        entries.iter().filter(holds_tables).map(|path| path.display().to_string()).collect();
    subfolders.sort();
    Err(match subfolders.is_empty() {
        true => "holds no tables (.rtbw and .rtbz files)".to_owned(),
        false => format!("holds no tables, but its subfolders do; give {}", subfolders.join(";")),
    })
}

impl Catalogue {
    pub fn scan(folders: impl Iterator<Item = PathBuf>) -> Self {
        let tables = Material::all().into_iter().map(|material| (material, Default::default())).collect();
        let mut catalogue =
            Self { tables, has_suspensions: AtomicBool::new(false), warnings: Mutex::default() };
        for folder in folders {
            match tables_in(&folder) {
                Ok(files) => files.into_iter().for_each(|path| catalogue.add(path)),
                Err(fault) => {
                    // A host may start the engine in any folder, so a relative path would say little.
                    let folder = std::path::absolute(&folder).unwrap_or(folder);
                    catalogue.warn(format!("Syzygy folder {} {fault}", folder.display()));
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
        if table.path.is_some() && !table.health.is_unusable() {
            return;
        }
        match inspect(&path, metric) {
            Ok(()) => *table = Table { path: Some(path), health: Arc::default() },
            Err(cause) if is_system_error(&cause) => {
                *table = Table { path: Some(path), health: Arc::default() };
                self.suspend(material, metric, cause);
            }
            Err(cause) => {
                table.health.failed.store(table.path.is_none(), Relaxed);
                self.warn(damaged(&path, cause));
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

    pub fn is_unusable(&self, material: Material, metric: Metric) -> bool {
        self.table(material, metric).is_some_and(|table| table.health.is_unusable())
    }

    /// Does without a table until [`Self::lift_suspensions`], and names it the first time.
    pub fn suspend(&self, material: Material, metric: Metric, cause: impl Display) {
        let Some(Table { path: Some(path), health }) = self.table(material, metric) else { return };
        health.suspended.store(true, Relaxed);
        self.has_suspensions.store(true, Relaxed);
        if !health.was_suspended.swap(true, Relaxed) {
            let path = path.display();
            self.warn(format!("Syzygy table {path} cannot be read: {cause}; each search tries it again"));
        }
    }

    pub fn lift_suspensions(&self) {
        if self.has_suspensions.swap(false, Relaxed) {
            self.tables.values().flatten().for_each(|table| table.health.suspended.store(false, Relaxed));
        }
    }

    /// Stops using a table, and names it unless that has been done.
    pub fn give_up(&self, material: Material, metric: Metric, cause: impl Display) {
        let unnamed =
            |table: &&Table| !table.health.failed.load(Relaxed) && !table.health.failed.swap(true, Relaxed);
        if let Some(table) = self.table(material, metric).filter(unnamed) {
            self.warn(match &table.path {
                Some(path) => damaged(path, cause),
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

fn damaged(path: &Path, cause: impl Display) -> String {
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
        let health = table.filter(|table| !table.health.is_unusable()).ok_or(REFUSED)?.health.clone();
        let bytes = if self.regular_file_size(path)? <= HELD_IN_MEMORY {
            Box::new(InMemory(fs::read(path)?))
        } else {
            OsFilesystem::new().with_advise_random(true).open(path)?
        };
        Ok(Box::new(OpenTable { bytes, health }))
    }
}

struct OpenTable {
    bytes: Box<dyn RandomAccessFile>,
    health: Arc<Health>,
}

impl RandomAccessFile for OpenTable {
    fn read_at(&self, buffer: &mut [u8], offset: u64, hint: ReadHint) -> io::Result<usize> {
        if self.health.is_unusable() {
            return Err(REFUSED.into());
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
