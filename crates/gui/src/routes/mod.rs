//! The table of routes. Each is a plain function, which `call` runs where it may block.

mod call;
mod games;
mod guard;
pub mod insights;
pub mod jobs;
pub mod pgn;
pub mod positions;
pub mod proofs;
pub mod server;
mod tree;

use std::sync::Arc;

use axum::{
    Router,
    http::{Method, Uri, header::CONTENT_TYPE},
    middleware,
    response::{IntoResponse, Response},
    routing::{delete, get, post, put},
};
use call::{route, route_with_limit};

use crate::{
    app::App,
    error::{Error, no_such},
    limits::{IMPORT_BYTES, STATE_BYTES},
    page, socket,
};

pub fn router(app: Arc<App>) -> Router {
    let routes = [
        ("/status", get(route(server::status))),
        ("/preferences", get(route(server::preferences))),
        ("/preferences", put(route_with_limit(server::set_preferences, STATE_BYTES))),
        ("/games", get(route(games::list)).post(route(games::create)).delete(route(games::delete_all))),
        ("/games/{id}", get(route(games::read)).put(route(games::update)).delete(route(games::delete))),
        ("/games/{id}/pgn", get(route(pgn::export_one))),
        ("/export", get(route(pgn::export))),
        ("/import", post(route_with_limit(jobs::import_and_wait, IMPORT_BYTES))),
        ("/jobs", get(route(jobs::list))),
        ("/jobs/import", post(jobs::start_import)),
        ("/jobs/review", post(route(jobs::start_review))),
        ("/jobs/{id}", delete(route(jobs::dismiss))),
        ("/jobs/{id}/cancel", post(route(jobs::cancel))),
        ("/pgn/read", post(route(pgn::read))),
        ("/pgn/write", post(route(pgn::write))),
        ("/explore", post(route(positions::explore))),
        ("/explain", post(route(positions::explain))),
        ("/tree", post(route(tree::view))),
        ("/tree/marks", post(route(tree::mark))),
        ("/players", get(route(insights::players))),
        ("/report", get(route(insights::report))),
        ("/report/html", get(route(insights::report_page))),
        ("/exercises", get(route(insights::exercises)).post(route(insights::record_attempt))),
        ("/exercises/pgn", get(route(insights::study))),
        ("/engine", get(socket::open)),
        ("/analyses", get(route(server::analyses))),
        ("/analyses/{id}", delete(route(server::delete_analysis))),
        ("/proofs/{id}", get(route(proofs::walk))),
        ("/proofs/{id}/epd", get(route(proofs::epd))),
        ("/proofs/{id}/pgn", get(route(proofs::pgn))),
    ];
    routes
        .into_iter()
        .fold(Router::new(), |router, (path, methods)| router.route(&format!("/api/v1{path}"), methods))
        .fallback(page_file)
        .method_not_allowed_fallback(no_route)
        .layer(middleware::from_fn_with_state(app.port, guard::guard))
        .with_state(app)
}

async fn page_file(method: Method, uri: Uri) -> Response {
    match page::file(uri.path()).filter(|_| matches!(method, Method::GET | Method::HEAD)) {
        Some((media_type, bytes)) => ([(CONTENT_TYPE, media_type)], bytes).into_response(),
        None => no_route(method, uri).await.into_response(),
    }
}

async fn no_route(method: Method, uri: Uri) -> Error {
    no_such("route", format!("{method} {}", uri.path()))
}
