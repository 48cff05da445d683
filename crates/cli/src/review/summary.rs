//! A game's review as a few lines for a person.

use plumb_analysis::review::{Judgement, Review, ReviewedMove};
use plumb_board::Color;
use plumb_formats::{
    pgn::{self, Game},
    text,
};

pub fn of(number: u64, game: &Game, review: &Review) -> String {
    let [white, black] = ["White", "Black"].map(|tag| text::excerpt(game.tag(tag).unwrap_or("?")));
    let mut lines = vec![format!("Game {number}: {white} - {black}, {}", game.result.as_str())];
    lines.extend(Color::ALL.map(|side| side_line(side, review)));
    lines.extend(review.turning_points().map(turning_point));
    lines.join("\n  ") + "\n\n"
}

fn side_line(side: Color, review: &Review) -> String {
    let Some(accuracy) = review.accuracy(side) else { return format!("{side}: no moves") };
    let counts = Judgement::ALL.map(|judgement| match (review.count(side, judgement), judgement) {
        (1, _) => format!("1 {}", judgement.name()),
        (count, Judgement::Inaccuracy) => format!("{count} inaccuracies"),
        (count, _) => format!("{count} {}s", judgement.name()),
    });
    format!("{side}: accuracy {accuracy:.1}%, {}", counts.join(", "))
}

fn turning_point(reviewed: &ReviewedMove) -> String {
    let (mark, name) =
        reviewed.judgement.map_or(("", ""), |judgement| (judgement.glyph().0, judgement.name()));
    format!(
        "{:>6} {:<9} {name:<7} {:>6} -> {:<6} {} was best",
        pgn::move_number(&reviewed.position),
        reviewed.san() + mark,
        reviewed.before,
        reviewed.after,
        reviewed.best_san(),
    )
}
