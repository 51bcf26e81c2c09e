//! A request for a report's rows.

use std::collections::BTreeMap;

use super::Report;
use crate::model::Value;
use crate::model::time::Millis;
use crate::query::{Filter, Invalid, Params, Selection, SortKey, conditions, digest};

const MAX_ROWS: usize = 1_000_000;

pub struct ReportQuery {
    pub report: &'static Report,
    pub selection: Selection,
    /// The time of the answer: `at`, or else when it was asked for.
    pub now: Millis,
    /// A value for each of the report's parameters, null where it has none.
    pub arguments: BTreeMap<&'static str, Value>,
    pub filter: Filter,
    pub sort: Vec<SortKey>,
    /// None for every row.
    pub limit: Option<usize>,
    pub offset: usize,
}

impl ReportQuery {
    /// Takes the report's own parameters, and those that every report has.
    pub fn parse(report: &'static Report, params: &mut Params, now: Millis) -> Result<ReportQuery, Invalid> {
        let selection = Selection::parse(params, now)?;
        let now = selection.at.unwrap_or(now);
        let mut arguments = BTreeMap::new();
        for parameter in &report.parameters {
            arguments.insert(parameter.name, parameter.parse(params.one(parameter.name)?.as_deref(), now)?);
        }
        let filter = conditions::parse_with(&params.joined("where"), |name| report.field(name, "where"), now)?;
        let mut sort: Vec<SortKey> = Vec::new();
        for key in params.list("sort").iter().map(String::as_str).chain(report.sort.split(',')) {
            let field = report.field(key.strip_prefix(['-', '+']).unwrap_or(key), "sort")?;
            if sort.iter().all(|earlier| earlier.field != field) {
                sort.push(SortKey { field, descending: key.starts_with('-') });
            }
        }
        let limit = params.number("limit", 0..=MAX_ROWS)?;
        let offset = match (limit, params.number("page", 1..=MAX_ROWS)?) {
            (None, Some(_)) => return Err(Invalid::new("page", "it needs a limit, which is the size of a page")),
            (limit, page) => (page.unwrap_or(1) - 1) * limit.unwrap_or(0),
        };
        Ok(ReportQuery { report, selection, now, arguments, filter, sort, limit, offset })
    }

    /// Differs between queries that can have different answers from the same data.
    pub fn digest(&self) -> u64 {
        let ReportQuery { report, selection, now, arguments, filter, sort, limit, offset } = self;
        // Clusters report their times in whole seconds.
        digest((
            &report.name,
            selection,
            report.reads_clock.then_some(now / 1000),
            arguments,
            filter,
            sort,
            limit,
            offset,
        ))
    }
}
