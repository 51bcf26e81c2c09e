//! A request for a report's rows.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Report;
use crate::kinds::{Catalog, Kind};
use crate::model::Value;
use crate::model::time::Millis;
use crate::query::{Filter, Invalid, Params, Selection, SortKey, Window, conditions, digest};

pub struct ReportQuery {
    pub report: &'static Report,
    /// The kinds that its snapshot covers.
    pub kinds: Vec<Arc<Kind>>,
    /// Those among them whose objects some quota counts.
    pub counted: Vec<Arc<Kind>>,
    pub selection: Selection,
    /// The time of the answer: `at`, or else when it was asked for.
    pub now: Millis,
    /// The value of each of the report's parameters that has one.
    pub arguments: BTreeMap<&'static str, Value>,
    pub filter: Filter,
    pub sort: Vec<SortKey>,
    pub window: Window,
}

impl ReportQuery {
    /// Every row, in no order, and with no arguments.
    pub fn new(report: &'static Report, catalog: &Catalog, selection: Selection, now: Millis) -> ReportQuery {
        ReportQuery {
            report,
            kinds: report.kinds.iter().filter_map(|name| catalog.find(name).cloned()).collect(),
            counted: Vec::new(),
            now: selection.at.unwrap_or(now),
            selection,
            arguments: BTreeMap::new(),
            filter: Filter::EVERYTHING,
            sort: Vec::new(),
            window: Window::default(),
        }
    }

    /// Takes the report's own parameters, and those that every report has.
    pub fn parse(
        report: &'static Report,
        catalog: &Catalog,
        params: &mut Params,
        now: Millis,
    ) -> Result<ReportQuery, Invalid> {
        let mut query = ReportQuery::new(report, catalog, Selection::parse(params, now)?, now);
        for parameter in &report.parameters {
            let value = parameter.parse(params.one(parameter.name)?.as_deref(), query.now)?;
            query.arguments.insert(parameter.name, value);
        }
        query.filter = conditions::parse_with(&params.joined("where"), |name| report.field(name, "where"), query.now)?;
        query.sort_by(params.list("sort"))?;
        Ok(ReportQuery { window: Window::parse(params)?, ..query })
    }

    /// Sorts by these columns, each with `-` for descending, and then by the report's own order.
    pub fn sort_by(&mut self, keys: impl IntoIterator<Item = String>) -> Result<(), Invalid> {
        for key in keys.into_iter().chain(self.report.sort.split(',').map(String::from)) {
            let (name, descending) = SortKey::split(&key);
            let field = self.report.field(name, "sort")?;
            if self.sort.iter().all(|earlier| earlier.field != field) {
                self.sort.push(SortKey { field, descending });
            }
        }
        Ok(())
    }

    /// Differs between queries that can have different answers from the same data.
    pub fn digest(&self) -> u64 {
        let ReportQuery { report, selection, now, arguments, filter, sort, window, .. } = self;
        // Clusters report their times in whole seconds.
        digest((
            &report.name,
            selection,
            report.reads_clock.then_some((now - 1) / 1000),
            arguments,
            filter,
            sort,
            window,
        ))
    }
}
