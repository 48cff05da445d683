//! Generates `web/src/api/protocol.ts`: the protocol's types, and the review's scale.

use std::{collections::BTreeMap, env, fs};

use plumb_analysis::review::{CEILING, INACCURACY_DROP, WhiteScore};
use plumb_board::Color;
use ts_rs::{Config, TS, TypeVisitor};

use crate::{routes, socket, wire};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/api/protocol.ts");
const COMMAND: &str = "PLUMB_WRITE_TYPES=1 cargo test --workspace --lib typescript";
/// The page draws straight lines between samples of the curve, which is then off by 0.01 points at most.
const CURVE_STEP: usize = 20;

/// Whatever these contain comes with them.
fn visit_roots(types: &mut Declarations) {
    types.visit::<plumb_analysis::explain::ExplanationJson>();
    types.visit::<plumb_analysis::tree::Mark>();
    types.visit::<plumb_analysis::tree::TreeView>();
    types.visit::<plumb_analysis::report::Report>();
    types.visit::<routes::insights::DueExercises>();
    types.visit::<routes::insights::Players>();
    types.visit::<routes::jobs::JobList>();
    types.visit::<wire::BadGames>();
    types.visit::<routes::pgn::ReadGames>();
    types.visit::<routes::positions::Exploration>();
    types.visit::<routes::proofs::ProofStep>();
    types.visit::<routes::server::SavedAnalyses>();
    types.visit::<routes::server::Status>();
    types.visit::<socket::message::Message>();
    types.visit::<socket::worker::Task>();
    types.visit::<wire::GameList>();
    types.visit::<wire::GameRecord>();
}

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let (name, declaration) = (T::ident(&self.config), T::decl(&self.config));
        match self.by_name.insert(name.clone(), declaration.clone()) {
            Some(other) => assert_eq!(other, declaration, "two types are named {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

fn scale() -> String {
    let win_percent = |centipawns| WhiteScore::Centipawns(centipawns).win_percent(Color::White);
    let samples: Vec<String> =
        (-CEILING..=CEILING).step_by(CURVE_STEP).map(|score| format!("{:.3}", win_percent(score))).collect();
    format!(
        "/** The least drop in winning chances that a review calls a fault. */\n\
         export const INACCURACY_DROP = {INACCURACY_DROP};\n\n\
         /** White's winning chances, at even steps from `-ceiling` to `ceiling` centipawns. */\n\
         export const WIN_CURVE = {{ ceiling: {CEILING}, percents: [{}] }};\n",
        samples.join(", ")
    )
}

fn generate() -> String {
    let mut types = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    visit_roots(&mut types);
    let declarations: String = types.by_name.values().map(|text| format!("export {text}\n\n")).collect();
    format!("// Generated from the server's types by `{COMMAND}`.\n\n{declarations}{}", scale())
}

#[test]
fn the_page_has_the_types_of_the_server() {
    if env::var_os("PLUMB_WRITE_TYPES").is_some() {
        fs::write(FILE, generate()).unwrap();
    }
    let found = fs::read_to_string(FILE).unwrap();
    assert!(found.lines().eq(generate().lines()), "{FILE} is out of date; run `{COMMAND}`");
}
