//! The server's status, the preferences and the list of saved analyses.

use axum::response::Response;
use serde::Serialize;
use ts_rs::TS;

use super::call::{Call, no_content, reply};
use crate::{
    error::Result,
    limits::{self, ServerLimits},
    wire::SavedAnalysisJson,
};

#[derive(Serialize, TS)]
pub struct Status {
    version: &'static str,
    data_dir: String,
    games: usize,
    limits: ServerLimits,
}

#[derive(Serialize, TS)]
pub struct SavedAnalyses {
    analyses: Vec<SavedAnalysisJson>,
}

pub fn status(call: Call) -> Result<Response> {
    call.query.finish()?;
    reply(Status {
        version: env!("CARGO_PKG_VERSION"),
        data_dir: call.app.store.folder().to_string_lossy().into_owned(),
        games: call.app.store.count()?,
        limits: limits::all(),
    })
}

pub fn preferences(call: Call) -> Result<Response> {
    call.query.finish()?;
    reply(call.app.store.preferences()?)
}

pub fn set_preferences(call: Call) -> Result<Response> {
    call.app.store.set_preferences(&call.json()?)?;
    no_content()
}

pub fn analyses(call: Call) -> Result<Response> {
    call.query.finish()?;
    reply(SavedAnalyses { analyses: call.app.store.analyses()?.into_iter().map(Into::into).collect() })
}

pub fn delete_analysis(call: Call) -> Result<Response> {
    call.app.store.delete_analysis(call.id()?)?;
    no_content()
}
