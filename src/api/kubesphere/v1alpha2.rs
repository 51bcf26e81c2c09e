//! The parameters of v1alpha2 lists: `conditions`, `paging`, `orderBy` and `reverse`.

use std::collections::BTreeMap;

use super::list::Window;
use super::terms::{
    self, DISPLAY_NAME, LAST_SCHEDULED_AT, NOTHING, STATUS, UPDATED_AT, contains, is_blank, one_of, text,
};
use crate::api::openapi::Parameter;
use crate::kinds::Kind;
use crate::model::Type;
use crate::model::value::quoted;
use crate::query::{Field, Filter, Invalid, ListQuery, Params, Relation};

pub const PARAMETERS: [Parameter; 7] = [
    Parameter::text("conditions", "`key=value` and `key~value`, joined by commas"),
    Parameter::text("paging", "Such as `limit=10,page=1`, the default; a limit of -1 means all"),
    Parameter::text("limit", "The limit, where `paging` is absent"),
    Parameter::text("page", "The page, where `paging` is absent"),
    Parameter::text("start", "An offset, in place of the page's"),
    Parameter::text("orderBy", "`createTime` by default, `name`, `updateTime`, `startTime` or `lastScheduleTime`"),
    Parameter::text("reverse", "`true` for descending"),
];

const DEFAULT_LIMIT: i64 = 10;
/// On other kinds `status` is the key of a label.
const WITH_STATUS: [&str; 7] =
    ["deployments", "statefulsets", "daemonsets", "jobs", "cronjobs", "persistentvolumeclaims", "nodes"];
const LABELS: Field = Field::Column("labels", Type::Json);
const ANNOTATIONS: Field = Field::Column("annotations", Type::Json);

type Terms<'a> = BTreeMap<&'a str, &'a str>;

pub fn parse(query: &mut ListQuery, params: &mut Params) -> Result<Window, Invalid> {
    let conditions = params.last("conditions").unwrap_or_default();
    let (mut exact, fuzzy) = split(&conditions)?;
    let (kind, table) = (query.kind.clone(), query.kind.layout.table.name);
    let mut filters = Vec::new();
    if matches!(table, "pods" | "clusterroles") {
        filters.push(owner(table, exact.remove("ownerKind"), exact.remove("ownerName")));
    }
    if table == "pods" {
        query.relations.extend(exact.remove("serviceName").map(|name| Relation::Service(name.into())));
    }
    filters.extend(exact.into_iter().map(|(key, value)| exact_match(&kind, key, value)));
    filters.extend(fuzzy.into_iter().map(|(key, value)| fuzzy_match(&kind, key, value)));
    query.filter = Filter::All(filters);

    let reverse = terms::is_true(params.last("reverse"));
    let (fields, missing_first) = match (table, params.last("orderBy").unwrap_or_default().as_str()) {
        (_, "" | "createTime") => (vec![Field::CREATED_AT], false),
        ("deployments" | "jobs", "updateTime") => (vec![UPDATED_AT, Field::NAME], false),
        ("pods", "startTime") => (vec![Field::Column("started_at", Type::Time), Field::NAME], reverse),
        ("cronjobs", "lastScheduleTime") => (vec![LAST_SCHEDULED_AT, Field::NAME], !reverse),
        _ => (vec![Field::NAME], false),
    };
    (query.sort, query.missing_first) = (terms::order(fields, reverse), missing_first);
    window(params)
}

/// The exact terms and the fuzzy ones.
pub fn split(conditions: &str) -> Result<(Terms<'_>, Terms<'_>), Invalid> {
    let (mut exact, mut fuzzy) = (Terms::new(), Terms::new());
    for piece in conditions.split(',').filter(|piece| !piece.is_empty()) {
        let (key, value) = piece.split_once(['=', '~']).unwrap_or((piece, ""));
        if key.contains(|c: char| c.is_whitespace() || "(){}[]".contains(c)) {
            let cause =
                format!("invalid conditions: the key {key:?} has a space or a bracket; write key=value,key~value");
            return Err(Invalid::new("conditions", cause));
        }
        if piece[key.len()..].starts_with('~') { &mut fuzzy } else { &mut exact }.insert(key, value);
    }
    Ok((exact, fuzzy))
}

fn owner(table: &str, kind: Option<&str>, name: Option<&str>) -> Filter {
    match (table, kind, name) {
        (_, None, None) => Filter::EVERYTHING,
        ("pods", Some(kind), Some(name)) => {
            let workload = vec![one_of(text("workload_kind"), [kind]), one_of(text("workload_name"), [name])];
            Filter::Any(vec![Filter::All(workload), terms::owned_by(kind, Some(name))])
        }
        ("clusterroles", Some(kind), name) => terms::owned_by(kind, name.filter(|name| !name.is_empty())),
        _ => NOTHING,
    }
}

fn exact_match(kind: &Kind, key: &str, value: &str) -> Filter {
    let provided = |wanted: &str, filter| if value == wanted { filter } else { Filter::EVERYTHING };
    let blank = |field: fn(String) -> Field, key: &str| is_blank(field(key.into()));
    let has_creator = || !blank(Field::Annotation, "kubesphere.io/creator");
    match (kind.layout.table.name, key) {
        (_, "name") => one_of(Field::NAME, value.split('|')),
        (_, "keyword") => keyword(value),
        (_, "owner") => terms::owned_by_uid(value),
        (table, "status") if WITH_STATUS.contains(&table) => one_of(STATUS, value.split('|')),
        ("nodes", "role") => one_of(Field::Column("roles", Type::List), value.split('|')),
        ("pods", "nodeName") => terms::on_node(value),
        ("pods", "pvcName") => terms::uses_claim(value),
        ("jobs", "includeCronJob") => provided("false", !terms::owned_by("CronJob", None)),
        ("jobs", "includeS2iRun") => provided("false", !terms::owned_by("S2iRun", None)),
        ("persistentvolumeclaims", "storageClassName") => Filter::equals(text("storage_class"), value),
        ("roles", "userfacing") => provided("true", has_creator()),
        ("clusterroles", "userfacing") => {
            provided("true", Filter::All(vec![has_creator(), blank(Field::Label, "kubesphere.io/workspace")]))
        }
        _ => terms::label(kind, key).map_or(NOTHING, |label| Filter::equals(label, value)),
    }
}

fn fuzzy_match(kind: &Kind, key: &str, value: &str) -> Filter {
    match (key, terms::label(kind, key)) {
        ("name", _) => contains([Field::NAME, DISPLAY_NAME], value),
        ("app", _) => contains(["chart", "release"].map(|key| Field::Label(key.into())), value),
        ("keyword", _) => keyword(value),
        ("label", _) => in_map(LABELS, value),
        ("annotation" | "Annotation", _) => in_map(ANNOTATIONS, value),
        (_, Some(label)) if value.is_empty() => is_blank(label),
        (_, label) => contains(label, value),
    }
}

fn keyword(value: &str) -> Filter {
    Filter::Any(vec![contains([Field::NAME], value), in_map(LABELS, value), in_map(ANNOTATIONS, value)])
}

/// Some key or value contains the text.
fn in_map(map: Field, text: &str) -> Filter {
    let quoted = quoted(text);
    contains([map], &quoted[1..quoted.len() - 1])
}

/// What cannot be read stands for the default, as clients expect.
pub fn window(params: &mut Params) -> Result<Window, Invalid> {
    let paging = params.last("paging").filter(|paging| !paging.is_empty());
    let [limit, page, start] = ["limit", "page", "start"].map(|name| params.last(name)?.parse::<i64>().ok());
    let read = |paging: &str| {
        let (limit, page) = paging.strip_prefix("limit=")?.split_once(",page=")?;
        Some((limit.parse().ok()?, page.parse::<u32>().ok()?.into()))
    };
    let (limit, page) = match &paging {
        Some(paging) => read(paging).unwrap_or((DEFAULT_LIMIT, 1)),
        None => (limit.unwrap_or(DEFAULT_LIMIT), page.unwrap_or(1)),
    };
    let parameter = |own| if paging.is_some() { "paging" } else { own };
    if page < 1 {
        return Err(Invalid::new(parameter("page"), "pages are numbered from 1"));
    }
    let mut window = Window::new(limit, page, parameter("limit"))?;
    if let Some(start) = start {
        window.offset = usize::try_from(start).map_err(|_| Invalid::new("start", "it cannot be negative"))?;
    }
    Ok(window)
}
