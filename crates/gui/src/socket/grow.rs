//! `grow`: expanding the tree below a position.

use std::time::{Duration, Instant};

use plumb_analysis::tree::{Crew, DEFAULT_WIDTH, Graph, Growth, MOST_WIDTH, Progress, default_nodes};
use plumb_engine::Engine;
use serde::Deserialize;
use ts_rs::TS;

use super::{
    job::Job,
    message::Message,
    settings::{Settings, time},
};
use crate::{
    app::App,
    error::{Result, invalid},
    limits::within,
    wire::PositionJson,
};

const BETWEEN_REPORTS: Duration = Duration::from_millis(500);

#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "GrowRequest")]
pub struct Grow {
    position: PositionJson,
    time_ms: Option<u64>,
    nodes: Option<u64>,
    width: Option<u64>,
    settings: Settings,
}

impl Grow {
    pub fn run(self, app: &App, job: &Job) -> Result<Message> {
        let root = self.position.read()?.game;
        let time = self.time_ms.map(|milliseconds| time("time_ms", milliseconds)).transpose()?;
        let nodes = within("nodes", self.nodes.unwrap_or(default_nodes(time, None)), 1..=u64::MAX)?;
        let width =
            within("width", self.width.unwrap_or(DEFAULT_WIDTH.into()), 0..=MOST_WIDTH.into())? as u32;
        let options = self.settings.options()?;
        let configure =
            |engine: &mut Engine| engine.configure(|own| own.syzygy_path = options.syzygy_path.clone());
        let threads = (options.threads, options.full_depth_threads);
        let crew = Crew::new(threads, options.hash_megabytes, configure).map_err(invalid)?;

        app.tree.suggest_root(&root)?;
        let report = |Progress { searches, nodes, .. }| job.send(Message::Growing { searches, nodes });
        let mut next_report = Instant::now();
        let watch = |_: &Graph, progress: Progress| {
            if Instant::now() >= next_report {
                report(progress);
                next_report = Instant::now() + BETWEEN_REPORTS;
            }
        };
        let growth = Growth { root: &root, nodes, width, time, total_nodes: None };
        report(crew.grow(&app.tree, &growth, || job.is_stopped(), |text| job.notice(&text), watch)?);
        Ok(job.done())
    }
}
