//! A report for the terminal.

use std::fmt::{self, Formatter};

use plumb_formats::text::excerpt;

use super::{Finding, Report, Table};

const PLACES_SHOWN: usize = 3;
const ROWS_SHOWN: usize = 12;
const BAR_WIDTH: f64 = 16.0;
/// More games than this are drawn in groups.
const SPARKLINE_WIDTH: usize = 60;

impl fmt::Display for Report {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}, {}", excerpt(&self.player), self.headline())?;
        writeln!(out, "Accuracy over time: {}\n\nFindings", self.sparkline())?;
        self.caveat.iter().try_for_each(|caveat| writeln!(out, "  {caveat}"))?;
        write_findings(out, &self.findings)?;
        self.tables().try_for_each(|table| write_table(out, table))?;
        writeln!(out, "\nWins not converted: {} of {}", self.unconverted.len(), self.winning_games)?;
        for place in self.unconverted.iter().rev().take(ROWS_SHOWN).rev() {
            writeln!(out, "  Game {}: {}", place.game, place.text)?;
        }
        if !self.repertoire.is_empty() {
            writeln!(out, "\nRepertoire")?;
        }
        for Finding { text, positions } in self.repertoire.iter().take(ROWS_SHOWN) {
            let games: Vec<String> = positions.iter().map(|place| place.game.to_string()).collect();
            writeln!(out, "  {text} See game {}.", games.join(", "))?;
        }
        writeln!(out, "\n{}", super::html::POINTS_NOTE)
    }
}

impl Report {
    fn sparkline(&self) -> String {
        let groups = self.games.chunks(self.games.len().div_ceil(SPARKLINE_WIDTH).max(1));
        let means: Vec<f64> = groups
            .map(|games| games.iter().map(|game| game.accuracy).sum::<f64>() / games.len() as f64)
            .collect();
        let (low, high) =
            means.iter().fold((100.0, 0.0), |(low, high), &mean| (mean.min(low), mean.max(high)));
        let bar = |mean: &f64| {
            ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(7.0 * (mean - low) / (high - low)).round() as usize]
        };
        format!("{} (lowest {low:.0}%, highest {high:.0}%)", means.iter().map(bar).collect::<String>())
    }
}

fn write_findings(out: &mut Formatter<'_>, findings: &[Finding]) -> fmt::Result {
    for (number, finding) in (1..).zip(findings) {
        writeln!(out, "  {number}. {}", finding.text)?;
        for place in finding.positions.iter().take(PLACES_SHOWN) {
            writeln!(out, "       Game {}: {}", place.game, place.text)?;
        }
    }
    Ok(())
}

fn write_table(out: &mut Formatter<'_>, table: &Table) -> fmt::Result {
    let heading = if table.has_rates { "  in 100 moves" } else { "" };
    writeln!(out, "\n{:<44}{:>6}{:>8}{:>8}{heading}", table.title, "games", "faults", "points")?;
    for row in table.rows.iter().take(ROWS_SHOWN) {
        let rate = if table.has_rates { format!("{:>14.1}", row.rate) } else { String::new() };
        let bar = "█".repeat((table.bar(row) * BAR_WIDTH).round() as usize);
        let line =
            format!("{:<42}{:>6}{:>8}{:>8.2}{rate}  {bar}", row.name, row.games, row.faults, row.points_lost);
        writeln!(out, "  {}", line.trim_end())?;
    }
    match table.rows.len().saturating_sub(ROWS_SHOWN) {
        0 => Ok(()),
        more => writeln!(out, "  and {more} more"),
    }
}
