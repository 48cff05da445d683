//! What the tables show beyond chance, in words.

use std::collections::BTreeMap;

use super::{Finding, LEAST_GAMES, Place, Report, Row, Table, counted, played::PlayedGame, worst};
use crate::{review::Cause, tactics::Motif};

/// A kind of fault is a habit if it comes in this many games, and has this share of all points lost.
const HABIT_GAMES: usize = 3;
const HABIT_SHARE: f64 = 0.08;
const MOST_HABITS: usize = 3;
/// A row stands out if it loses this many times as much as the others,
const LEAST_RATIO: f64 = 1.5;
/// and the gap is this many standard errors.
const LEAST_ERRORS: f64 = 2.0;
const LEAST_MOVES: usize = 30;

/// The findings, or else why there are none.
pub fn of(report: &Report, games: &[PlayedGame]) -> (Vec<Finding>, Option<String>) {
    if games.len() < LEAST_GAMES {
        let caveat = format!(
            "It takes {LEAST_GAMES} games to tell a habit from chance, so there are no findings yet."
        );
        return (Vec::new(), Some(caveat));
    }
    let mut findings = habits(&report.motifs);
    findings.extend(unconverted(report));
    findings.extend(weak_spot(&report.clock, |name| format!("With {}", name.to_lowercase()), "otherwise"));
    findings.extend(weak_spot(
        &report.phases,
        |name| format!("In the {}", name.to_lowercase()),
        "in the other phases",
    ));
    findings.extend(weak_spot(&report.openings, |name| format!("In the {name}"), "in your other openings"));
    findings.extend(trend(games));
    let caveat = findings.is_empty().then(|| "Nothing stands out beyond chance in these games.".to_owned());
    (findings, caveat)
}

fn habits(motifs: &Table) -> Vec<Finding> {
    let total: f64 = motifs.rows.iter().map(|row| row.points_lost).sum();
    let habit = |row: &Row| {
        let text = format!(
            "{}: {} times in {} games, which is {:.0}% of the points you lose. {}",
            row.name,
            row.faults,
            row.games,
            100.0 * row.points_lost / total,
            advice(row.cause?)?,
        );
        Some(Finding { text, positions: row.positions.clone() })
    };
    let is_habit = |row: &&Row| row.games >= HABIT_GAMES && row.points_lost >= HABIT_SHARE * total;
    motifs.rows.iter().filter(is_habit).filter_map(habit).take(MOST_HABITS).collect()
}

/// Positional faults are of too many kinds to be one habit.
fn advice(cause: Cause) -> Option<&'static str> {
    Some(match cause {
        Cause::Allowed(Some(Motif::HangingPiece)) => {
            "Before each move, ask what your opponent can take after it."
        }
        Cause::Allowed(Some(Motif::Mate)) => "Before each move, look at every check that it allows.",
        Cause::Allowed(Some(Motif::Fork)) => {
            "Watch for squares from which two of your pieces can be attacked."
        }
        Cause::Allowed(Some(Motif::Pin | Motif::Skewer | Motif::DiscoveredAttack)) => {
            "Watch what stands in line with your opponent's bishops, rooks and queen."
        }
        Cause::Allowed(Some(Motif::Promotion)) | Cause::Missed(Some(Motif::Promotion)) => {
            "Count the moves that each passed pawn needs."
        }
        Cause::Allowed(_) => "Play out your opponent's checks and captures before you commit.",
        Cause::Missed(Some(Motif::HangingPiece)) => {
            "After each move of your opponent, look at what you can take."
        }
        Cause::Missed(_) => "Try your own checks, captures and threats before any quiet move.",
        Cause::DroppedPawn => "Pawns count too: check that each has as many guards as attackers.",
        Cause::MissedPawn => "Count the guards of each pawn that you attack.",
        Cause::Draw => "When you are ahead, look out for stalemate and repetition.",
        Cause::Positional => return None,
    })
}

fn unconverted(report: &Report) -> Option<Finding> {
    let (slipped, winning) = (report.unconverted.len(), report.winning_games);
    let text = format!("You had a won position in {winning} games, and did not win {slipped} of them.");
    (slipped >= 2 && 5 * slipped >= winning).then(|| Finding { text, positions: worst(&report.unconverted) })
}

/// Some numbers, by their count, their sum and the sum of their squares.
#[derive(Clone, Copy, Default)]
struct Sample(f64, f64, f64);

impl Sample {
    fn of(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().fold(Self::default(), |a, b| Self(a.0 + b.0, a.1 + b.1, a.2 + b.2))
    }

    fn mean(self) -> f64 {
        self.1 / self.0
    }

    /// Welch's t: the gap between two means, in standard errors.
    fn errors_above(self, other: Self) -> f64 {
        let squared_error = |it: Self| (it.2 / it.0 - it.mean().powi(2)).max(0.0) / (it.0 - 1.0);
        (self.mean() - other.mean()) / (squared_error(self) + squared_error(other)).sqrt()
    }
}

fn weak_spot(table: &Table, place: impl Fn(&str) -> String, elsewhere: &str) -> Option<Finding> {
    let sample = |row: &Row| Sample(row.moves as f64, row.points_lost, row.sum_of_squares);
    let samples = table.rows.iter().filter(|row| row.games >= LEAST_GAMES).map(|row| {
        (row, sample(row), Sample::of(table.rows.iter().filter(|other| other.name != row.name).map(sample)))
    });
    let standing_out = samples.filter(|(_, own, rest)| {
        own.0.min(rest.0) >= LEAST_MOVES as f64
            && own.mean() >= LEAST_RATIO * rest.mean()
            && own.errors_above(*rest) >= LEAST_ERRORS
    });
    let (row, own, rest) = standing_out.max_by(|a, b| a.0.rate.total_cmp(&b.0.rate))?;
    let [own, rest] = [own, rest].map(|sample| 100.0 * sample.mean());
    let text =
        format!("{} you lose {own:.1} points in 100 moves, against {rest:.1} {elsewhere}.", place(&row.name));
    Some(Finding { text, positions: row.positions.clone() })
}

/// Compares the later half of the games with the earlier. It links to the faults of the weaker half.
fn trend(games: &[PlayedGame]) -> Option<Finding> {
    let halves: [&[PlayedGame]; 2] = games.split_at(games.len() / 2).into();
    let [earlier, later] = halves.map(|half| {
        Sample::of(half.iter().map(|game| game.summary.accuracy).map(|it| Sample(1.0, it, it * it)))
    });
    let errors = later.errors_above(earlier);
    let (verb, weaker) = if errors > 0.0 { ("risen", halves[0]) } else { ("fallen", halves[1]) };
    let text = format!(
        "Your accuracy has {verb} from {:.0}% in the first {} games to {:.0}% since.",
        earlier.mean(),
        earlier.0,
        later.mean()
    );
    let faults = weaker.iter().flat_map(|game| &game.moves).filter_map(|mv| Some(&mv.fault.as_ref()?.1));
    (halves[0].len() >= LEAST_GAMES && errors.abs() >= LEAST_ERRORS)
        .then(|| Finding { text, positions: worst(faults) })
}

/// One for each move that left the repertoire: the player's own first, then the most frequent.
pub fn departures(games: &[PlayedGame]) -> Vec<Finding> {
    let mut groups = BTreeMap::<(bool, String, u64), Vec<Place>>::new();
    for game in games {
        let Some((departure, place)) = &game.departure else { continue };
        let is_own =
            departure.left_by().map(|side| (side == plumb_board::Color::White) == game.summary.is_white);
        let (label, prepared) = (departure.label(), departure.prepared_words());
        let text = match is_own {
            Some(true) => format!("You left it with {label}, where it has {prepared}"),
            Some(false) => format!("Your opponent left it with {label}, where it has {prepared}"),
            None => format!("It ends before {label}"),
        };
        groups.entry((is_own != Some(true), text, departure.position.key())).or_default().push(place.clone());
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|((is_others, ..), places)| (*is_others, std::cmp::Reverse(places.len())));
    let finding = |((_, text, _), places): ((bool, String, u64), Vec<Place>)| Finding {
        text: format!("{text}: {}.", counted(places.len(), "game")),
        positions: worst(&places),
    };
    groups.into_iter().map(finding).collect()
}
