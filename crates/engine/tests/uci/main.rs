//! The engine as a UCI host sees it.

mod bad_input;
mod endings;
mod files;
mod host;
mod saved;
mod searching;

use plumb_engine::{OPTIONS, OptionKind};

#[test]
fn the_docs_list_the_options_as_they_are_declared() {
    let row = |option: &plumb_engine::OptionInfo| {
        let (values, default) = match option.kind {
            OptionKind::Check { default, .. } => ("true, false".to_owned(), default.to_string()),
            OptionKind::Spin { default, min, max, .. } => (format!("{min} to {max}"), default.to_string()),
            OptionKind::Combo { default, choices, .. } => (choices.join(", "), default.to_owned()),
            OptionKind::Text => ("text".to_owned(), String::new()),
            _ => ("button".to_owned(), String::new()),
        };
        format!("| `{}` | {values} | {default} | {} |\n", option.name, option.description)
    };
    let table: String = OPTIONS.iter().map(row).collect();
    let docs =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/manual/uci.md")).unwrap();
    assert!(docs.contains(&table), "docs/manual/uci.md should hold:\n{table}");
}
