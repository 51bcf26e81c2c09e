//! The dashboard: static files that hold no cluster data, and read the API as any client does.

use axum::extract::Path;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use include_dir::{Dir, include_dir};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tower_http::compression::CompressionLayer;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/assets");

const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

/// With trusted types required and none allowed, the browser refuses to turn any string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

const SECURITY_HEADERS: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
];

/// Adds the dashboard to the API, and the security headers to both.
#[expect(clippy::disallowed_methods, reason = "files are no part of the API's description")]
pub fn beside(api: Router) -> Router {
    let page = get(async |headers: HeaderMap| file("index.html", &headers));
    Router::new()
        .route("/", page.clone())
        .route("/ui", page.clone())
        .route("/ui/", page.clone())
        .route("/ui/{*page}", page)
        .route("/assets/{*path}", get(async |Path(path): Path<String>, headers: HeaderMap| file(&path, &headers)))
        .layer(CompressionLayer::new())
        .merge(api)
        .layer(middleware::map_response(secure))
}

/// The token is in the fragment, which browsers never send, so no proxy can log it.
pub fn login_link(address: &str, token: &str) -> String {
    const ESCAPED: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-');
    format!("{address}/#token={}", utf8_percent_encode(token, ESCAPED))
}

fn file(path: &str, request: &HeaderMap) -> Response {
    let media_type = MEDIA_TYPES.iter().find(|(ending, _)| path.ends_with(ending));
    let (Some(file), Some((_, media_type))) = (ASSETS.get_file(path), media_type) else {
        return (StatusCode::NOT_FOUND, "there is no such file\n").into_response();
    };
    let etag = format!("W/\"{:016x}\"", xxhash_rust::xxh3::xxh3_64(file.contents()));
    let caching = [(header::ETAG, etag.as_str()), (header::CACHE_CONTROL, "no-cache")];
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| known == &etag) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(header::CONTENT_TYPE, *media_type)], file.contents()).into_response()
}

async fn secure(mut response: Response) -> Response {
    for (name, value) in SECURITY_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
