//! Keeping other web sites out. Any page that the user visits can send requests to this port.

use axum::{
    extract::{Request, State},
    http::{
        HeaderMap, HeaderValue,
        header::{HOST, ORIGIN},
    },
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::error::{Code, Result};

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), port) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A site that points its own name at this machine shows in `Host`. Any other shows in `Origin`, which
/// browsers add to WebSockets and to every request that could change something or be read.
fn check(headers: &HeaderMap, port: u16) -> Result<()> {
    let hosts: Vec<&HeaderValue> = headers.get_all(HOST).iter().collect();
    let host = if let [only] = hosts[..] { only.to_str().unwrap_or_default() } else { "" };
    let (name, its_port) = host.split_once(':').unwrap_or((host, "80"));
    if !(name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) || its_port != port.to_string() {
        return Err(Code::Forbidden.because(format!("Host must be 127.0.0.1:{port} or localhost:{port}")));
    }
    let own = format!("http://{host}");
    match headers.get_all(ORIGIN).iter().all(|origin| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes()))
    {
        true => Ok(()),
        false => Err(Code::Forbidden.because(format!("Origin must be {own}"))),
    }
}
