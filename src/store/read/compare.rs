//! Comparing a stream's stored objects, and their rows, with a fresh list of them.

use std::fmt;

use foldhash::{HashMap, HashSet};

use crate::db::{Args, args};
use crate::model::Value;
use crate::store::schema::objects_by_key;
use crate::store::write::{Observation, Stream};
use crate::store::{Error, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    Missing,
    Extra,
    Body,
    Row,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Difference::Missing => "missing from the store",
            Difference::Extra => "gone from the cluster",
            Difference::Body => "differs",
            Difference::Row => "its row does not match its body; run `kubetables rebuild`",
        })
    }
}

pub struct Comparison<'a> {
    store: &'a Store,
    cluster_id: i64,
    stream: &'a Stream,
    /// The ids of the stored objects that the list has met.
    met: HashSet<i64>,
    /// Each with the object's namespace and name.
    differences: Vec<(String, String, Difference)>,
}

impl Store {
    pub async fn compare<'a>(&'a self, cluster: &str, stream: &'a Stream) -> Result<Comparison<'a>, Error> {
        let ids: Vec<(i64,)> =
            self.db.read().await?.fetch("SELECT id FROM kt_clusters WHERE name = $1", &args![cluster]).await?;
        let cluster_id = ids.first().map_or(0, |(id,)| *id);
        Ok(Comparison { store: self, cluster_id, stream, met: HashSet::default(), differences: Vec::new() })
    }
}

impl Comparison<'_> {
    /// Compares the next objects of the list.
    pub async fn take(&mut self, objects: &[Observation]) -> Result<(), Error> {
        let (mut tx, kind) = (self.store.db.read().await?, &self.stream.kind);
        let sql = format!(
            "SELECT o.namespace, o.name, o.id, o.body, t.* FROM {} \
             LEFT JOIN kt_{} t ON t.id = o.id AND t.cluster_id = $2",
            objects_by_key(tx.dialect()),
            kind.layout.table.name,
        );
        let keys: Vec<[&str; 3]> =
            objects.iter().map(|object| [&*kind.name, &object.namespace, &object.name]).collect();
        let rows = tx.rows(&sql, &args![Value::json(&keys), self.cluster_id]).await?;
        let stored: HashMap<(&str, &str), &[Value]> =
            rows.iter().filter_map(|row| Some(((row[0].text()?, row[1].text()?), &row[2..]))).collect();
        for object in objects {
            let difference = match stored.get(&object.key()) {
                Some([id, body, row @ ..]) => {
                    self.met.extend(id.int());
                    if body.text() != Some(&object.body) {
                        Some(Difference::Body)
                    } else {
                        (!object.has_row(row)).then_some(Difference::Row)
                    }
                }
                _ => Some(Difference::Missing),
            };
            self.differences.extend(
                difference.map(|difference| (object.namespace.to_string(), object.name.to_string(), difference)),
            );
        }
        Ok(())
    }

    /// Ends a complete list, and returns each difference with its object's namespace and name.
    pub async fn finish(mut self) -> Result<Vec<(String, String, Difference)>, Error> {
        let mut args = Args::default();
        let sql = format!(
            "SELECT o.id, o.namespace, o.name FROM kt_objects o WHERE {}",
            self.stream.holds(self.cluster_id, &mut args)
        );
        let stored: Vec<(i64, String, String)> = self.store.db.read().await?.fetch(&sql, &args).await?;
        let extra = stored.into_iter().filter(|(id, ..)| !self.met.contains(id));
        self.differences.extend(extra.map(|(_, namespace, name)| (namespace, name, Difference::Extra)));
        Ok(self.differences)
    }
}
