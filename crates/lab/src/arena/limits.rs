//! How long an engine may think: the flags, and the clocks of one game.

use std::{fmt, num::NonZeroU32, str::FromStr, time::Duration};

use clap::value_parser;
use plumb_board::Color;

const DEFAULT_CLOCK: TimeControl =
    TimeControl { moves: None, base: Duration::from_secs(4), increment: Duration::from_millis(40) };

/// The least time that an engine is told it has: some take 0 to mean that there is no clock.
const LEAST_SHOWN: Duration = Duration::from_millis(1);

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The clock in seconds, as BASE+INCREMENT or MOVES/BASE+INCREMENT [default without another limit: 4+0.04]
    #[arg(long, value_name = "CLOCK")]
    tc: Option<TimeControl>,
    /// Nodes a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies of depth a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Seconds a move
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds, conflicts_with = "tc")]
    movetime: Option<Duration>,
    /// How far an engine may overdraw its time before it loses
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0.1")]
    time_margin: Duration,
    /// How long an engine may take to answer, when no clock runs, before it counts as hung
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds, default_value = "30")]
    pub timeout: Duration,
}

impl Limits {
    pub fn time_control(&self) -> Option<TimeControl> {
        let otherwise_limited = self.nodes.is_some() || self.depth.is_some() || self.movetime.is_some();
        self.tc.or((!otherwise_limited).then_some(DEFAULT_CLOCK))
    }

    /// The limits that are the same on every move, in UCI's words.
    fn fixed(&self) -> impl Iterator<Item = String> {
        let nodes = self.nodes.map(|nodes| format!("nodes {nodes}"));
        let depth = self.depth.map(|depth| format!("depth {depth}"));
        let movetime = self.movetime.map(|time| format!("movetime {}", time.as_millis()));
        [nodes, depth, movetime].into_iter().flatten()
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clock = self.time_control().map(|control| control.to_string());
        out.write_str(&clock.into_iter().chain(self.fixed()).collect::<Vec<_>>().join(", "))
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let number = text.trim().parse::<f64>().ok().filter(|number| (0.0..=1e6).contains(number));
    let milliseconds = number.map(|number| (number * 1000.0).round() as u64);
    milliseconds.map(Duration::from_millis).ok_or(format!("'{text}' is not from 0 to 1000000 seconds"))
}

fn positive_seconds(text: &str) -> Result<Duration, String> {
    Some(seconds(text)?).filter(|time| !time.is_zero()).ok_or(format!("'{text}' is under a millisecond"))
}

#[derive(Clone, Copy, Debug)]
pub struct TimeControl {
    /// After so many moves the base time is added again.
    moves: Option<NonZeroU32>,
    base: Duration,
    increment: Duration,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (moves, times) = text.split_once('/').map_or((None, text), |(moves, times)| (Some(moves), times));
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let count = |moves: &str| moves.parse().map_err(|_| format!("'{moves}' is not a number of moves"));
        let moves = moves.map(count).transpose()?;
        Ok(Self { moves, base: positive_seconds(base)?, increment: seconds(increment)? })
    }
}

/// The form of PGN's `TimeControl` tag, which is also the flag's.
impl fmt::Display for TimeControl {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        let moves = self.moves.map_or(String::new(), |moves| format!("{moves}/"));
        write!(out, "{moves}{}+{}", seconds(self.base), seconds(self.increment))
    }
}

/// Both sides' clocks in one game.
pub struct Clocks<'a> {
    limits: &'a Limits,
    /// The margin is included and granted once a game, so an overdraft has to be paid back.
    left: [Duration; 2],
    moves_made: [u32; 2],
}

impl<'a> Clocks<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        let base = limits.time_control().map_or(Duration::ZERO, |control| control.base);
        Self { limits, left: [base + limits.time_margin; 2], moves_made: [0; 2] }
    }

    pub fn go_command(&self, side: Color) -> String {
        let mut words = vec!["go".to_owned()];
        if let Some(control) = self.limits.time_control() {
            let shown = |left: Duration| left.saturating_sub(self.limits.time_margin).max(LEAST_SHOWN);
            let [white, black] = self.left.map(|left| shown(left).as_millis());
            let increment = control.increment.as_millis();
            words.push(format!("wtime {white} btime {black} winc {increment} binc {increment}"));
            let to_go = control.moves.map(|moves| moves.get() - self.moves_made[side] % moves);
            words.extend(to_go.map(|to_go| format!("movestogo {to_go}")));
        }
        words.extend(self.limits.fixed());
        words.join(" ")
    }

    /// The longest that the next move may take.
    pub fn allowed(&self, side: Color) -> Option<Duration> {
        let movetime = self.limits.movetime.map(|time| time + self.limits.time_margin);
        movetime.or(self.limits.time_control().map(|_| self.left[side]))
    }

    /// Charges a move. If the flag fell, the error says by how much the move was late.
    pub fn press(&mut self, side: Color, spent: Duration) -> Result<(), Duration> {
        if let Some(allowed) = self.allowed(side).filter(|&allowed| spent > allowed) {
            return Err(spent - allowed + self.limits.time_margin);
        }
        self.moves_made[side] += 1;
        if let Some(control) = self.limits.time_control() {
            self.left[side] = self.left[side] - spent + control.increment;
            if control.moves.is_some_and(|moves| self.moves_made[side] % moves == 0) {
                self.left[side] += control.base;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{super::mock::flags, *};

    #[test]
    fn clocks_gain_increments_and_new_periods_and_carry_overdrafts() {
        let limits: Limits = flags(&["--tc", "2/1+0.01"]).unwrap();
        let mut clocks = Clocks::new(&limits);
        let mut white_takes = |milliseconds| {
            let pressed = clocks.press(Color::White, Duration::from_millis(milliseconds));
            pressed.map(|()| clocks.go_command(Color::White))
        };
        assert_eq!(white_takes(1050).unwrap(), "go wtime 1 btime 1000 winc 10 binc 10 movestogo 1");
        assert_eq!(white_takes(20).unwrap(), "go wtime 950 btime 1000 winc 10 binc 10 movestogo 2");
        assert_eq!(white_takes(1051), Err(Duration::from_millis(101)));
    }

    #[test]
    fn other_limits_replace_the_default_clock() {
        assert_eq!(flags::<Limits>(&[]).unwrap().to_string(), "4+0.04");
        let limits: Limits = flags(&["--nodes", "500", "--movetime", "0.25"]).unwrap();
        assert_eq!(Clocks::new(&limits).go_command(Color::Black), "go nodes 500 movetime 250");
        for bad in ["0", "NaN+1", "1+inf", "1e30", "0/4", "4+", "4+-1", ""] {
            assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
        }
    }
}
