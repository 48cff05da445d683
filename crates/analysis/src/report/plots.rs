//! The report's pictures, as SVG.

use plumb_board::{Color, Position, Square};

use super::{GameSummary, Place, html::escape};

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 200.0;
const MARGIN: f64 = 44.0;
/// The line is the mean of so many games.
pub const WINDOW: usize = 5;

/// A dot for each game, and their moving average.
pub fn accuracy(games: &[GameSummary]) -> String {
    let x = |index: usize| MARGIN + (WIDTH - MARGIN) * (index as f64 + 0.5) / games.len() as f64;
    let y = |accuracy: f64| 10.0 + (HEIGHT - 20.0) * (1.0 - accuracy / 100.0);
    let grid = [0.0, 25.0, 50.0, 75.0, 100.0].map(|level| {
        let y = y(level);
        format!(
            r#"<path class="grid" d="M{MARGIN} {y}H{WIDTH}"/><text x="0" y="{}">{level}%</text>"#,
            y + 4.0
        )
    });
    let average = (0..games.len()).map(|index| {
        let window = &games[(index + 1).saturating_sub(WINDOW)..=index];
        let mean = window.iter().map(|game| game.accuracy).sum::<f64>() / window.len() as f64;
        format!("{:.1},{:.1} ", x(index), y(mean))
    });
    let dots = games.iter().enumerate().map(|(index, game)| {
        let class = game.score.map_or("drawn", |score| ["lost", "drawn", "won"][(2.0 * score) as usize]);
        let title = format!("Game {} against {}: {:.0}%", game.game, escape(&game.opponent), game.accuracy);
        let (x, y) = (x(index), y(game.accuracy));
        format!(r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="4"><title>{title}</title></circle>"#)
    });
    format!(
        r#"<svg class="plot" role="img" aria-label="Accuracy in each game" viewBox="0 0 {WIDTH} {HEIGHT}">{}<polyline points="{}"/>{}</svg>"#,
        grid.concat(),
        average.collect::<String>(),
        dots.collect::<String>(),
    )
}

/// The position from one side, with the move played and the better one.
pub fn board(place: &Place, side: Color) -> String {
    let Ok(position) = place.fen.parse::<Position>() else { return String::new() };
    let centre = |square: Square| {
        let seen = [square, square.seen_by(Color::Black).mirrored()][side];
        (10 * seen.file().index() + 5, 75 - 10 * seen.rank().index())
    };
    let pieces = position.occupied().into_iter().filter_map(|square| {
        let (piece, (x, y)) = (position.piece_at(square)?, centre(square));
        // The selector keeps the pawn from becoming an emoji.
        let glyph = ["♟\u{FE0E}", "♞", "♝", "♜", "♛", "♚"][piece.role()];
        Some(format!(r#"<text class="{}" x="{x}" y="{}.5">{glyph}</text>"#, ["w", "b"][piece.color()], y + 3))
    });
    let arrows = [("played", Some(&place.uci)), ("best", place.best.as_ref())].into_iter().filter_map(
        |(class, uci)| {
            let mv = position.parse_move(uci?).ok()?;
            let [(x1, y1), (x2, y2)] = [mv.from(), mv.to()].map(centre);
            Some(format!(r#"<path class="{class}" d="M{x1} {y1}L{x2} {y2}"/>"#))
        },
    );
    format!(
        r#"<svg class="board" role="img" aria-label="{}" viewBox="0 0 80 80">{}{}</svg>"#,
        escape(&place.fen),
        pieces.collect::<String>(),
        arrows.collect::<String>(),
    )
}

/// The arrows' heads, which all boards share.
pub fn arrowheads() -> String {
    let head = |id: &str| {
        format!(
            r#"<marker id="{id}" viewBox="0 0 3 3" refX="2" refY="1.5" markerWidth="3" markerHeight="3" orient="auto"><path d="M0 0L3 1.5L0 3z"/></marker>"#
        )
    };
    format!(r#"<svg width="0" height="0" aria-hidden="true">{}{}</svg>"#, head("played"), head("best"))
}
