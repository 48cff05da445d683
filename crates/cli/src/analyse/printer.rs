//! A search's events as text or JSON. Scores are White's view, as analysts write them.

use plumb_analysis::json::{BoundJson, to_line};
use plumb_board::{Color, Move, Position};
use plumb_engine::{Analysis, Event, Find, FindKind, Line, Score};
use plumb_formats::{pgn, san, text};

use super::{json::UpdateJson, queue::Task};
use crate::score;

pub struct Printer<'a> {
    task: &'a Task,
    is_json: bool,
    latest: Analysis,
}

impl<'a> Printer<'a> {
    pub fn new(task: &'a Task, is_json: bool) -> Self {
        Self { task, is_json, latest: Analysis::default() }
    }

    pub fn heading(&self) -> Option<String> {
        let name = self.task.id.as_deref().map(|id| format!("  {}", text::excerpt(id))).unwrap_or_default();
        let columns = "Depth  Verified    Time       Nodes     Score  Line";
        (!self.is_json).then(|| format!("{}{name}\n{columns}", self.root()))
    }

    /// What to print for an event, if anything.
    pub fn event(&mut self, event: &Event) -> Option<String> {
        match event {
            Event::Progress(analysis) => {
                let earlier = std::mem::replace(&mut self.latest, analysis.clone());
                if self.is_json { self.update(None) } else { Some(self.rows(&earlier)) }
            }
            Event::Find(find) if self.is_json => self.update(Some(find)),
            Event::Find(find) => Some(self.find_text(find)),
            Event::Finished(analysis) if !self.is_json => {
                Some(format!("Best move: {}\n", self.numbered(&[analysis.best_move()?])))
            }
            _ => None,
        }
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

    /// Each move in SAN, with the position that it is made in.
    fn walk(&self, moves: &[Move]) -> Vec<(Position, String)> {
        let mut position = self.root().clone();
        let step = |&mv: &Move| {
            let (name, next) = (san::write(&position, mv), position.play(mv));
            (std::mem::replace(&mut position, next), name)
        };
        moves.iter().map(step).collect()
    }

    fn numbered(&self, moves: &[Move]) -> String {
        let word = |(index, (position, name)): (usize, (Position, String))| match position.turn() {
            Color::Black if index > 0 => name,
            _ => format!("{} {name}", pgn::move_number(&position)),
        };
        self.walk(moves).into_iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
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

    fn update(&self, find: Option<&Find>) -> Option<String> {
        UpdateJson::new(self.task, &self.latest, find).as_ref().map(to_line)
    }
}
