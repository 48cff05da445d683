//! A match's games as PGN.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use anyhow::{Context, Result};
use plumb_board::{Color, Variant};
use plumb_formats::pgn::{self, Outcome};

use super::{
    fault::Fault,
    game::{Finish, PlayedGame, Thought},
    limits::Limits,
    protocol::Opinion,
    runner::Pairing,
};

const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// Each pair is appended in one write as it ends, so a kill loses only the games in progress.
pub struct PgnFile {
    file: File,
    path: PathBuf,
    variant: Variant,
    limits: Limits,
}

impl PgnFile {
    pub fn open(path: &Path, variant: Variant, limits: &Limits) -> Result<Self> {
        let file = File::options().append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        Ok(Self { file, path: path.to_owned(), variant, limits: limits.clone() })
    }

    pub fn append(&mut self, pairing: &Pairing, games: &[PlayedGame; 2], names: &[String; 2]) -> Result<()> {
        let texts =
            games.each_ref().map(|played| self.describe(played, &pairing.round(played), names).to_string());
        let written = self.file.write_all(texts.concat().as_bytes());
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }

    fn describe(&self, played: &PlayedGame, round: &str, names: &[String; 2]) -> pgn::Game {
        let mut game = pgn::Game::new(played.game.start().clone(), self.variant);
        let [white, black] = Color::ALL.map(|side| names[played.engine(side)].as_str());
        let today = date(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / SECONDS_A_DAY);
        game.set_tag("Event", format!("plumb-lab match, {}", self.limits));
        for (name, value) in
            [("Site", "?"), ("Date", &today), ("Round", round), ("White", white), ("Black", black)]
        {
            game.set_tag(name, value);
        }
        game.set_result(played.finish.winner().map_or(Outcome::Draw, Outcome::Win));
        game.set_tag(
            "TimeControl",
            self.limits.time_control().map_or("-".to_owned(), |control| control.to_string()),
        );
        game.set_tag("Termination", termination(&played.finish));

        let opening_plies = played.game.moves().len() - played.thoughts.len();
        let mut last = pgn::Game::ROOT;
        for (ply, &mv) in played.game.moves().iter().enumerate() {
            last = game.add(last, Some(mv));
            let thought = ply.checked_sub(opening_plies).map(|index| &played.thoughts[index]);
            game[last].comments.push(thought.map_or("book".to_owned(), comment));
        }
        game[last].comments.push(played.finish.to_string());
        game
    }
}

/// The form that other match runners write, and so that tools read: `+0.13/12 0.290s`.
fn comment(thought: &Thought) -> String {
    let opinion = thought.opinion.map(|Opinion { score, depth }| format!("{score}/{depth} "));
    format!("{}{:.3}s", opinion.unwrap_or_default(), thought.time.as_secs_f64())
}

fn termination(finish: &Finish) -> &'static str {
    match finish {
        Finish::ByRule(_) => "normal",
        Finish::Adjudicated { .. } => "adjudication",
        Finish::Forfeit { fault: Fault::LostClock { .. }, .. } => "time forfeit",
        Finish::Forfeit { fault: Fault::IllegalMove(_), .. } => "rules infraction",
        Finish::Forfeit { fault: Fault::Crash | Fault::Hang, .. } => "abandoned",
    }
}

/// The day that is so many days after 1 January 1970, as PGN writes it.
fn date(mut days: u64) -> String {
    let (mut year, mut month) = (1970, 0);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if days < length {
            return format!("{year}.{:02}.{:02}", month + 1, days + 1);
        }
        days -= length;
        (year, month) = (year + (month + 1) / 12, (month + 1) % 12);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_follow_the_calendar() {
        let dates = [0, 11_016, 20_453, 47_541].map(super::date);
        assert_eq!(dates, ["1970.01.01", "2000.02.29", "2025.12.31", "2100.03.01"]);
    }
}
