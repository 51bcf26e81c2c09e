//! A request for usage: by what to group namespaces, in what order, and which page.

use super::{Field, Invalid, Params, Selection, SortKey, Window};
use crate::model::time::Millis;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grouping {
    Namespace,
    Cluster,
    /// The value of this label of the namespace, across clusters.
    Label(String),
    /// The value of this label of the cluster.
    ClusterLabel(String),
}

#[derive(Debug)]
pub struct UsageQuery {
    pub selection: Selection,
    pub by: Grouping,
    /// Columns, each with whether it is descending. Missing values come last.
    pub sort: Vec<(&'static str, bool)>,
    pub window: Window,
}

impl UsageQuery {
    /// `columns` are those that it can be sorted by.
    pub fn parse(params: &mut Params, columns: &[&'static str], now: Millis) -> Result<UsageQuery, Invalid> {
        let selection = Selection::parse(params, now)?;
        let by = params.one("by")?.map_or(Ok(Grouping::Namespace), |text| parse_grouping(&text))?;
        let mut sort = Vec::new();
        for key in params.list("sort") {
            let (name, descending) = SortKey::split(&key);
            let unknown = || Invalid::new("sort", format!("usage has no column {name:?}")).choose_from(columns);
            let column = *columns.iter().find(|column| **column == name).ok_or_else(unknown)?;
            if sort.iter().all(|(earlier, _)| *earlier != column) {
                sort.push((column, descending));
            }
        }
        Ok(UsageQuery { selection, by, sort, window: Window::parse(params)? })
    }
}

fn parse_grouping(text: &str) -> Result<Grouping, Invalid> {
    match (text, Field::keyed(text, "by")?) {
        ("namespace", _) => Ok(Grouping::Namespace),
        ("cluster", _) => Ok(Grouping::Cluster),
        (_, Some(Field::Label(key))) => Ok(Grouping::Label(key)),
        (_, Some(Field::ClusterLabel(key))) => Ok(Grouping::ClusterLabel(key)),
        _ => {
            let choices = ["namespace", "cluster", "label.KEY", Field::ANY_CLUSTER_LABEL];
            Err(Invalid::new("by", format!("{text:?} is not known")).choose_from(choices))
        }
    }
}
