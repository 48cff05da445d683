//! The limits of a `go` command.

use std::time::Duration;

use plumb_board::{Color, Position};

use super::command::number;
use crate::Limits;

const KEYWORDS: [&str; 12] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "movetime",
    "mate",
    "infinite",
    "ponder",
    "searchmoves",
];

/// What is left of a `movetime` however large the overhead: enough for a move with a score.
const LEAST_MOVE_TIME: Duration = Duration::from_millis(1);

/// The limits, and a warning for each part that was left out. The host waits for a move whatever it
/// sent, so a command whose only limit was unreadable gets a shallow search rather than an endless one.
pub fn parse(text: &str, position: &Position, overhead: Duration) -> (Limits, Vec<String>) {
    let mut go = Go {
        position,
        limits: Limits::default(),
        clock: Default::default(),
        is_bounded: false,
        warnings: Vec::new(),
    };
    let text = text.to_ascii_lowercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut is_garbled = false;
    for phrase in words.chunk_by(|_, word| !KEYWORDS.contains(word)) {
        if let Err(warning) = go.read(phrase[0], &phrase[1..]) {
            go.warnings.push(warning);
            is_garbled = true;
        }
    }
    let mut limits = go.limits;
    if let Some(time) = &mut limits.search.move_time {
        *time = time.saturating_sub(overhead).max(LEAST_MOVE_TIME);
    }
    if let (Some(remaining), increment, moves_to_go) = go.clock {
        limits = limits.clock(remaining, increment, moves_to_go);
    } else if !go.is_bounded && (is_garbled || text.contains("time") || text.contains("inc")) {
        go.warnings.push("go has no usable limit for the side to move, so it searches one ply".to_owned());
        limits = limits.depth(1);
    }
    (limits, go.warnings)
}

struct Go<'a> {
    position: &'a Position,
    limits: Limits,
    /// The mover's time, increment and moves to go.
    clock: (Option<Duration>, Duration, Option<u32>),
    /// Whether something other than the clock says when to stop.
    is_bounded: bool,
    warnings: Vec<String>,
}

impl Go<'_> {
    fn read(&mut self, keyword: &str, values: &[&str]) -> Result<(), String> {
        let value = values.first().copied().unwrap_or_default();
        // Hosts send a negative time when a clock has run out, and some send fractions.
        let time = || {
            let milliseconds: f64 = number(keyword, value)?;
            Duration::try_from_secs_f64(milliseconds.max(0.0) / 1000.0)
                .map_err(|_| format!("{keyword} {value} is too long"))
        };
        let is_ours = keyword.starts_with('w') == (self.position.turn() == Color::White);
        let (search, mut values_used) = (&mut self.limits.search, 1);
        match keyword {
            "wtime" | "btime" if is_ours => self.clock.0 = Some(time()?),
            "winc" | "binc" if is_ours => self.clock.1 = time()?,
            "wtime" | "btime" | "winc" | "binc" => _ = time()?,
            "movestogo" => self.clock.2 = Some(number(keyword, value)?).filter(|&moves| moves > 0),
            "depth" => search.depth = Some(number(keyword, value)?),
            "nodes" => search.nodes = Some(number(keyword, value)?),
            "mate" => search.mate = Some(number(keyword, value)?),
            "movetime" => search.move_time = Some(time()?),
            "infinite" => (self.limits.infinite, values_used) = (true, 0),
            "ponder" => (self.limits.ponder, values_used) = (true, 0),
            "searchmoves" => values_used = self.read_moves(values),
            _ => return Err(format!("go does not know '{keyword}'")),
        }
        self.is_bounded |= matches!(keyword, "depth" | "nodes" | "mate" | "movetime" | "infinite");
        values.get(values_used).map_or(Ok(()), |extra| Err(format!("go does not know '{extra}'")))
    }

    fn read_moves(&mut self, texts: &[&str]) -> usize {
        for text in texts {
            match self.position.parse_move(text) {
                Ok(mv) => self.limits.moves.push(mv),
                Err(cause) => self.warnings.push(format!("searchmoves: {cause}")),
            }
        }
        texts.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_overhead_is_taken_off_a_movetime() {
        let left = |text| parse(text, &Position::default(), Duration::from_millis(300)).0.search.move_time;
        assert_eq!(left("movetime 1000"), Some(Duration::from_millis(700)));
        assert_eq!(left("movetime 100"), Some(LEAST_MOVE_TIME));
        assert_eq!(left("depth 1"), None);
    }
}
