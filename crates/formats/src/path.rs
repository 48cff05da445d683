//! Paths as people type them.

use std::{
    env,
    path::{Path, PathBuf},
};

/// Puts the home folder in place of a leading `~`. No shell does that for a path typed into a host or a page.
pub fn expand_home(path: &Path) -> PathBuf {
    let in_home = path.strip_prefix("~").ok().and_then(|rest| Some(env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| path.to_owned())
}
