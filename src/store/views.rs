//! Keeping the generated views in step with the definitions of resources. Sync never depends on it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::schema::View;
use super::schema::generated::{declared, view_name, views_of};
use super::{Error, Store, catalog, schema};
use crate::db::{OnConflict, args};
use crate::kinds::{Kind, Origin};
use crate::query::digest;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum State {
    #[default]
    Unknown,
    Current,
    /// The last attempt failed, and that has been logged.
    Behind,
}

impl Store {
    pub(super) async fn definitions_changed(&self) {
        self.catalog.clear();
        *self.views.lock().await = State::Unknown;
        self.refresh_views().await;
    }

    /// Brings the generated views up to date, unless they are known to be.
    pub async fn refresh_views(&self) {
        let mut state = self.views.lock().await;
        if *state == State::Current {
            return;
        }
        let outcome = self.generate_views().await;
        if let (Err(error), State::Unknown) = (&outcome, *state) {
            tracing::warn!("a generated view is out of date, and will be tried again: {error}");
        }
        *state = if outcome.is_ok() { State::Current } else { State::Behind };
    }

    /// Each generated view, with the kind whose extra columns follow its own.
    pub async fn generated_views(&self) -> Result<Vec<(View, Arc<Kind>)>, Error> {
        let mut tx = self.db.read().await?;
        let catalog = catalog::merged(&mut tx).await?;
        let rows: Vec<(String, String)> =
            tx.fetch("SELECT resource, name FROM kt_views ORDER BY name", &args![]).await?;
        let made = rows.iter().filter_map(|(resource, name)| Some((catalog.get(resource)?, name)));
        Ok(made
            .flat_map(|(kind, name)| declared(kind, name, self.dialect()).map(|view| (view, kind.clone())))
            .collect())
    }

    /// A view that the database refuses does not keep the others from being made.
    async fn generate_views(&self) -> Result<(), Error> {
        let mut tx = self.db.write().await?;
        tx.lock_store().await?;
        let catalog = catalog::merged(&mut tx).await?;
        let rows: Vec<(String, String, i64)> =
            tx.fetch("SELECT resource, name, digest FROM kt_views", &args![]).await?;
        let made: BTreeMap<&str, _> =
            rows.iter().map(|(resource, name, digest)| (&**resource, (name, digest))).collect();
        let mut existing: BTreeSet<String> = tx.relation_names().await?.into_iter().collect();
        let mut outcome = Ok(());
        for kind in catalog.kinds() {
            let old = made.get(&*kind.name);
            let name = match old {
                Some((name, _)) => name.to_string(),
                None if kind.origin != Origin::Custom && kind.extras.is_empty() => continue,
                None => view_name(kind, |name| existing.contains(name) || rows.iter().any(|row| row.1 == *name)),
            };
            let views = views_of(kind, &name, tx.dialect());
            let digest = digest(&views) as i64;
            if old.is_some_and(|old| *old.1 == digest) && views.iter().all(|(name, _)| existing.contains(name)) {
                continue;
            }
            if let Err(refusal) = tx.replace_views(&views).await? {
                outcome = Err(refusal);
                continue;
            }
            let row = vec![name.into(), (&kind.name).into(), digest.into()];
            tx.insert(&schema::generated_views(), vec![row], OnConflict::Replace).await?;
            existing.extend(views.into_iter().map(|(name, _)| name));
        }
        tx.commit().await?;
        Ok(outcome?)
    }
}
