//! The routes that install, upgrade, rename and delete. They refuse unless the configuration turns them on.

use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::extract::rejection::BytesRejection;
use axum::http::StatusCode;
use axum::http::request::Parts;
use bytes::Bytes;
use serde_json::{Map, Value};

use super::{Change, Chart, Error, Package, Receipt, Request, Writer};
use crate::api::extension::{App, Caller, DELETE, PATCH, PUT, Parameter, Path, Problem, Route, schemas as s};
use crate::cluster::{Cluster, Clusters};
use crate::query::{Invalid, Params};

const PARAMETERS: [Parameter; 3] = [
    Parameter::text("cluster", "The cluster's name; needed if the server has several"),
    Parameter::text("namespace", "The release's namespace, which must exist; always needed"),
    Parameter::choice("dry_run", &["false", "true"], "Whether only to try it"),
];

/// A server takes writes if its router has an `axum::Extension` of `Some(Arc<Writes>)`.
pub struct Writes {
    pub writer: Writer,
    pub clusters: Clusters,
}

pub fn routes() -> Vec<Route> {
    let receipt = || s::map([("name", s::text()), ("action", s::text()), ("changed", s::boolean())]);
    let package = |required| s::with_optional(required, [("version", s::text()), ("values", s::any_map())]);
    let new = package(s::map([("name", s::text()), ("chart", s::text())]));
    let next = package(s::map([("chart", s::text())]));
    let texts = s::with_optional(s::any_map(), [("display_name", s::text()), ("description", s::text())]);
    let one = "/v1/applications/{name}";
    let routes = [
        Route::post("/v1/applications", install, "Installs a chart", new, receipt()),
        Route::on(PUT, one, upgrade, "Upgrades an application", next, receipt()),
        Route::on(PATCH, one, rename, "Sets its display name or description", texts, receipt()),
        Route::on(DELETE, one, delete, "Uninstalls it", Value::Null, receipt()),
    ];
    routes.map(|route| route.takes(&PARAMETERS)).into()
}

/// Where a write goes, and as whom.
struct Call {
    writes: Arc<Writes>,
    cluster: Cluster,
    actor: String,
    namespace: String,
    dry_run: bool,
}

impl<S: Sync> FromRequestParts<S> for Call {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Call, Problem> {
        let App { caller, .. } = App::from_request_parts(parts, state).await?;
        let mut params = Params::from_request_parts(parts, state).await?;
        let (wanted, namespace) = (params.one("cluster")?, params.one("namespace")?);
        let dry_run = params.choice("dry_run", &[("false", false), ("true", true)])?.unwrap_or(false);
        params.finish()?;
        let Some(Some(writes)) = parts.extensions.get::<Option<Arc<Writes>>>().cloned() else {
            let cause = "this server takes no writes; set `writes = true` in [applications] of its configuration";
            return Err(Problem::new(StatusCode::FORBIDDEN, cause));
        };
        let namespace = namespace.ok_or_else(|| Invalid::new("namespace", "a write needs one"))?;
        let (cluster, actor) = writes.credentials(&caller, wanted.as_deref())?;
        Ok(Call { cluster, actor, writes, namespace, dry_run })
    }
}

impl Writes {
    /// The cluster with the credentials that a caller's write is made with, and the caller's name.
    fn credentials(&self, caller: &Caller, wanted: Option<&str>) -> Result<(Cluster, String), Problem> {
        let clusters = self.clusters.borrow();
        let find = |name: Option<&str>| match (name, &clusters[..]) {
            (None, [only]) => Some(only),
            (_, all) => all.iter().find(|cluster| Some(cluster.name()) == name),
        };
        let forbidden = |cause: &str| Problem::new(StatusCode::FORBIDDEN, cause);
        match caller {
            Caller::Admin => {
                let unknown = Invalid::new("cluster", "name one that this server reaches");
                let cluster = find(wanted).ok_or_else(|| unknown.choose_from(clusters.iter().map(Cluster::name)))?;
                Ok((cluster.clone(), "admin".into()))
            }
            Caller::Token(_) => Err(forbidden("this token can only read")),
            Caller::Kubernetes { rights, cluster, token } => {
                let own = find(Some(cluster)).filter(|_| wanted.is_none_or(|wanted| wanted == cluster));
                let own = own.ok_or_else(|| forbidden("a write goes only to the cluster that the token is for"))?;
                Ok((own.with_token(token).map_err(Error::from)?, rights.holder().into()))
            }
        }
    }
}

impl Call {
    /// The write goes on, and is recorded, even if the caller leaves.
    async fn make(self, app: App, name: String, change: Change) -> Answer {
        let Call { writes, cluster, actor, namespace, dry_run } = self;
        let request = Request { namespace, name, change, dry_run };
        let write = tokio::spawn(async move { writes.writer.write(&app.store, &cluster, &actor, request).await });
        let ended =
            write.await.map_err(|_| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "the write was cut off"))?;
        Ok(Json(ended?))
    }

    fn package(&self, body: &mut Fields) -> Result<Package, Invalid> {
        let chart = Chart::published(&body.needed("chart")?, &self.writes.writer.settings.repositories)?;
        let values = match body.0.remove("values") {
            None | Some(Value::Null) => None,
            Some(values @ Value::Object(_)) => Some(values.to_string().into()),
            Some(_) => return Err(Invalid::new("values", "it must be a map")),
        };
        Ok(Package { chart, version: body.text("version")?, values })
    }
}

type Answer = Result<Json<Receipt>, Problem>;
type Body = Result<Bytes, BytesRejection>;

/// A body's fields, read by hand because serde's errors quote what they refuse.
struct Fields(Map<String, Value>);

impl Fields {
    fn parse(body: Body, known: &[&str]) -> Result<Fields, Problem> {
        let body = body.map_err(|rejection| Problem::new(rejection.status(), rejection.body_text()))?;
        let fields: Map<String, Value> =
            serde_json::from_slice(&body).map_err(|_| Invalid::new("body", "it must be a JSON map"))?;
        if fields.keys().any(|key| !known.contains(&key.as_str())) {
            return Err(Invalid::new("body", "it has a field that is not known").choose_from(known).into());
        }
        Ok(Fields(fields))
    }

    fn text(&mut self, key: &str) -> Result<Option<String>, Invalid> {
        serde_json::from_value(self.0.remove(key).unwrap_or_default()).map_err(|_| Invalid::new(key, "it must be text"))
    }

    fn needed(&mut self, key: &str) -> Result<String, Invalid> {
        self.text(key)?.ok_or_else(|| Invalid::new(key, "the body needs it"))
    }
}

async fn install(app: App, call: Call, body: Body) -> Answer {
    let mut body = Fields::parse(body, &["name", "chart", "version", "values"])?;
    let change = Change::Install(call.package(&mut body)?);
    call.make(app, body.needed("name")?, change).await
}

async fn upgrade(app: App, Path(name): Path<String>, call: Call, body: Body) -> Answer {
    let change = Change::Upgrade(call.package(&mut Fields::parse(body, &["chart", "version", "values"])?)?);
    call.make(app, name, change).await
}

async fn rename(app: App, Path(name): Path<String>, call: Call, body: Body) -> Answer {
    let mut body = Fields::parse(body, &["display_name", "description"])?;
    let change = Change::Rename { display_name: body.text("display_name")?, description: body.text("description")? };
    call.make(app, name, change).await
}

async fn delete(app: App, Path(name): Path<String>, call: Call) -> Answer {
    call.make(app, name, Change::Delete).await
}
