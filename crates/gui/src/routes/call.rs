//! From a request to a plain function, and from its result to a response.

use std::sync::Arc;

use axum::{
    Json,
    body::Body,
    extract::{FromRequestParts, RawPathParams, Request},
    handler::Handler,
    http::{
        HeaderMap, StatusCode,
        header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, future::BoxFuture};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    app::App,
    error::{Code, Error, Result, failed, invalid, no_such},
    limits::BODY_BYTES,
    parameters::Parameters,
    wire,
};

/// A request that has arrived whole.
pub struct Call {
    pub app: Arc<App>,
    pub query: Parameters,
    pub body: Vec<u8>,
    id: String,
}

impl Call {
    /// The id in the path. A route takes its parameters before it asks for this or for the body.
    pub fn id(&self) -> Result<i64> {
        self.query.finish()?;
        self.id.parse().map_err(|_| no_such("id", &self.id))
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        self.query.finish()?;
        wire::from_value(wire::parse(&self.body)?)
    }
}

#[derive(Clone, Copy)]
pub struct Route {
    answer: fn(Call) -> Result<Response>,
    body_limit: usize,
}

pub fn route(answer: fn(Call) -> Result<Response>) -> Route {
    route_with_limit(answer, BODY_BYTES)
}

pub fn route_with_limit(answer: fn(Call) -> Result<Response>, body_limit: usize) -> Route {
    Route { answer, body_limit }
}

impl Route {
    async fn run(self, request: Request, app: Arc<App>) -> Result<Response> {
        let (mut head, body) = request.into_parts();
        let body = receive(&head.headers, body, self.body_limit).await?;
        let path = RawPathParams::from_request_parts(&mut head, &()).await.map_err(invalid)?;
        let id = path.iter().map(|(_, value)| value).collect();
        let call = Call { app, query: Parameters::of_query(&head.uri)?, body, id };
        in_background(move || (self.answer)(call)).await
    }
}

impl Handler<Route, Arc<App>> for Route {
    type Future = BoxFuture<'static, Response>;

    fn call(self, request: Request, app: Arc<App>) -> Self::Future {
        Box::pin(async move { self.run(request, app).await.into_response() })
    }
}

/// The one thread that serves all sockets must never wait for the disk.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|cause| failed(format!("internal error: {cause}")))?
}

async fn receive(headers: &HeaderMap, body: Body, limit: usize) -> Result<Vec<u8>> {
    let announced = headers.get(CONTENT_LENGTH).and_then(|value| value.to_str().ok()?.parse().ok());
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    while announced.unwrap_or(bytes.len()) <= limit {
        let Some(chunk) = chunks.next().await else { return Ok(bytes) };
        bytes.extend_from_slice(&chunk.map_err(|cause| invalid(format!("the body broke off: {cause}")))?);
    }
    // A browser shows the refusal only if it could send all that it meant to.
    tokio::spawn(async move { while let Some(Ok(_)) = chunks.next().await {} });
    Err(too_large("the body", limit))
}

pub fn too_large(what: &str, limit: usize) -> Error {
    let size = if limit >= 1 << 20 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
    Code::TooLarge.because(format!("{what} is larger than the limit of {size}"))
}

pub fn reply(value: impl Serialize) -> Result<Response> {
    Ok(Json(value).into_response())
}

pub fn no_content() -> Result<Response> {
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// `name` must be the server's own, never a user's text.
pub fn download(name: &str, body: impl Into<Body>) -> Result<Response> {
    let media_type = if name.ends_with(".pgn") { "application/x-chess-pgn" } else { "text/plain" };
    let headers = [
        (CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    Ok((headers, body.into()).into_response())
}
