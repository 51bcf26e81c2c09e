//! A view for SQL users, with the meaning of each of its columns.

use crate::db::Dialect;
use crate::kinds::Column;
use crate::model::Type;

pub struct View {
    pub name: String,
    pub help: String,
    /// Each column, with the expression that gives its value in stored form.
    pub columns: Vec<(Column, String)>,
    /// All that follows `FROM`.
    pub(in crate::store) from: String,
}

impl View {
    pub(in crate::store) fn new(name: impl Into<String>, help: impl Into<String>, from: impl Into<String>) -> View {
        View { name: name.into(), help: help.into(), columns: Vec::new(), from: from.into() }
    }

    /// A view over `source`, called `t`, that begins with the name of each row's cluster, called `c`.
    /// `rest` holds any further joins and conditions.
    pub(in crate::store) fn by_cluster(
        name: impl Into<String>,
        help: impl Into<String>,
        source: &str,
        rest: &str,
    ) -> View {
        let from = format!("{source} t\n  JOIN kt_clusters c ON c.id = t.cluster_id {rest}");
        View::new(name, help, from.trim_end()).computed("cluster", Type::Text, "c.name", "The cluster's name")
    }

    /// Adds the column of `t` that has this name.
    pub(in crate::store) fn plain(self, name: &'static str, ty: Type, help: &'static str) -> View {
        self.computed(name, ty, format!("t.{name}"), help)
    }

    pub(in crate::store) fn computed(
        mut self,
        name: &'static str,
        ty: Type,
        stored: impl Into<String>,
        help: &'static str,
    ) -> View {
        self.columns.push((Column::new(name, ty, help), stored.into()));
        self
    }

    /// Leaves the last column out of a report's default table.
    pub(in crate::store) fn wide(mut self) -> View {
        let last = self.columns.pop().map(|(column, stored)| (column.wide(), stored));
        self.columns.extend(last);
        self
    }

    /// Adds `t.namespace`, null where it is empty.
    pub(in crate::store) fn optional_namespace(self, help: &'static str) -> View {
        self.computed("namespace", Type::Text, "NULLIF(t.namespace, '')", help)
    }

    /// Its statement, with `further` columns after its own.
    pub(super) fn select(&self, dialect: Dialect, further: impl Iterator<Item = String>) -> String {
        let select = |(column, stored): &(Column, String)| match dialect.for_users(stored, column.ty) {
            shown if shown == format!("t.{}", column.name) => shown,
            shown => format!("{shown} AS {}", column.name),
        };
        let columns: Vec<String> = self.columns.iter().map(select).chain(further).collect();
        format!("SELECT\n  {}\nFROM {}", columns.join(",\n  "), self.from)
    }

    pub(super) fn ddl(&self, dialect: Dialect) -> String {
        let mut ddl = format!("CREATE VIEW {} AS {};\n", self.name, self.select(dialect, std::iter::empty()));
        if dialect == Dialect::Postgres {
            let quote = |help: &str| format!("'{}'", help.replace('\'', "''"));
            ddl += &format!("COMMENT ON VIEW {} IS {};\n", self.name, quote(&self.help));
            for (column, _) in &self.columns {
                ddl += &format!("COMMENT ON COLUMN {}.{} IS {};\n", self.name, column.name, quote(column.help));
            }
        }
        ddl
    }
}
