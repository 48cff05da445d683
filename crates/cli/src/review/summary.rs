//! A game's review as a few lines for a person.

use plumb_analysis::{
    repertoire::Departure,
    review::{Judgement, Merit, Review},
};
use plumb_board::Color;
use plumb_formats::{pgn::Game, text};

pub fn of(number: u64, game: &Game, review: &Review, departure: Option<&Departure>) -> String {
    let [white, black] = ["White", "Black"].map(|tag| text::excerpt(game.tag(tag).unwrap_or("?")));
    let mut lines = vec![format!("Game {number}: {white} - {black}, {}", game.result.as_str())];
    lines.extend(Color::ALL.map(|side| side_line(side, review)));
    lines.extend(opening_line(review));
    lines.extend(departure.map(Departure::text));
    lines.extend(remarks(review));
    for variation in &review.variations {
        let remarks = remarks(variation);
        if let Some(first) = variation.moves.first().filter(|_| !remarks.is_empty()) {
            lines.push(format!("In the variation {}:", first.label()));
            lines.extend(remarks);
        }
    }
    lines.join("\n  ") + "\n\n"
}

fn opening_line(review: &Review) -> Option<String> {
    let last = review.moves.iter().rfind(|reviewed| reviewed.notes.merit == Some(Merit::Book))?;
    Some(format!("{}, in book up to {}", review.opening()?.name, last.label()))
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

/// The mistakes, the blunders and the good moves, each after the scores on either side of it.
fn remarks(review: &Review) -> Vec<String> {
    let remarks = review.explained().filter_map(|(reviewed, explanation)| {
        let text = match reviewed.notes.merit {
            Some(Merit::Book) => return None,
            Some(merit) => format!("{} {}", reviewed.label(), merit.sentence()),
            None => explanation.filter(|_| reviewed.judgement >= Some(Judgement::Mistake))?.text,
        };
        Some(format!("{:>6} -> {:<6} {text}", reviewed.before, reviewed.after))
    });
    remarks.collect()
}
