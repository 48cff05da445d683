//! A search's events as text or JSON. Scores are White's view, as analysts write them.

use plumb_analysis::json::{BoundJson, LineJson, to_line};
use plumb_board::{Move, Position};
use plumb_engine::{Analysis, Event, Find, FindKind, Line, Score};
use plumb_formats::text;

use super::{
    json::{Occasion, UpdateJson},
    queue::Task,
};
use crate::score;

#[derive(Clone, Copy)]
pub struct Style {
    pub is_json: bool,
    /// Whether only the last record of each position is printed.
    pub is_final_only: bool,
    /// The evaluation's fingerprint.
    pub net: u32,
}

pub struct Printer<'a> {
    task: &'a Task,
    style: Style,
    latest: Analysis,
    finds: Vec<Find>,
}

impl<'a> Printer<'a> {
    pub fn new(task: &'a Task, style: Style) -> Self {
        Self { task, style, latest: Analysis::default(), finds: Vec::new() }
    }

    pub fn heading(&self) -> Option<String> {
        let name = self.task.id.as_deref().map(|id| format!("  {}", text::excerpt(id))).unwrap_or_default();
        let columns = "Depth  Verified    Time       Nodes     Score  Line";
        (!self.style.is_json).then(|| format!("{}{name}\n{columns}", self.root()))
    }

    /// What to print for an event, if anything.
    pub fn event(&mut self, event: &Event) -> Option<String> {
        let Style { is_json, is_final_only, .. } = self.style;
        match event {
            Event::Progress(analysis) if !is_final_only => {
                let earlier = std::mem::replace(&mut self.latest, analysis.clone());
                if is_json { self.update(Occasion::Progress) } else { Some(self.rows(&earlier)) }
            }
            Event::Find(find) => {
                self.finds.push(find.clone());
                let text =
                    if is_json { self.update(Occasion::Find(find)) } else { Some(self.find_text(find)) };
                text.filter(|_| !is_final_only)
            }
            Event::Finished(analysis) => {
                self.latest = analysis.clone();
                if is_json { self.update(Occasion::End(&self.finds)) } else { self.conclusion() }
            }
            _ => None,
        }
    }

    fn conclusion(&self) -> Option<String> {
        let best = self.numbered(&[self.latest.best_move()?]);
        let rows = self.style.is_final_only.then(|| self.rows(&Analysis::default()) + "\n");
        Some(format!("{}Best move: {best}\n", rows.unwrap_or_default()))
    }

    fn root(&self) -> &Position {
        self.task.game.position()
    }

    fn for_white(&self, score: Score) -> Score {
        [score, -score][self.root().turn()]
    }

    fn bound_sign(&self, line: &Line) -> &'static str {
        match BoundJson::new(line.bound, self.root().turn()) {
            BoundJson::Exact => "",
            BoundJson::Lower => ">",
            BoundJson::Upper => "<",
        }
    }

    fn numbered(&self, moves: &[Move]) -> String {
        score::numbered(self.root(), &LineJson::new(self.root(), moves).san)
    }

    fn rows(&self, earlier: &Analysis) -> String {
        let analysis = &self.latest;
        let seconds = analysis.elapsed.as_secs();
        let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        let verified =
            if analysis.verified_depth == 0 { "-".to_owned() } else { analysis.verified_depth.to_string() };
        let row = |(index, line): (usize, &Line)| {
            let counts = (index == 0).then(|| format!("{verified:>8} {time:>7} {:>11}", analysis.nodes));
            let score = format!("{}{}", self.bound_sign(line), score::text(self.for_white(line.score)));
            format!(
                "{:>5}  {:<28} {score:>9}  {}",
                line.depth,
                counts.unwrap_or_default(),
                self.numbered(&line.moves)
            )
        };
        let mut rows: Vec<String> = analysis.lines.iter().enumerate().map(row).collect();
        rows.extend(match (earlier.suspects_fortress, analysis.suspects_fortress) {
            (false, true) => {
                Some("Fortress suspected: the score claims a win, but no line makes progress.".to_owned())
            }
            (true, false) => Some("The suspicion of a fortress is withdrawn.".to_owned()),
            _ => None,
        });
        rows.join("\n")
    }

    fn find_text(&self, find: &Find) -> String {
        let what = match (find.kind, find.score) {
            (FindKind::Mate, Score::Mate(moves)) => format!("Mate in {moves}"),
            (FindKind::MateAgainst, Score::Mate(moves)) => {
                format!("The intended move is mated in {}", -moves)
            }
            _ => "A move that looks better".to_owned(),
        };
        format!("{what}, found by a full-depth thread: {}", self.numbered(&find.moves))
    }

    fn update(&self, occasion: Occasion) -> Option<String> {
        UpdateJson::new(self.task, &self.latest, self.style.net, occasion).as_ref().map(to_line)
    }
}
