//! Who may ask, and the headers that every response carries.

use super::limits;
use super::refusal::Refusal;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;
use tower::{Layer, ServiceExt};
use tower_http::cors::{AllowOrigin, CorsLayer};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'";

const ALWAYS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    // The same port serves another database, or a newer page, tomorrow.
    (header::CACHE_CONTROL, "no-cache"),
];

/// An origin as browsers send it, or `*` for any.
#[derive(Clone)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Origin, Self::Err> {
        let text = text.trim_end_matches('/').to_ascii_lowercase();
        let names_a_host = |(scheme, host): (&str, &str)| {
            !scheme.is_empty() && !host.contains(['*', '@']) && host.parse::<Authority>().is_ok()
        };
        if text == "*" || text.split_once("://").is_some_and(names_a_host) {
            return Ok(Origin(text));
        }
        Err("give a scheme and a host with no path, such as http://localhost:5173, or '*'")
    }
}

pub struct Access {
    /// Whether only this machine can connect.
    pub loopback: bool,
    /// The origins whose pages may read the API.
    pub origins: Vec<Origin>,
}

impl Access {
    fn admit(&self, request: &Request) -> Result<(), Refusal> {
        let host = request.headers().get(header::HOST);
        // A site can point its own name at loopback, and so count as the same origin.
        if self.loopback && !host.is_none_or(names_this_machine) {
            return Err(Refusal::new(
                StatusCode::FORBIDDEN,
                "the Host header names another machine; ask for localhost or 127.0.0.1, \
                 or serve other machines with --host",
            ));
        }
        let bytes = request.uri().path_and_query().map_or(0, |address| address.as_str().len());
        if bytes > limits::ADDRESS_BYTES {
            let message = format!(
                "the address has {bytes} bytes, and the limit is {}; \
                 give a later position and fewer moves",
                limits::ADDRESS_BYTES
            );
            return Err(Refusal::new(StatusCode::URI_TOO_LONG, message));
        }
        Ok(())
    }

    /// Whether the request comes from a page of another origin that may read the answer.
    fn is_shared(&self, request: &Request) -> bool {
        let allowed =
            |origin| self.origins.iter().any(|Origin(name)| name == "*" || name == origin);
        request.uri().path().starts_with("/api/")
            && request.headers().get(header::ORIGIN).is_some_and(allowed)
    }
}

fn names_this_machine(host: &HeaderValue) -> bool {
    Authority::try_from(host.as_bytes()).is_ok_and(|authority| {
        let name = authority.host().to_ascii_lowercase();
        // An address in figures is nobody's to point elsewhere.
        let in_figures = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        in_figures || name == "localhost" || name.ends_with(".localhost")
    })
}

/// Refuses what may not be asked.
pub async fn guard(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    match access.admit(&request) {
        Ok(()) => next.run(request).await,
        Err(problem) => problem.into_response(),
    }
}

/// Lets the allowed origins read answers and refusals alike.
pub async fn share(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    // The layer says yes to every OPTIONS itself, so it must not see one that is to be refused.
    let is_preflight = request.method() == Method::OPTIONS;
    if !access.is_shared(&request) || is_preflight && access.admit(&request).is_err() {
        return next.run(request).await;
    }
    let sharing = CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::CONTENT_TYPE])
        .vary([header::ORIGIN]);
    let response = sharing.layer(next).oneshot(request).await;
    if is_preflight {
        (StatusCode::NO_CONTENT, response).into_response()
    } else {
        response.into_response()
    }
}

/// Adds the headers that every response carries.
pub async fn label(request: Request, next: Next) -> Response {
    // An embedded board changes nothing that the visitor keeps, so any page may frame it.
    let mut pairs = request.uri().query().unwrap_or_default().split('&');
    let is_embedded = request.uri().path() == "/" && pairs.any(|pair| pair.starts_with("embed="));
    let policy =
        if is_embedded { POLICY.to_owned() } else { format!("{POLICY}; frame-ancestors 'none'") };
    let mut response = next.run(request).await;
    let policy = HeaderValue::try_from(policy).expect("it is plain ASCII");
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    let fixed = |(name, value)| (name, HeaderValue::from_static(value));
    response.headers_mut().extend(ALWAYS.map(fixed));
    response
}
