//! `analyse` and `save`: live lines, and keeping them for later.

use plumb_board::Move;
use plumb_engine::Limits;
use plumb_library::AnalysisDescription;
use serde::Deserialize;
use ts_rs::TS;

use super::{
    bookmarks::Reached,
    job::Job,
    memory::Memory,
    message::Message,
    search::Session,
    settings::{LimitsJson, Settings},
};
use crate::{
    app::App,
    error::{Result, failed, invalid},
    limits::{LINES, within},
    wire::{self, LineJson, PositionJson, ScoreJson},
};

#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "AnalyseRequest")]
pub struct Analyse {
    position: PositionJson,
    lines: Option<u64>,
    exclude: Vec<String>,
    limits: LimitsJson,
    resume: Option<i64>,
    go_on: bool,
    use_tree: bool,
    settings: Settings,
}

#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "SaveRequest")]
pub struct Save {
    name: String,
}

impl Analyse {
    pub fn run(self, app: &App, session: &mut Session, job: &Job) -> Result<Message> {
        let reached = self.position.read()?;
        let (game, root) = (&reached.game, reached.game.position());
        let excluded: Vec<Move> =
            self.exclude.iter().map(|text| root.parse_move(text).map_err(invalid)).collect::<Result<_>>()?;
        let limits = self.limits.read()?.unwrap_or(Limits::default().infinite());
        let lines = within("lines", self.lines.unwrap_or(1), 1..=LINES)?;
        let mut options = self.settings.options()?;
        options.lines = lines as u32;
        session.configure(options)?;
        let net = session.engine.evaluation_id();

        let mut allowed = root.legal_moves();
        allowed.retain(|mv| !excluded.contains(mv));
        if allowed.is_empty() {
            return Ok(job.done());
        }
        let Settings { hash_mb, syzygy_path, .. } = &self.settings;
        let question =
            format!("{:?}", (game.start().fen(), game.moves(), lines, &allowed, hash_mb, syzygy_path));
        let origin = self.take_up_earlier_work(app, session, &question)?;
        let mut memory = Memory::new(&app.tree, job, (game, &excluded), net);
        if self.use_tree {
            memory.send_stored(lines as usize);
        }
        let analysis = session.search_and_tell(game, &limits.among(allowed), job, |event| memory.hear(event));
        if let Some(bookmark) = session.engine.bookmark().filter(|_| analysis.completed_depth > 0) {
            session.bookmarks.keep(Reached { question, origin, bookmark });
        }
        session.latest_analysis =
            analysis.lines.first().filter(|_| analysis.completed_depth > 0).map(|best| AnalysisDescription {
                position: reached.json.clone().into(),
                lines,
                exclude: excluded.iter().map(|&mv| wire::uci(Some(mv))).collect(),
                depth: analysis.completed_depth,
                score: ScoreJson::new(best.score, root.turn()),
                line: LineJson::new(root, &best.moves),
            });
        Ok(job.done())
    }

    /// Returns the saved analysis that the search grows from. What has grown from one already is deeper than its file.
    fn take_up_earlier_work(&self, app: &App, session: &mut Session, question: &str) -> Result<Option<i64>> {
        let fits = |reached: &Reached| self.go_on && (self.resume.is_none() || self.resume == reached.origin);
        if let Some(Reached { origin, bookmark, .. }) = session.bookmarks.find(question).filter(fits) {
            session.engine.return_to(bookmark);
            return Ok(origin);
        }
        if let Some(id) = self.resume {
            session.engine.load_analysis(&app.store.analysis_file(id)?).map_err(failed)?;
        }
        Ok(self.resume)
    }
}

impl Save {
    pub fn run(self, app: &App, session: Option<&Session>) -> Result<Message> {
        let Some(Session { engine, latest_analysis: Some(description), .. }) = session else {
            return Err(invalid("there is no analysis to save yet"));
        };
        let save = |path: &std::path::Path| engine.save_analysis(path).map_err(failed);
        Ok(Message::Saved { analysis: app.store.add_analysis(self.name, description.clone(), save)?.into() })
    }
}
