//! The progress bar, which counts positions. It shows only on a terminal.

use std::{fs::File, path::Path, thread};

use indicatif::{ProgressBar, ProgressStyle};
use plumb_formats::{pgn::Reader, shard::Shard};

use crate::input;

/// Starts as a plain count. A file is read a second time beside the review, to learn the total.
pub fn start(path: &Path, shard: Shard) -> ProgressBar {
    let bar = ProgressBar::no_length().with_style(style("{spinner} {human_pos} positions in {elapsed}"));
    let can_be_counted = !bar.is_hidden() && !input::is_standard_stream(path) && path.is_file();
    if can_be_counted && let Ok(file) = File::open(path) {
        let bar = bar.clone();
        thread::spawn(move || {
            let share = (1..).zip(Reader::new(file)).filter(|(number, _)| shard.contains(*number));
            let games = share
                .filter_map(|(_, game)| game.ok()?.map_or_else(|bad| bad.salvaged.map(|game| *game), Some));
            bar.set_length(games.map(|game| game.main_line().count() as u64 + 1).sum());
            bar.set_style(style("{wide_bar} {human_pos}/{human_len} positions, {eta} left"));
        });
    }
    bar
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are fixed")
}
