//! What the store knows of a cluster that is needed to ask it about a caller's rights.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::StreamStatus;
use super::compile::{Compiler, any};
use super::freshness::{STREAM_COLUMNS, silence};
use crate::db::args;
use crate::kinds::{Catalog, Kind, Origin};
use crate::model::Type::List;
use crate::model::Value;
use crate::query::{Field, Filter};
use crate::store::{Error, Store, catalog};

/// Keeps a statement well inside the depth that SQLite allows.
const NAMES_IN_A_STATEMENT: usize = 200;
/// Those with rows that no stream has listed since `cluster replace`.
const INHERITED_RESOURCES: &str = "SELECT DISTINCT t.resource FROM kt_totals t WHERE t.cluster_id = $1 AND t.n > 0 \
    AND t.resource IN (SELECT resource FROM kt_streams WHERE cluster_id = $1 AND rules = '') \
    AND NOT EXISTS (SELECT 1 FROM kt_streams s WHERE s.cluster_id = t.cluster_id AND s.resource = t.resource \
    AND s.rules <> '' AND (s.namespace IN ('', t.namespace) OR t.namespace = ''))";

pub struct Outline {
    cluster_id: i64,
    pub identity: Option<String>,
    pub is_imported: bool,
    /// Those that rights can be given to. A kind is left out while it has rows of a cluster that this one replaced.
    pub kinds: Vec<Arc<Kind>>,
    pub streams: Vec<StreamStatus>,
}

impl Outline {
    /// Whether the store has every RoleBinding, as it is now.
    pub fn knows_bindings(&self) -> bool {
        let is_whole = |stream: &StreamStatus| stream.namespace.is_none() && stream.is_current();
        self.streams
            .iter()
            .any(|stream| stream.resource == "rolebindings.rbac.authorization.k8s.io" && is_whole(stream))
    }
}

impl Store {
    pub async fn outline(&self, cluster: &str) -> Result<Option<Outline>, Error> {
        let mut tx = self.db.read().await?;
        let sql = format!("SELECT id, identity, source, {} FROM kt_clusters c WHERE name = $1", silence(tx.dialect()));
        let mut found: Vec<(i64, _, String, _)> = tx.fetch(&sql, &args![cluster]).await?;
        let Some((cluster_id, identity, source, silence)) = found.pop() else { return Ok(None) };
        let sql = format!("SELECT {STREAM_COLUMNS} FROM kt_streams s WHERE s.cluster_id = $1");
        let rows = tx.rows(&sql, &args![cluster_id]).await?;
        let streams: Vec<_> = rows.iter().filter_map(|row| StreamStatus::read(cluster, silence, row)).collect();
        let mut kinds = Catalog::of_cluster(&catalog::definitions(&mut tx, cluster_id).await?).kinds().to_vec();
        kinds.retain(|kind| kind.origin == Origin::Builtin || streams.iter().any(|own| own.resource == *kind.name));
        let inherited: Vec<(String,)> = tx.fetch(INHERITED_RESOURCES, &args![cluster_id]).await?;
        kinds.retain(|kind| !inherited.iter().any(|(resource,)| *resource == *kind.name));
        Ok(Some(Outline { cluster_id, identity, is_imported: source == "import", kinds, streams }))
    }

    /// Those that are stored themselves, or have anything stored in them.
    pub async fn namespaces_of(&self, cluster: &Outline) -> Result<BTreeSet<String>, Error> {
        let sql = "SELECT namespace FROM kt_totals WHERE cluster_id = $1 AND namespace <> '' \
                   UNION SELECT name FROM kt_namespaces WHERE cluster_id = $1";
        let rows: Vec<(String,)> = self.db.read().await?.fetch(sql, &args![cluster.cluster_id]).await?;
        Ok(rows.into_iter().map(|(name,)| name).collect())
    }

    /// The namespaces with a RoleBinding that names the user, or one of its groups.
    pub async fn namespaces_binding(
        &self,
        cluster: &Outline,
        user: &str,
        groups: &[String],
    ) -> Result<BTreeSet<String>, Error> {
        let account = user.strip_prefix("system:serviceaccount:").map(|account| account.replacen(':', "/", 1));
        let mut subjects = vec![("users", Value::from(user))];
        subjects.extend(account.map(|account| ("service_accounts", account.into())));
        subjects.extend(groups.iter().map(|group| ("user_groups", group.into())));
        let (mut tx, mut namespaces) = (self.db.read().await?, BTreeSet::new());
        for subjects in subjects.chunks(NAMES_IN_A_STATEMENT) {
            let mut compiler = Compiler::new(tx.dialect());
            let names = subjects.iter().map(|(column, name)| Filter::equals(Field::Column(column, List), name.clone()));
            let sql = format!(
                "SELECT DISTINCT t.namespace FROM kt_rolebindings t WHERE t.cluster_id = {} AND {}",
                compiler.args.bind(cluster.cluster_id),
                any(names.map(|filter| compiler.filter(&filter))),
            );
            namespaces.extend(tx.fetch::<(String,)>(&sql, &compiler.args).await?.into_iter().map(|(name,)| name));
        }
        Ok(namespaces)
    }
}
