//! Builds the page with npm, and lists its files for `page.rs` to embed.
//!
//! The work is done in a copy under `OUT_DIR`, since the sources may be read-only. Whatever goes wrong, the
//! engine is still built, and `plumb play` then says what is missing.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// Names a folder with the finished page, to embed without running npm.
const PREBUILT: &str = "PLUMB_PAGE";
const NOT_SOURCES: [&str; 5] = ["node_modules", "dist", "tests", "test-results", "playwright-report"];

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    let page = match env::var_os(PREBUILT).filter(|folder| !folder.is_empty()) {
        Some(folder) => Ok(watch(std::path::absolute(folder)?)),
        None => build(&out.join("web")),
    };
    let mut table = String::new();
    match page {
        Ok(folder) => list(&folder, "", &mut table)?,
        Err(lack) => {
            println!("cargo::warning=plumb play is left out: {lack}");
            println!("cargo::rustc-env=PLUMB_PAGE_LACKS={lack}");
        }
    }
    fs::write(out.join("page.rs"), format!("&[{table}]"))
}

fn watch(path: PathBuf) -> PathBuf {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

/// Returns the folder with the finished page, or what the user has to do.
fn build(work: &Path) -> Result<PathBuf, String> {
    if Command::new(NPM).arg("--version").output().is_err() {
        watch_for_npm();
        return Err("npm was not found; install Node.js 20.19 or later with npm, and build again".to_owned());
    }
    bundle(work).map_err(|cause| {
        // A file that never exists makes the next build try again.
        watch(work.join("retry"));
        format!("{cause}; mend that, and build again")
    })
}

fn watch_for_npm() {
    println!("cargo::rerun-if-env-changed=PATH");
    for folder in env::split_paths(&env::var_os("PATH").unwrap_or_default()) {
        if folder.is_absolute() && folder.ends_with("bin") && folder.is_dir() {
            watch(folder);
        }
    }
}

fn bundle(work: &Path) -> io::Result<PathBuf> {
    refresh_sources(work)?;
    let (lock, installed) = (work.join("package-lock.json"), work.join("node_modules/.installed-from"));
    if fs::read(&installed).ok() != Some(fs::read(&lock)?) {
        npm(work, &["ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"])?;
        fs::copy(lock, installed)?;
    }
    npm(work, &["run", "build"])?;
    Ok(work.join("dist"))
}

/// Replaces all but the installed packages, so that a deleted source does not live on.
fn refresh_sources(work: &Path) -> io::Result<()> {
    fs::create_dir_all(work)?;
    for old in entries(work)?.iter().filter(|old| !old.ends_with("node_modules")) {
        if old.is_dir() { fs::remove_dir_all(old) } else { fs::remove_file(old) }?;
    }
    let is_source = |path: &PathBuf| !NOT_SOURCES.iter().any(|name| path.ends_with(name));
    entries(Path::new("web"))?.into_iter().filter(is_source).try_for_each(|path| copy(&watch(path), work))
}

fn copy(source: &Path, into: &Path) -> io::Result<()> {
    let target = into.join(source.file_name().unwrap_or_default());
    if !source.is_dir() {
        return fs::write(target, fs::read(source)?);
    }
    fs::create_dir(&target)?;
    entries(source)?.iter().try_for_each(|entry| copy(entry, &target))
}

fn npm(work: &Path, arguments: &[&str]) -> io::Result<()> {
    let output = Command::new(NPM).args(arguments).current_dir(work).output()?;
    if output.status.success() {
        return Ok(());
    }
    let log = work.join("npm.log");
    fs::write(&log, [output.stdout, output.stderr].concat())?;
    Err(io::Error::other(format!("`npm {}` failed, as {} tells", arguments.join(" "), log.display())))
}

/// Adds a row of Rust for each file: its path in a URL, and its bytes.
fn list(folder: &Path, prefix: &str, table: &mut String) -> io::Result<()> {
    for path in entries(folder)? {
        let url = format!("{prefix}/{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            list(&path, &url, table)?;
        } else {
            *table += &format!("({url:?}, include_bytes!({path:?})),\n");
        }
    }
    Ok(())
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let named = |cause: io::Error| io::Error::other(format!("cannot read {}: {cause}", folder.display()));
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).map_err(named)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    paths.sort();
    Ok(paths)
}
