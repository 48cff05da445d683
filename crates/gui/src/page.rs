//! The page's files, which `build.rs` has made.

use std::{borrow::Cow, env, fs, path::PathBuf};

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// What kept the page from being built, if anything did.
pub fn lack() -> Option<&'static str> {
    option_env!("PLUMB_PAGE_LACKS").filter(|_| live_folder().is_none())
}

/// A debug build serves this folder instead, so that work on the page needs no Rust build.
fn live_folder() -> Option<PathBuf> {
    env::var_os("PLUMB_PAGE").filter(|folder| cfg!(debug_assertions) && !folder.is_empty()).map(PathBuf::from)
}

/// The media type and the bytes of the file at a URL's path.
pub(crate) fn file(path: &str) -> Option<(&'static str, Cow<'static, [u8]>)> {
    let path = if path == "/" { "/index.html" } else { path };
    let bytes = match live_folder() {
        Some(_) if path.contains("..") || path.contains([':', '\\']) => return None,
        Some(folder) => fs::read(folder.join(path.trim_start_matches('/'))).ok()?.into(),
        None => FILES.iter().find(|file| file.0 == path)?.1.into(),
    };
    Some((media_type(path), bytes))
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}
