//! Chooses the net to embed: the file that `EVALFILE` names, or else the shipped one.

use std::{env, fs, path::PathBuf};

/// The magic and each version that `nnue/file.rs` reads.
const HEADERS: [&[u8]; 4] =
    [b"PLUMBNET\x01\0\0\0", b"PLUMBNET\x02\0\0\0", b"PLUMBNET\x03\0\0\0", b"PLUMBNET\x04\0\0\0"];

fn main() -> Result<(), String> {
    let chosen = env::var_os("EVALFILE").filter(|path| !path.is_empty());
    let path = PathBuf::from(chosen.unwrap_or("plumb.net".into()));
    println!("cargo::rerun-if-env-changed=EVALFILE");
    println!("cargo::rerun-if-changed={}", path.display());

    let bytes =
        fs::read(&path).map_err(|cause| format!("cannot read the net {}: {cause}", path.display()))?;
    let is_whole =
        bytes.split_last_chunk().is_some_and(|(body, &sum)| crc32fast::hash(body) == u32::from_le_bytes(sum));
    if !HEADERS.iter().any(|header| bytes.starts_with(header)) || !is_whole {
        return Err(format!("{} is not a whole net of a version that this Plumb reads", path.display()));
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    fs::write(folder.join("built-in.net"), bytes).map_err(|cause| format!("cannot copy the net: {cause}"))
}
