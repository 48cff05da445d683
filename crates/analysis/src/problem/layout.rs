//! A solution in the problemists' layout: set play, tries and keys, with each variation on its own line.

use std::fmt::{self, Formatter};

use super::{Attack, NamedMove, Solution, Variation};

impl fmt::Display for Solution {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if !self.set_play.is_empty() {
            writeln!(out, "Set play")?;
            self.set_play.iter().try_for_each(|variation| write_variation(out, variation, 1, 2))?;
            writeln!(out)?;
        }
        let keys = if self.solutions.len() == 1 { "Solution" } else { "Solutions" };
        for (heading, attacks) in [("Tries", &self.tries), (keys, &self.solutions)] {
            for (index, attack) in attacks.iter().enumerate() {
                writeln!(out, "{}", if index == 0 { heading } else { "" })?;
                self.write_first_move(out, attack)?;
            }
            out.write_str(if attacks.is_empty() { "" } else { "\n" })?;
        }
        out.write_str(&self.summary())
    }
}

impl Solution {
    fn write_first_move(&self, out: &mut Formatter<'_>, attack: &Attack) -> fmt::Result {
        let mark = match attack.refutation {
            Some(_) => "?".to_owned(),
            None if attack.mate < self.mate => format!("! (short, mate in {})", attack.mate),
            None => "!".to_owned(),
        };
        write!(out, "  1.{}{mark}", attack.name.san)?;
        write_play(out, attack, 1, 6)?;
        attack.refutation.iter().try_for_each(|refutation| writeln!(out, "      but 1...{}!", refutation.san))
    }
}

/// Ends the line that has the attack's own move, and goes on below it.
fn write_play(out: &mut Formatter<'_>, attack: &Attack, number: u8, indent: usize) -> fmt::Result {
    if attack.threats.is_empty() {
        writeln!(out, "{}", if attack.zugzwang { " zugzwang" } else { "" })?;
    } else {
        write!(out, " threat:")?;
        write_attacks(out, &attack.threats, number + 1, indent + 4, "")?;
    }
    attack.variations.iter().try_for_each(|variation| write_variation(out, variation, number, indent))
}

fn write_variation(out: &mut Formatter<'_>, variation: &Variation, number: u8, indent: usize) -> fmt::Result {
    write!(out, "{:indent$}{number}...{}", "", alternatives(&variation.defences))?;
    let remark = if variation.answers.len() > 1 { " (dual)" } else { "" };
    write_attacks(out, &variation.answers, number + 1, indent + 4, remark)
}

/// They go on the current line, unless there are several with play of their own.
fn write_attacks(
    out: &mut Formatter<'_>,
    attacks: &[Attack],
    number: u8,
    indent: usize,
    remark: &str,
) -> fmt::Result {
    if let [attack] = attacks {
        write!(out, " {number}.{}", attack.name.san)?;
        return write_play(out, attack, number, indent);
    }
    if attacks.iter().all(|attack| attack.threats.is_empty() && attack.variations.is_empty()) {
        return writeln!(
            out,
            " {number}.{}{remark}",
            alternatives(attacks.iter().map(|attack| &attack.name))
        );
    }
    writeln!(out, "{remark}")?;
    attacks.iter().try_for_each(|attack| {
        write!(out, "{:indent$}{number}.{}", "", attack.name.san)?;
        write_play(out, attack, number, indent + 4)
    })
}

pub fn alternatives<'a>(moves: impl IntoIterator<Item = &'a NamedMove>) -> String {
    moves.into_iter().map(|name| name.san.as_str()).collect::<Vec<_>>().join("/")
}
