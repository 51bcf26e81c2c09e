//! What a report's SELECT is written with. Each piece comes out one way for its view, and another for a request.

use super::{Parameter, ReportQuery};
use crate::db::Dialect;
use crate::kinds::common::TOTALS;
use crate::kinds::{Kind, Table, Tally, builtin};
use crate::model::{Type, Value};
use crate::query::Filter;
use crate::store::read::Snapshot;
use crate::store::read::compile::{Compiler, all};

/// The condition that a pod holds its resources.
pub const UNFINISHED: &str = "coalesce(phase, '') NOT IN ('Succeeded', 'Failed')";

pub struct Sql<'a> {
    pub dialect: Dialect,
    /// A view can have no bound values, so bind only what [`Sql::argument`] gives where there is no default.
    pub compiler: Compiler,
    parameters: &'a [Parameter],
    /// None for a view.
    request: Option<(&'a Snapshot, &'a ReportQuery)>,
    has_read_clock: bool,
    has_read_past: bool,
}

impl<'a> Sql<'a> {
    pub(super) fn for_view(dialect: Dialect, parameters: &'a [Parameter]) -> Sql<'a> {
        Sql {
            dialect,
            compiler: Compiler::new(dialect),
            parameters,
            request: None,
            has_read_clock: false,
            has_read_past: false,
        }
    }

    pub(super) fn for_request(snapshot: &'a Snapshot, query: &'a ReportQuery) -> Sql<'a> {
        Sql { request: Some((snapshot, query)), ..Sql::for_view(snapshot.tx.dialect(), &query.report.parameters) }
    }

    pub(super) fn has_read_clock(&self) -> bool {
        self.has_read_clock
    }

    pub(super) fn has_read_past(&self) -> bool {
        self.has_read_past
    }

    /// The selected rows of a built-in kind's table, or of a part's, at the time of the answer. Give it an alias.
    pub fn rows(&mut self, table: &str) -> String {
        let found = tables().find(|(_, own)| own.name == table);
        found.and_then(|(kind, table)| self.selected(kind, table, None, "t.*")).unwrap_or(format!("kt_{table}"))
    }

    /// The selected rows of a tally. Where it cannot answer, its table's rows stand in, each with `n` as 1.
    pub fn tally(&mut self, name: &str) -> String {
        let selected = find_tally(name).zip(self.request).and_then(|((kind, table, tally), (snapshot, query))| {
            let is_whole = query.selection.namespaces.is_empty() && snapshot.reach(kind).namespaces().is_none();
            if query.selection.at.is_none() && (is_whole || tally.by.contains(&"namespace")) {
                return self.selected(kind, table, Some(tally), "t.*");
            }
            let columns = [tally.by, tally.sums].concat().join(", ");
            self.selected(kind, table, None, &format!("cluster_id, 1 AS n, {columns}"))
        });
        selected.unwrap_or(format!("kt_{name}"))
    }

    /// Like [`Sql::tally`], for a tally by namespace and with no sums. For a past time it undoes the changes since
    /// then, which is faster than counting afresh where rows seldom change.
    pub fn rewound_tally(&mut self, name: &str) -> String {
        if self.is_held_to_namespaces() {
            return self.tally(name);
        }
        let Some(((_, table, tally), at)) = find_tally(name).zip(self.at()) else { return self.tally(name) };
        let (table, by, places) = (table.name, tally.by.join(", "), self.places());
        format!(
            "(SELECT cluster_id, {by}, sum(n) AS n FROM (SELECT cluster_id, {by}, n FROM kt_{name} t WHERE {places} \
             UNION ALL SELECT cluster_id, {by}, -1 FROM kt_{table} t WHERE since_at > {at} AND {places} \
             UNION ALL SELECT cluster_id, {by}, 1 FROM kt_{table}_past t \
             WHERE since_at <= {at} AND until_at > {at} AND {places}) t GROUP BY {by}, cluster_id HAVING sum(n) > 0)"
        )
    }

    /// The selected versions, of a table of pods, that had ended by the time of the answer.
    pub fn ended(&mut self, table: &str) -> String {
        self.has_read_past = true;
        let by_then = self.at().map(|at| format!(" AND until_at <= {at}")).unwrap_or_default();
        let is_own = self.request.map_or("TRUE".into(), |(snapshot, _)| snapshot.permits_past_row(builtin::pods()));
        format!("(SELECT * FROM kt_{table}_past t WHERE {}{by_then})", all([self.places(), is_own]))
    }

    /// Whether the caller may list pods only in some namespaces, and so must see nothing of earlier ones.
    pub fn is_held_to_namespaces(&self) -> bool {
        self.request.is_some_and(|(snapshot, _)| snapshot.reach(builtin::pods()).namespaces().is_some())
    }

    fn at(&mut self) -> Option<String> {
        Some(self.compiler.args.bind(self.request?.1.selection.at?))
    }

    /// Numbers of objects `n` by `cluster_id`, `namespace` and `resource`, for the kinds that quotas count but `except`.
    pub fn counts(&mut self, except: &[&str]) -> String {
        let totals = "SELECT cluster_id, namespace, n, resource FROM kt_totals WHERE";
        let Some((_, query)) = self.request else {
            let except = except.join("', '");
            return format!(
                "({totals} resource IN (SELECT counts FROM kt_quota_limits) AND resource NOT IN ('{except}'))"
            );
        };
        let mut selects = vec![format!("{totals} FALSE")];
        for kind in query.counted.iter().filter(|kind| !except.contains(&&*kind.name)) {
            let (tally, n) = if self.is_past() { (None, "1") } else { (Some(&TOTALS), "n") };
            let columns =
                format!("cluster_id, namespace, {n} AS n, {} AS resource", self.compiler.args.bind(&kind.name));
            let rows = self.selected(kind, &kind.layout.table, tally, &columns);
            selects.extend(rows.map(|rows| format!("SELECT * FROM {rows} t")));
        }
        format!("({})", selects.join(" UNION ALL "))
    }

    /// Whether `resource` had been listed in full in the cluster and namespace of `row`, so that no rows means none.
    pub fn knows(&mut self, row: &str, resource: &str) -> String {
        let synced = if self.is_past() { format!("<= {}", self.now()) } else { "IS NOT NULL".into() };
        let permitted = self
            .request
            .map(|(snapshot, _)| snapshot.permits(&mut self.compiler, resource, &format!("{row}.namespace")));
        let streams = self.dialect.apart(&format!(
            "SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at {synced} OR state = 'missing'"
        ));
        let listed = format!(
            "(({resource}, {row}.cluster_id, '') IN {streams} OR ({resource}, {row}.cluster_id, {row}.namespace) IN {streams})"
        );
        permitted.map_or(listed.clone(), |permitted| all([permitted, listed]))
    }

    /// Whether the answer is for a past time, when the columns that are not kept in the history do not exist.
    pub fn is_past(&self) -> bool {
        self.request.is_some_and(|(_, query)| query.selection.at.is_some())
    }

    fn selected(&mut self, kind: &Kind, table: &Table, tally: Option<&Tally>, columns: &str) -> Option<String> {
        let (snapshot, _) = self.request?;
        Some(match snapshot.source_in(&mut self.compiler, kind, table, &Filter::EVERYTHING, tally) {
            // Citus cannot join a select whose condition is plainly false.
            Ok(source) if snapshot.reach(kind).is_nowhere() => {
                self.dialect.apart(&format!("SELECT {columns} FROM {} WHERE {}", source.from, source.condition))
            }
            Ok(source) => format!("(SELECT {columns} FROM {} WHERE {})", source.from, source.condition),
            // A selection of namespaces holds nothing that is outside namespaces.
            Err(_) => format!("(SELECT {columns} FROM kt_{} t WHERE FALSE)", table.name),
        })
    }

    /// The condition that a row `t` has a selected `cluster_id` and `namespace`, where the caller may list pods.
    pub fn places(&mut self) -> String {
        let Some((snapshot, _)) = self.request else { return "TRUE".into() };
        snapshot.selects_place(&mut self.compiler).unwrap_or("FALSE".into())
    }

    /// The time of the answer, in stored form.
    pub fn now(&mut self) -> String {
        self.has_read_clock = true;
        match self.request {
            Some((_, query)) => self.compiler.args.bind(query.now),
            None => format!("(SELECT {})", self.dialect.now()),
        }
    }

    /// A parameter's value. For a view that is its default, with a time as an offset from now.
    pub fn argument(&self, name: &str) -> Value {
        let value = match self.request {
            Some((_, query)) => query.arguments.get(name).cloned(),
            None => self.parameters.iter().find(|own| own.name == name).and_then(|own| own.parse(None, 0).ok()),
        };
        value.unwrap_or_default()
    }

    /// A parameter's value as an expression.
    pub fn parameter(&mut self, name: &str) -> String {
        let is_time =
            self.parameters.iter().any(|own| own.name == name && matches!(own.ty, Type::Time | Type::Instant));
        match self.argument(name) {
            value if self.request.is_some() => self.compiler.args.bind(value),
            Value::Int(offset) if is_time => format!("({} + {offset})", self.now()),
            Value::Int(number) => number.to_string(),
            Value::Real(number) => format!("{number:?}"),
            Value::Text(text) => format!("'{}'", text.replace('\'', "''")),
            Value::Null | Value::Blob(_) => "NULL".into(),
        }
    }
}

fn tables() -> impl Iterator<Item = (&'static Kind, &'static Table)> {
    builtin::all().iter().flat_map(|kind| kind.layout.tables().map(move |table| (kind, table)))
}

fn find_tally(name: &str) -> Option<(&'static Kind, &'static Table, &'static Tally)> {
    tables().find_map(|(kind, table)| Some((kind, table, table.tallies.iter().find(|own| own.name == name)?)))
}

/// `part` of `whole` to one decimal, null if `whole` is 0. Neither may be a float, whose halves Postgres rounds to even.
pub fn percent(part: &str, whole: &str) -> String {
    format!("round(1000.0 * {part} / NULLIF({whole}, 0)) / 10")
}
