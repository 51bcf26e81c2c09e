//! One application: its revisions, its workloads, the Services that select their pods and the Ingresses before those.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::{Map, Value as Object, json};

use crate::api::extension::terms::text;
use crate::api::extension::{App, Problem};
use crate::kinds::{Catalog, Kind};
use crate::model::{Json, Type, Value, time};
use crate::query::{Field, Filter, Invalid, ListQuery, MAX_PAGE, Output, Selection, SortKey};
use crate::render::rows::Row;
use crate::store::read::Snapshot;
use crate::store::read::report::applications::{APPLICATIONS, OBJECTS, REVISIONS};
use crate::store::read::report::{Report, ReportQuery};

const WORKLOADS: [&str; 3] = ["deployments", "statefulsets", "daemonsets"];
/// How many of the applications that share a name an error lists.
const MAX_NAMESAKES: usize = 20;

/// A snapshot of all that a description draws on.
pub struct Reading {
    pub snapshot: Snapshot,
    catalog: Arc<Catalog>,
    selection: Selection,
}

/// The rows of a report, as the API has them.
pub fn records(report: &Report, rows: &[Vec<Value>]) -> Vec<Object> {
    let fields: Vec<Field> = report.columns.iter().map(Field::from).collect();
    rows.iter().map(|row| json!(Row(&fields, row))).collect()
}

impl Reading {
    pub async fn open(app: &App, selection: Selection) -> Result<Reading, Problem> {
        let catalog = app.store.catalog().await?;
        let mut query = ReportQuery::new(&APPLICATIONS, &catalog, selection.clone(), time::now());
        query.kinds.extend(catalog.find("ingresses").cloned());
        Ok(Reading { snapshot: app.store.snapshot_for_report(&mut query).await?, catalog, selection })
    }

    /// The row of the one application of this name.
    pub async fn find(&mut self, name: &str) -> Result<Object, Problem> {
        let mut found = self.report(&APPLICATIONS, vec![Filter::equals(Field::NAME, name)]).await?;
        if found.len() > 1 {
            let place = |row: &Object| format!("cluster={}&namespace={}", cell(row, "cluster"), cell(row, "namespace"));
            let cause = format!("{} applications are named {name:?}", found.len());
            return Err(Invalid::new("namespace", cause)
                .choose_from(found.iter().take(MAX_NAMESAKES).map(place))
                .into());
        }
        found.pop().ok_or_else(|| Problem::not_found(Invalid::new("name", format!("no application is named {name:?}"))))
    }

    /// Newest first.
    pub async fn revisions(&mut self, application: &Object) -> Result<Vec<Object>, Problem> {
        self.report(&REVISIONS, own_rows(application, Field::NAME)).await
    }

    /// What the manifest of a revision holds.
    pub async fn objects(&mut self, application: &Object, revision: Option<i64>) -> Result<Vec<Object>, Problem> {
        let Some(revision) = revision else { return Ok(Vec::new()) };
        let mut filters = own_rows(application, text("application"));
        filters.push(Filter::equals(Field::Column("revision", Type::Int), revision));
        self.report(&OBJECTS, filters).await
    }

    /// Its `deployments`, `statefulsets`, `daemonsets`, `services` and `ingresses`, as rows or whole.
    pub async fn parts(&mut self, application: &Object, whole: bool) -> Result<Map<String, Object>, Problem> {
        let listed = self.objects(application, application["revision"].as_i64()).await?;
        let (mut names, mut templates) = (Vec::new(), Vec::new());
        for plural in WORKLOADS {
            let kind = self.kind(plural)?;
            let is_own = |object: &&Object| {
                object["kind"] == kind.resource.kind
                    && cell(object, "api_version").split('/').next() == Some(&kind.resource.group)
                    && (object["object_namespace"].is_null() || object["object_namespace"] == application["namespace"])
            };
            let in_manifest = listed.iter().filter(is_own).map(|object| cell(object, "name").into()).collect();
            // After a failed upgrade the marks also find what the latest manifest lacks.
            let marked = Filter::equals(text("helm_release"), cell(application, "name"));
            let filter = Filter::Any(vec![Filter::OneOf(Field::NAME, in_manifest), marked]);
            let workloads = self.list(plural, application, filter, Output::Objects).await?;
            templates.extend(workloads.iter().map(|(_, values)| template_labels(values)));
            names.push((plural, workloads.into_iter().map(|(name, _)| name).collect()));
        }
        let services = self.matching("services", application, "selector", |selector: BTreeMap<String, String>| {
            let selects = |labels: &Labels| selector.iter().all(|(key, value)| labels.get(key) == Some(value));
            !selector.is_empty() && templates.iter().any(selects)
        });
        let services = services.await?;
        let ingresses = self.matching("ingresses", application, "services", |backends: Vec<String>| {
            backends.iter().any(|backend| services.contains(backend.as_str()))
        });
        let ingresses = ingresses.await?;
        names.extend([("services", services), ("ingresses", ingresses)]);

        let mut parts = Map::new();
        for (plural, names) in names {
            let fields: Vec<Field> = Field::all(&*self.kind(plural)?).collect();
            let output = if whole { Output::Objects } else { Output::Fields(fields.clone()) };
            let filter = Filter::OneOf(Field::NAME, names.iter().map(Value::from).collect());
            let items = self.list(plural, application, filter, output).await?;
            let shown = |(_, values): &Named| if whole { parsed(values) } else { Some(json!(Row(&fields, values))) };
            parts.insert(plural.into(), items.iter().filter_map(shown).collect());
        }
        Ok(parts)
    }

    async fn report(&mut self, report: &'static Report, filters: Vec<Filter>) -> Result<Vec<Object>, Problem> {
        let mut query = ReportQuery::new(report, &self.catalog, self.selection.clone(), time::now());
        query.filter = Filter::All(filters);
        query.sort_by([])?;
        Ok(records(report, &self.snapshot.report(&query).await?.rows))
    }

    /// The names of the objects beside the application whose JSON `column` passes the test.
    async fn matching<T: serde::de::DeserializeOwned>(
        &mut self,
        plural: &str,
        application: &Object,
        column: &'static str,
        test: impl Fn(T) -> bool,
    ) -> Result<BTreeSet<Arc<str>>, Problem> {
        let rows = self.list(plural, application, Filter::EVERYTHING, Output::Fields(vec![text(column)])).await?;
        Ok(rows.into_iter().filter(|(_, values)| parsed(values).is_some_and(&test)).map(|(name, _)| name).collect())
    }

    async fn list(
        &mut self,
        plural: &str,
        application: &Object,
        filter: Filter,
        output: Output,
    ) -> Result<Vec<Named>, Problem> {
        let mut query = ListQuery::new(&self.kind(plural)?, self.selection.clone());
        let place = [(Field::Cluster, "cluster"), (Field::NAMESPACE, "namespace")];
        let place = place.map(|(field, column)| Filter::equals(field, cell(application, column)));
        query.filter = Filter::All(place.into_iter().chain([filter]).collect());
        (query.output, query.limit) = (output, MAX_PAGE);
        query.sort = vec![SortKey { field: Field::NAME, descending: false }];
        Ok(self.snapshot.list(&query).await?.items.into_iter().map(|item| (item.name, item.values)).collect())
    }

    fn kind(&self, plural: &str) -> Result<Arc<Kind>, Problem> {
        crate::api::kinds::find(&self.catalog, plural).cloned()
    }
}

type Labels = BTreeMap<String, String>;
/// An object's name, and what was asked for of it.
type Named = (Arc<str>, Vec<Value>);

pub fn cell<'a>(row: &'a Object, column: &str) -> &'a str {
    row[column].as_str().unwrap_or_default()
}

/// The conditions for a report's rows about one application, whose name is in the column `name`.
fn own_rows(application: &Object, name: Field) -> Vec<Filter> {
    let columns = [(text("cluster"), "cluster"), (Field::NAMESPACE, "namespace"), (name, "name")];
    columns.map(|(field, column)| Filter::equals(field, cell(application, column))).into()
}

fn parsed<T: serde::de::DeserializeOwned>(values: &[Value]) -> Option<T> {
    serde_json::from_str(values.first()?.text()?).ok()
}

fn template_labels(body: &[Value]) -> Labels {
    let workload = body.first().and_then(|body| Json::parse(body.text()?).ok()).unwrap_or_default();
    let labels = workload["spec"]["template"]["metadata"]["labels"].fields().iter();
    labels.filter_map(|(key, value)| Some((key.to_string(), value.text()?.into()))).collect()
}
