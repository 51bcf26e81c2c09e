//! Where a query's rows come from: a kind's table, its versions at a past time, or a tally that stands in for it.
//!
//! Every read of a kind's rows passes through here, and is held here to the selection and to the caller's rights.

use super::Snapshot;
use super::compile::{Compiler, all};
use crate::kinds::{Kind, Table, Tally};
use crate::model::{Type, Value};
use crate::query::{Field, Filter, Invalid};
use crate::store::schema;

/// SQLite's expressions nest at most 1,000 deep.
const MAX_TESTS: usize = 400;

pub struct Source {
    /// A table called `t`.
    pub from: String,
    pub condition: String,
}

impl Snapshot {
    /// The filter that holds a kind to the selected namespaces in which the caller may list it.
    pub(super) fn within_namespaces(&self, kind: &Kind) -> Result<Filter, Invalid> {
        Ok(self.within_reach(kind, self.selected_namespaces(kind)?))
    }

    /// How many namespaces that filter names; 0 if it passes all.
    pub(super) fn namespace_count(&self, kind: &Kind) -> Result<usize, Invalid> {
        Ok(if let Filter::OneOf(_, names) = self.within_namespaces(kind)? { names.len() } else { 0 })
    }

    /// The selected namespaces, whatever the caller's rights. For the log, with [`Snapshot::permits_entry`].
    pub(super) fn selected_namespaces(&self, kind: &Kind) -> Result<Filter, Invalid> {
        let namespaces = self.selection.namespaces.iter().map(Value::from).collect();
        match &*kind.name {
            _ if self.selection.namespaces.is_empty() => Ok(Filter::EVERYTHING),
            _ if kind.resource.namespaced => Ok(Filter::OneOf(Field::NAMESPACE, namespaces)),
            "namespaces" => Ok(Filter::OneOf(Field::NAME, namespaces)),
            // A joined kind may be outside namespaces. The listed kind has been checked by then.
            _ if self.joinable.is_some() => Ok(Filter::EVERYTHING),
            name => Err(Invalid::new("namespace", format!("{name} are not in namespaces; leave it out"))),
        }
    }

    /// The condition that a row `t` is of a selected cluster.
    pub(super) fn in_clusters(&self, compiler: &mut Compiler) -> String {
        if self.selection.has_all_clusters() && !self.hides_clusters {
            return "TRUE".into();
        }
        compiler.one_of("t.cluster_id", &self.clusters.keys().copied().map(Value::Int).collect::<Vec<_>>())
    }

    /// The first of the kind's tallies that can answer for `filter`, grouped `by` those fields with those `sums`.
    pub(super) fn tally<'k>(
        &self,
        kind: &'k Kind,
        filter: &Filter,
        by: &[Field],
        sums: &[&str],
    ) -> Result<Option<&'k Tally>, Invalid> {
        let within = self.within_namespaces(kind)?;
        let needed: Vec<&str> = filter.fields().chain(within.fields()).chain(by).map(Field::column).collect();
        let can_answer = |tally: &&Tally| {
            needed.iter().all(|column| *column == "cluster_id" || tally.by.contains(column))
                && sums.iter().all(|sum| tally.sums.contains(sum))
        };
        Ok(kind.layout.table.tallies.iter().find(can_answer).filter(|_| self.selection.at.is_none()))
    }

    pub(super) fn source(
        &self,
        compiler: &mut Compiler,
        kind: &Kind,
        filter: &Filter,
        tally: Option<&Tally>,
    ) -> Result<Source, Invalid> {
        self.source_in(compiler, kind, &kind.layout.table, filter, tally)
    }

    /// Like [`Snapshot::source`], for any of the kind's tables.
    pub(super) fn source_in(
        &self,
        compiler: &mut Compiler,
        kind: &Kind,
        table: &Table,
        filter: &Filter,
        tally: Option<&Tally>,
    ) -> Result<Source, Invalid> {
        check_size(filter)?;
        let mut conditions = vec![compiler.filter(&self.within_namespaces(kind)?), self.in_clusters(compiler)];
        if tally.map_or(table.column("resource").is_some(), |tally| tally.by.contains(&"resource")) {
            conditions.push(format!("t.resource = {}", compiler.args.bind(&kind.name)));
        }
        let from = match self.selection.at {
            Some(at) => {
                filter.fields().try_for_each(|field| self.check_kept(kind, field, "where"))?;
                conditions.push(self.permits_past_row(kind));
                let at = compiler.args.bind(at);
                schema::versions_of(table, &format!(" WHERE since_at <= {at}"), &format!(" AND until_at > {at}"))
            }
            None => format!("kt_{}", tally.map_or(table.name, |tally| tally.name)),
        };
        conditions.push(compiler.filter(filter));
        Ok(Source { from: format!("{from} t"), condition: all(conditions) })
    }

    /// Whether the field has a value at the snapshot's time. Some columns are not kept in the history.
    pub(super) fn is_kept(&self, kind: &Kind, field: &Field) -> bool {
        self.selection.at.is_none() || kind.layout.table.column(field.column()).is_none_or(|column| column.versioned)
    }

    pub(super) fn check_kept(&self, kind: &Kind, field: &Field, parameter: &str) -> Result<(), Invalid> {
        let cause = || format!("{} is not kept in the history, so it cannot be used with `at`", field.column());
        if self.is_kept(kind, field) { Ok(()) } else { Err(Invalid::new(parameter, cause())) }
    }
}

pub(super) fn check_size(filter: &Filter) -> Result<(), Invalid> {
    let size = |(field, test): (&Field, &Filter)| match test {
        Filter::OneOf(_, values) if matches!(field, Field::Label(_)) || field.ty() == Type::List => 2 * values.len(),
        _ => 1,
    };
    if filter.tests().into_iter().map(size).sum::<usize>() > MAX_TESTS {
        return Err(Invalid::new("where", format!("with labelSelector, it is past the limit of {MAX_TESTS} tests")));
    }
    filter.check_sought("where")
}
