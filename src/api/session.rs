//! `/v1/login`, `/v1/logout` and `/v1/session`: a cookie that carries a browser's token, out of the reach of scripts.

use axum::Json;
use axum::extract::State;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, header};
use axum::response::IntoResponse;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::json;

use super::auth::Credential;
use super::{App, Gate, Problem};
use crate::query::Params;

const LIFETIME_SECONDS: u32 = 30 * 24 * 60 * 60;
/// Browsers drop a cookie whose name and value pass 4,096 bytes, and say nothing.
const MAX_VALUE_BYTES: usize = 4000;
/// A JWT is full of these three.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// A page of another origin cannot add a header, as this server grants no CORS preflight.
const OWN_PAGE_HEADER: &str = "x-requested-with";

/// Open to anyone, so that a page can offer its login form without first being refused.
pub async fn state(State(gate): State<Gate>, method: Method, headers: HeaderMap) -> Result<impl IntoResponse, Problem> {
    let state = json!({
        "has_token": Credential::presented(&method, &headers)?.is_some(),
        "takes_kubernetes_tokens": gate.auth().takes_kubernetes_tokens(),
        "needs_cluster": gate.auth().needs_cluster(),
    });
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(state)))
}

/// Puts the token that the request was admitted with into the cookie.
pub async fn open(app: App, headers: HeaderMap, params: Params) -> Result<impl IntoResponse, Problem> {
    params.finish()?;
    let Credential { token, cluster } = Credential::in_headers(&headers)
        .ok_or_else(|| Problem::new(StatusCode::BAD_REQUEST, "send the token as `Authorization: Bearer TOKEN`"))?
        .pinned_to(&app.caller);
    let parts = std::iter::once(token).chain(cluster).map(|part| utf8_percent_encode(&part, ESCAPED).to_string());
    let value = parts.collect::<Vec<_>>().join(":");
    if value.len() > MAX_VALUE_BYTES {
        let detail = format!("the token is valid, but a browser's cookie holds only {MAX_VALUE_BYTES} bytes");
        return Err(Problem::new(StatusCode::BAD_REQUEST, detail));
    }
    Ok(([set_cookie(&headers, &value, LIFETIME_SECONDS)], Json(json!({"has_token": true}))))
}

/// Open to anyone, so that a token which cannot be checked can still be put away. Another site's request comes
/// without the cookie, or without the header that a write takes, and so removes nothing.
pub async fn close(method: Method, headers: HeaderMap) -> Result<impl IntoResponse, Problem> {
    let removal = credential(&method, &headers)?.map(|_| [set_cookie(&headers, "", 0)]);
    Ok((removal, Json(json!({"has_token": false}))))
}

/// The token and its cluster in the request's cookie. Browsers also attach that to what other ports and subdomains ask for,
/// so a write must show that it comes from this server's own pages.
pub fn credential(method: &Method, headers: &HeaderMap) -> Result<Option<Credential>, Problem> {
    let name = cookie_name(headers);
    let lists = headers.get_all(header::COOKIE).iter().filter_map(|value| value.to_str().ok());
    let mut cookies = lists.flat_map(|list| list.split(';')).filter_map(|cookie| cookie.trim().split_once('='));
    let Some((_, value)) = cookies.find(|(own, _)| *own == name) else { return Ok(None) };
    if !method.is_safe() && !headers.contains_key(OWN_PAGE_HEADER) {
        let cause = "a write with the login cookie needs an X-Requested-With header, which other sites cannot send";
        return Err(Problem::new(StatusCode::FORBIDDEN, cause));
    }
    let mut parts = value.split(':').map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned());
    Ok(parts.next().map(|token| Credential { token, cluster: parts.next() }))
}

/// Cookies ignore ports, so the name holds the port: two servers on one host do not sign each other out.
fn cookie_name(headers: &HeaderMap) -> String {
    let port = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok()?.port_u16());
    port.map_or_else(|| "kubetables".into(), |port| format!("kubetables-{port}"))
}

fn set_cookie(headers: &HeaderMap, value: &str, seconds: u32) -> (HeaderName, String) {
    // The origin is what the browser sees, also where a proxy ends TLS.
    let is_https = headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https://"));
    let name = cookie_name(headers);
    let secure = if is_https { "; Secure" } else { "" };
    (header::SET_COOKIE, format!("{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Strict{secure}"))
}
