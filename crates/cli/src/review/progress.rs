//! The progress bar, which counts positions. It shows only on a terminal.

use std::{fs::File, path::Path, thread};

use indicatif::{ProgressBar, ProgressStyle};
use plumb_formats::pgn::{Game, Reader};

use crate::input;

/// Starts as a plain count. A file is read a second time beside the review, to learn the total.
/// `size` tells how many positions of a numbered game will be searched.
pub fn start(path: &Path, size: impl Fn(u64, &Game) -> usize + Send + 'static) -> ProgressBar {
    let bar = ProgressBar::no_length().with_style(style("{spinner} {human_pos} positions in {elapsed}"));
    let can_be_counted = !bar.is_hidden() && !input::is_standard_stream(path) && path.is_file();
    if can_be_counted && let Ok(file) = File::open(path) {
        let bar = bar.clone();
        thread::spawn(move || {
            let sizes = (1..).zip(Reader::new(file)).filter_map(|(number, game)| {
                let game = game.ok()?.map_or_else(|bad| bad.salvaged.map(|game| *game), Some)?;
                Some(size(number, &game) as u64)
            });
            bar.set_length(sizes.sum());
            bar.set_style(style("{wide_bar} {human_pos}/{human_len} positions, {eta} left"));
        });
    }
    bar
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are fixed")
}
