//! Signals for a running `plumb`.

use std::{
    path::Path,
    process::{Child, Command},
    sync::Arc,
};

/// Call before starting the child. It would inherit an ignored SIGHUP, as under `nohup`, but not a handler.
pub fn heed_hang_ups() {
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::default()).unwrap();
}

pub fn send(child: &Child, signal: &str) {
    let command = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}

pub fn files_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
