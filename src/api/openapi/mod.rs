//! `/openapi.json`, made from the list of routes and the catalog.

pub mod parameters;
pub mod schemas;

use axum::Json;
use serde_json::{Map, Value, json};

use super::auth::CLUSTER_HEADER;
use super::{App, Audience, Problem, Route, routes};
use crate::kinds::Catalog;
use crate::query::Params;
pub use parameters::Parameter;

#[derive(Clone)]
pub struct Operation {
    pub method: &'static str,
    pub path: String,
    pub summary: String,
    /// Those of the query string. The path's follow from its template.
    pub parameters: Vec<Parameter>,
    /// The schema of its JSON answer; null if it has none.
    pub schema: Value,
    /// Those of its answers other than JSON.
    pub media_types: Vec<&'static str>,
    /// The schema of its request's JSON; null if it takes none.
    pub body: Value,
    pub audience: Audience,
}

pub async fn serve(app: App, params: Params) -> Result<Json<Value>, Problem> {
    params.finish()?;
    Ok(Json(document(&*app.store.catalog().await?, app.gate.extensions())))
}

fn document(catalog: &Catalog, extensions: &[Route]) -> Value {
    let mut paths = json!({});
    for operation in routes::all().iter().chain(extensions).flat_map(|route| route.operations(catalog)) {
        paths[&operation.path][operation.method] = operation.describe(catalog);
    }
    let problem = json!({"application/problem+json": {"schema": schemas::named("Problem")}});
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": env!("CARGO_PKG_NAME"),
            "version": env!("CARGO_PKG_VERSION"),
            "description": env!("CARGO_PKG_DESCRIPTION"),
        },
        "security": [{"token": []}, {"token": [], "cluster": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer"},
                "cluster": {
                    "type": "apiKey",
                    "in": "header",
                    "name": CLUSTER_HEADER,
                    "description": "The cluster that a Kubernetes token is for, where the server has several",
                },
            },
            "responses": {"Problem": {"description": "What went wrong, and the way out", "content": problem}},
            "schemas": schemas::components(catalog),
        },
    })
}

impl Operation {
    pub fn new(path: &str, summary: &str, schema: Value) -> Operation {
        Operation {
            method: "get",
            path: path.into(),
            summary: summary.into(),
            parameters: Vec::new(),
            schema,
            media_types: Vec::new(),
            body: Value::Null,
            audience: Audience::Admin,
        }
    }

    fn describe(&self, catalog: &Catalog) -> Value {
        let mut content = Map::new();
        if !self.schema.is_null() {
            content.insert("application/json".into(), json!({"schema": self.schema}));
        }
        content.extend(self.media_types.iter().map(|media_type| (media_type.to_string(), json!({}))));
        let in_path = self.path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'));
        let in_path = in_path.map(|name| parameters::in_path(name, catalog));
        let words = self.path.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let problem = json!({"$ref": "#/components/responses/Problem"});
        let mut operation = json!({
            "operationId": std::iter::once(self.method).chain(words).collect::<Vec<_>>().join("_"),
            "summary": self.summary,
            "parameters": Value::from_iter(in_path.chain(self.parameters.iter().map(Parameter::describe))),
            "responses": {
                "200": {"description": "The answer", "content": content},
                "304": {"description": "Where the answer has an ETag: it is the one in `If-None-Match`"},
                "4XX": problem,
                "5XX": problem,
            },
        });
        let refusal = |description| json!({"$ref": "#/components/responses/Problem", "description": description});
        match self.audience {
            Audience::Anyone => operation["security"] = json!([]),
            Audience::Tenants => operation["responses"]["403"] = refusal("The caller lacks a right that this takes"),
            Audience::Admin => {
                operation["responses"]["403"] = refusal("The caller is not the admin");
                operation["x-admin-only"] = true.into();
            }
        }
        if !self.body.is_null() {
            operation["requestBody"] =
                json!({"required": true, "content": {"application/json": {"schema": self.body}}});
        }
        operation
    }
}
