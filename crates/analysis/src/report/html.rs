//! A report as one page, which needs no script and no other file.

use std::collections::BTreeMap;

use plumb_board::Color;

use super::{Finding, Place, Report, Row, Table, plots};

pub const POINTS_NOTE: &str =
    "Points are expected points: a fault that turns an even game into a lost one costs 0.5.";

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Report {
    pub fn to_html(&self) -> String {
        let caveat = self.caveat.iter().map(|caveat| format!("<p>{caveat}</p>")).collect::<String>();
        let repertoire = match self.repertoire.is_empty() {
            true => String::new(),
            false => format!("<h2>Repertoire</h2>{}", findings(&self.repertoire)),
        };
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            player = escape(&self.player),
            headline = self.headline(),
            findings = caveat + &findings(&self.findings),
            plot = plots::accuracy(&self.games),
            window = plots::WINDOW,
            points_note = POINTS_NOTE,
            tables = self.tables().map(table).collect::<String>(),
            slipped = self.unconverted.len(),
            winning = self.winning_games,
            unconverted = links(&self.unconverted),
            repertoire = repertoire,
            arrowheads = plots::arrowheads(),
            positions = self.positions(),
        )
    }

    /// All that anything links to, once each.
    fn positions(&self) -> String {
        let of_findings = self.findings.iter().chain(&self.repertoire).flat_map(|finding| &finding.positions);
        let of_rows = self.tables().flat_map(|table| &table.rows).flat_map(examples);
        // A move that left the repertoire and was a fault too is shown as the fault, which comes later.
        let places: BTreeMap<_, _> = of_findings
            .chain(of_rows)
            .chain(&self.unconverted)
            .map(|place| ((place.game, place.ply), place))
            .collect();
        let games: BTreeMap<i64, _> = self.games.iter().map(|game| (game.game, game)).collect();
        let figure = |place: &Place| {
            let game = games[&place.game];
            format!(
                "<figure id=\"{}\">{}<figcaption><small>Game {} against {}</small> {}</figcaption></figure>\n",
                anchor(place),
                plots::board(place, if game.is_white { Color::White } else { Color::Black }),
                place.game,
                escape(&game.opponent),
                escape(&place.text),
            )
        };
        places.into_values().map(figure).collect()
    }
}

fn examples(row: &Row) -> &[Place] {
    &row.positions[..row.positions.len().min(2)]
}

fn anchor(place: &Place) -> String {
    format!("game-{}-ply-{}", place.game, place.ply)
}

fn links(places: &[Place]) -> String {
    let link = |place: &Place| {
        let (anchor, label) = (anchor(place), escape(&place.label));
        format!(r##"<a href="#{anchor}" title="{}">Game {}, {label}</a> "##, escape(&place.text), place.game)
    };
    places.iter().map(link).collect()
}

fn findings(findings: &[Finding]) -> String {
    let item =
        |finding: &Finding| format!("<li>{}<br>{}</li>\n", escape(&finding.text), links(&finding.positions));
    format!("<ol>{}</ol>", findings.iter().map(item).collect::<String>())
}

fn table(table: &Table) -> String {
    let row = |row: &Row| {
        format!(
            "<tr><th>{}<td>{}<td>{}<td>{:.2}<td><i style=\"width:{:.0}px\"></i> {}<td>{}\n",
            escape(&row.name),
            row.games,
            row.faults,
            row.points_lost,
            120.0 * table.bar(row),
            if table.has_rates { format!("{:.1}", row.rate) } else { String::new() },
            links(examples(row)),
        )
    };
    format!(
        "<h2>{}</h2><div class=\"table\"><table><thead><tr><td><th>Games<th>Faults<th>Points<th>{}<th>Worst<tbody>{}</table></div>\n",
        table.title,
        if table.has_rates { "In 100 moves" } else { "" },
        table.rows.iter().map(row).collect::<String>(),
    )
}
