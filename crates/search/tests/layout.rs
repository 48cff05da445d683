//! The layout that the docs describe is the one that the source has.

use std::{fs, path::Path};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// The code of a module and its children, without comments.
fn code(module: &str) -> String {
    let folder = Path::new(CRATE).join("src").join(module);
    let files = match fs::read_dir(&folder) {
        Ok(entries) => entries.map(|entry| entry.unwrap().path()).collect(),
        Err(_) => vec![folder.with_extension("rs")],
    };
    let text: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn each_part_depends_only_on_those_above_it() {
    let parts =
        ["transposition", "history", "alpha_beta", "prover", "shared", "audit", "deepening", "threads"];
    for (index, part) in parts.iter().enumerate() {
        let code = code(part);
        for below in &parts[index + 1..] {
            assert!(!code.contains(&format!("{below}::")), "{part} uses {below}");
        }
        assert_eq!(code.contains("Searcher"), *part == "threads", "{part}");
    }
    assert!(!code("prover").contains("alpha_beta::"));
}

#[test]
fn the_tour_links_to_functions_that_exist() {
    let docs = format!("{CRATE}/../../docs/internals");
    let tour = std::fs::read_to_string(format!("{docs}/how-it-works.md")).unwrap();
    let links: Vec<_> =
        tour.split("[`").filter_map(|text| text.split_once(')')?.0.split_once("`](")).collect();
    assert!(links.len() > 30);
    for (function, file) in links {
        let source = std::fs::read_to_string(format!("{docs}/{file}")).unwrap();
        assert!(
            ['(', '<'].iter().any(|next| source.contains(&format!("fn {function}{next}"))),
            "{function} in {file}"
        );
    }
}
