//! The physical form of a table, from which its DDL and its bulk writes follow.

use super::Dialect;
use crate::model::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Int,
    /// A number of rows, which is added to.
    Count,
    /// An integer that is added to, and so must not overflow. Cast it to `BIGINT` to read it.
    Sum,
    Real,
    Text,
    /// Text of some kilobytes, which Postgres compresses.
    Document,
    /// Bytes that are compressed already.
    Blob,
}

impl From<Type> for Storage {
    fn from(ty: Type) -> Storage {
        match ty {
            Type::Real => Storage::Real,
            _ if ty.is_text() => Storage::Text,
            _ => Storage::Int,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub name: String,
    pub columns: Vec<(&'static str, Storage)>,
    pub required: Vec<&'static str>,
    /// Empty for a table that is only appended to. An `id` is unique by itself; the cluster is in every key
    /// so that Citus can distribute by it.
    pub key: Vec<&'static str>,
    indexes: Vec<Index>,
}

#[derive(Clone, Debug)]
struct Index {
    name: String,
    columns: Vec<&'static str>,
    condition: Option<&'static str>,
    unique: bool,
}

impl Shape {
    pub fn new(name: impl Into<String>, key: &[&'static str], columns: &[(&'static str, Storage)]) -> Shape {
        Shape {
            name: name.into(),
            columns: columns.to_vec(),
            required: key.to_vec(),
            key: key.to_vec(),
            indexes: Vec::new(),
        }
    }

    pub fn require(mut self, columns: &[&'static str]) -> Shape {
        self.required.extend(columns);
        self
    }

    pub fn index(self, columns: &[&'static str]) -> Shape {
        self.with_index(columns, None, false)
    }

    pub fn unique(self, columns: &[&'static str]) -> Shape {
        self.with_index(columns, None, true)
    }

    pub fn partial_index(self, columns: &[&'static str], condition: &'static str) -> Shape {
        self.with_index(columns, Some(condition), false)
    }

    pub fn index_name(table: &str, columns: &[&str]) -> String {
        format!("{table}_{}", columns[..columns.len().min(2)].join("_"))
    }

    fn with_index(mut self, columns: &[&'static str], condition: Option<&'static str>, unique: bool) -> Shape {
        let name = Shape::index_name(&self.name, columns);
        self.indexes.push(Index { name, columns: columns.to_vec(), condition, unique });
        self
    }

    /// Whether a column is in the key, or in an index of all rows.
    pub fn is_indexed(&self, column: &str) -> bool {
        self.key.contains(&column)
            || self.indexes.iter().any(|index| index.condition.is_none() && index.columns.contains(&column))
    }

    /// Statements that make a plain index of each unique one that lacks `column`. Citus cannot keep those unique.
    pub fn without_uniqueness_across(&self, column: &str) -> String {
        let loosened = |Index { name, columns, .. }: &Index| {
            format!("DROP INDEX {name}; CREATE INDEX {name} ON {} ({}); ", self.name, columns.join(", "))
        };
        self.indexes.iter().filter(|index| index.unique && !index.columns.contains(&column)).map(loosened).collect()
    }

    /// On SQLite a lone integer key is the table's own order, and needs no index.
    pub(super) fn key_in(&self, dialect: Dialect) -> String {
        let is_redundant = |column: &str| dialect == Dialect::Sqlite && column == "cluster_id" && self.key[0] == "id";
        self.key.iter().copied().filter(|column| !is_redundant(column)).collect::<Vec<_>>().join(", ")
    }

    pub fn ddl(&self, dialect: Dialect) -> String {
        let definition = |(name, storage): &(&str, Storage)| {
            let constraint = if self.required.contains(name) { " NOT NULL" } else { "" };
            format!("{name} {}{constraint}", dialect.column_type(*storage))
        };
        let (table, key) = (&self.name, self.key_in(dialect));
        let primary_key = (!key.is_empty()).then(|| format!("PRIMARY KEY ({key})"));
        let lines: Vec<String> = self.columns.iter().map(definition).chain(primary_key).collect();
        let options = if dialect == Dialect::Sqlite && key.contains(',') { " WITHOUT ROWID" } else { "" };
        let mut ddl = format!("CREATE TABLE {table} (\n  {}\n){options};\n", lines.join(",\n  "));
        if dialect == Dialect::Postgres {
            // In line, a value costs no second table and index to write and read.
            for (name, _) in
                self.columns.iter().filter(|(_, storage)| matches!(storage, Storage::Document | Storage::Blob))
            {
                ddl += &format!("ALTER TABLE {table} ALTER {name} SET STORAGE MAIN;\n");
            }
        }
        for Index { name, columns, condition, unique } in &self.indexes {
            let unique = if *unique { "UNIQUE " } else { "" };
            let condition = condition.map(|condition| format!(" WHERE {condition}")).unwrap_or_default();
            ddl += &format!("CREATE {unique}INDEX {name} ON {table} ({}){condition};\n", columns.join(", "));
        }
        ddl
    }
}
