//! The server's status, the preferences and the list of saved analyses.

use axum::response::Response;
use serde_json::json;

use super::call::{Call, no_content, reply};
use crate::{error::Result, limits, store::Filter};

pub fn status(call: Call) -> Result<Response> {
    call.query.finish()?;
    reply(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "data_dir": call.app.store.folder().to_string_lossy(),
        "games": call.app.store.count(&Filter::all())?,
        "limits": limits::to_json(),
    }))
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
    reply(json!({ "analyses": call.app.store.analyses()? }))
}

pub fn delete_analysis(call: Call) -> Result<Response> {
    call.app.store.delete_analysis(call.id()?)?;
    no_content()
}
