//! The stored definitions of resources, and the catalog that readers get from them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Error, Rights, Store};
use crate::db::{Args, Tx, args};
use crate::kinds::{Catalog, Definition, Kind};
use crate::model::Value;

/// How long another process's new definitions may go unnoticed.
const MAX_AGE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Cache(Mutex<Option<Cached>>);

struct Cached {
    catalog: Arc<Catalog>,
    checked_at: Instant,
}

impl Cache {
    fn lock(&self) -> MutexGuard<'_, Option<Cached>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The catalog, unless it is this caller's turn to load it. Others keep the old one meanwhile.
    fn get(&self) -> Option<Arc<Catalog>> {
        let mut cached = self.lock();
        let cached = cached.as_mut()?;
        if cached.checked_at.elapsed() < MAX_AGE {
            return Some(cached.catalog.clone());
        }
        cached.checked_at = Instant::now();
        None
    }

    pub fn clear(&self) {
        *self.lock() = None;
    }
}

impl Store {
    /// The kinds of all clusters, for reading. To write, use the kind that `Transaction::register` gives.
    pub async fn catalog(&self) -> Result<Arc<Catalog>, Error> {
        let rights = self.pass.rights.as_deref();
        let cache = rights.map_or(&*self.catalog, |rights| &rights.catalog);
        if let Some(catalog) = cache.get() {
            return Ok(catalog);
        }
        let mut tx = self.db.read().await?;
        let catalog = Arc::new(match rights {
            Some(rights) => permitted(&mut tx, rights).await?,
            None => merged(&mut tx).await?,
        });
        *cache.lock() = Some(Cached { catalog: catalog.clone(), checked_at: Instant::now() });
        Ok(catalog)
    }

    /// What is stored of one cluster's resources.
    pub async fn definitions(&self, cluster: &str) -> Result<Vec<Definition>, Error> {
        let sql = "SELECT r.resource, r.definition FROM kt_resources r JOIN kt_clusters c ON c.id = r.cluster_id \
                   WHERE c.name = $1";
        parse(self.db.read().await?.fetch(sql, &args![cluster]).await?)
    }
}

pub(super) async fn merged(tx: &mut Tx) -> Result<Catalog, Error> {
    Ok(Catalog::merged(&distinct(tx, "TRUE", &args![]).await?))
}

/// Leaves out the definitions of other clusters, and of what the caller may list nowhere.
async fn permitted(tx: &mut Tx, rights: &Rights) -> Result<Catalog, Error> {
    let mut args = args![];
    let names = rights.clusters().map(|names| names.iter().map(Value::from).collect::<Vec<_>>());
    let clusters = names.map_or("TRUE".into(), |names| args.one_of(tx.dialect(), "c.name", &names));
    let mut definitions = distinct(tx, &clusters, &args).await?;
    definitions.retain(|own| !rights.reach(&own.resource.name(), &own.resource).is_nowhere());
    Ok(Catalog::merged(&definitions))
}

/// The definitions of the clusters `c` that meet a condition, the oldest cluster's first.
async fn distinct(tx: &mut Tx, clusters: &str, args: &Args) -> Result<Vec<Definition>, Error> {
    let sql = format!(
        "SELECT r.resource, r.definition FROM kt_resources r JOIN kt_clusters c ON c.id = r.cluster_id \
         WHERE {clusters} GROUP BY r.resource, r.definition ORDER BY min(r.cluster_id)"
    );
    parse(tx.fetch(&sql, args).await?)
}

pub(super) async fn definitions(tx: &mut Tx, cluster_id: i64) -> Result<Vec<Definition>, Error> {
    parse(tx.fetch("SELECT resource, definition FROM kt_resources WHERE cluster_id = $1", &args![cluster_id]).await?)
}

/// A kind as one cluster's objects of it are projected, if the cluster has a definition of it.
pub(super) async fn kind_in(tx: &mut Tx, cluster_id: i64, resource: &str) -> Result<Option<Arc<Kind>>, Error> {
    let sql = "SELECT resource, definition FROM kt_resources WHERE resource = $1 AND cluster_id = $2";
    Ok(parse(tx.fetch(sql, &args![resource, cluster_id]).await?)?.pop().map(|definition| Arc::new(definition.kind())))
}

fn parse(rows: Vec<(String, String)>) -> Result<Vec<Definition>, Error> {
    let parse =
        |(name, text): (String, String)| serde_json::from_str(&text).map_err(|_| Error::DamagedDefinition(name));
    rows.into_iter().map(parse).collect()
}
