//! `plumb explain`: a position's threats, then its score term by term and piece by piece.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use plumb_analysis::{
    explain::{Explanation, ExplanationJson, explain, threats},
    json::to_line,
};
use plumb_board::{File, Position, Rank, Square};

use crate::input::PositionArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (position, _) = args.position.read()?;
    if args.json {
        writeln!(io::stdout(), "{}", to_line(&ExplanationJson::new(&position)))?;
        return Ok(ExitCode::SUCCESS);
    }
    let (explanation, mut out) = (explain(&position), io::stdout().lock());
    writeln!(out, "{position}\n")?;
    let threats = threats(&position);
    threats.iter().try_for_each(|threat| writeln!(out, "{}", threat.text))?;
    if !threats.is_empty() {
        writeln!(out, "The scores below know nothing of that.\n")?;
    }
    writeln!(out, "Scores are White's view, before any search. +1.00 is an even chance to win.")?;
    if position.in_check() {
        writeln!(out, "{} is in check, so the search would not trust them.", position.turn())?;
    }
    write_terms(&mut out, &explanation)?;
    write_piece_worths(&mut out, &position, &explanation)?;
    Ok(ExitCode::SUCCESS)
}

fn pawns(centipawns: i32) -> String {
    format!("{:+.2}", f64::from(centipawns) / 100.0)
}

fn write_terms(out: &mut impl Write, explanation: &Explanation) -> io::Result<()> {
    let mut row = |name: &str, [white, black, middlegame, endgame, total]: [String; 5]| {
        writeln!(out, "{name:<16}{white:>8}{black:>8}{middlegame:>13}{endgame:>9}{total:>9}")
    };
    row("\nTerm            ", ["White", "Black", "Middlegame", "Endgame", "Here"].map(str::to_owned))?;
    for term in &explanation.terms {
        row(
            term.name,
            [term.sides[0], term.sides[1], term.phases[0], term.phases[1], term.total].map(pawns),
        )?;
    }
    writeln!(out, "{:<16}{:>47}", "Classical score", pawns(explanation.classical))
}

fn write_piece_worths(
    out: &mut impl Write,
    position: &Position,
    explanation: &Explanation,
) -> io::Result<()> {
    writeln!(out, "\nWhat each piece is worth to the network:\n")?;
    for rank in Rank::ALL.into_iter().rev() {
        let cell = |file: File| {
            let square = Square::new(file, rank);
            let worth =
                explanation.piece_worths.iter().find(|worth| worth.0 == square).map(|worth| pawns(worth.2));
            format!(
                " {}{:<7}",
                position.piece_at(square).map_or('.', |piece| piece.letter()),
                worth.unwrap_or_default()
            )
        };
        writeln!(out, "{} {}", rank.index() + 1, File::ALL.map(cell).concat().trim_end())?;
    }
    writeln!(out, "  {}", File::ALL.map(|file| format!(" {:<8}", file.letter())).concat().trim_end())?;
    writeln!(out, "\n{:<16}{:>47}", "Network score", pawns(explanation.network))
}
