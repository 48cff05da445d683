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

/// For tests: a file or folder of the public data that `CONTRIBUTING.md` describes.
/// Such a test is marked `#[ignore = "needs PLUMB_TEST_DATA"]`, and fails if it is run without.
pub fn test_data(name: &str) -> PathBuf {
    let folder = env::var_os("PLUMB_TEST_DATA").expect("PLUMB_TEST_DATA should name the public data");
    let path = Path::new(&folder).join(name);
    assert!(path.exists(), "the public data should have {}", path.display());
    path
}
