//! The audit record: who had what written to a cluster. It does not follow from the log, so `rebuild` leaves it alone.

use super::schema::View;
use super::{Error, Store};
use crate::db::{OnConflict, Shape, Storage, args};
use crate::model::Type::{Bool, Instant, Text};
use crate::model::Value;
use crate::model::time::{self, Millis};

/// One attempt at a write. No field may hold an object's content or a chart's values.
#[derive(Clone, Copy, Debug)]
pub struct Action<'a> {
    /// The store need not have a cluster of this name.
    pub cluster: &'a str,
    pub actor: &'a str,
    pub capability: &'a str,
    pub verb: &'a str,
    pub object: &'a str,
    pub dry_run: bool,
    pub outcome: Outcome,
    /// Empty for none.
    pub message: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Succeeded,
    Failed,
}

pub(super) fn table() -> Shape {
    let texts = ["cluster", "actor", "capability", "verb", "object", "outcome", "message"];
    let numbers = ["acted_at", "dry_run"].map(|name| (name, Storage::Int));
    let columns: Vec<_> = numbers.into_iter().chain(texts.map(|name| (name, Storage::Text))).collect();
    Shape::new("kt_actions", &[], &columns).index(&["acted_at"])
}

pub(super) fn view() -> View {
    View::new("actions", "Each write that kubetables made to a cluster, or tried to", "kt_actions t")
        .plain("acted_at", Instant, "When it ended")
        .plain("cluster", Text, "The cluster's name at that time")
        .plain("actor", Text, "Who asked for it")
        .plain("capability", Text, "The part of kubetables that acted, such as `namespace_setup`")
        .plain("verb", Text, "Such as `create` or `delete`")
        .plain("object", Text, "What it acted on, such as `roles/shop/admin`")
        .plain("dry_run", Bool, "Whether it was only tried")
        .plain("outcome", Text, "`succeeded` or `failed`")
        .computed("message", Text, "NULLIF(t.message, '')", "Why it failed, or further detail")
}

impl Store {
    /// Needs no claim on the cluster, and works in any [`Mode`](super::Mode).
    pub async fn record_action(&self, action: Action<'_>) -> Result<(), Error> {
        let Action { cluster, actor, capability, verb, object, dry_run, outcome, message } = action;
        let outcome = match outcome {
            Outcome::Succeeded => "succeeded",
            Outcome::Failed => "failed",
        };
        // Postgres refuses a NUL in text.
        let texts = [cluster, actor, capability, verb, object, outcome, message].map(|text| text.replace('\0', ""));
        let row = [time::now().into(), dry_run.into()].into_iter().chain(texts.map(Value::from)).collect();
        let mut tx = self.db.write().await?;
        tx.insert(&table(), vec![row], OnConflict::Fail).await?;
        Ok(tx.commit().await?)
    }

    /// Drops the actions up to a time: those on this cluster, and those on any that the store does not have.
    pub(super) async fn drop_actions(&self, cluster: &str, until: Millis) -> Result<(), Error> {
        let due =
            "FROM kt_actions WHERE acted_at <= $2 AND (cluster = $1 OR cluster NOT IN (SELECT name FROM kt_clusters))";
        let args = args![cluster, until];
        // Mostly none is due, and asking takes no turn from the writer.
        if self.db.read().await?.rows(&format!("SELECT acted_at {due} LIMIT 1"), &args).await?.is_empty() {
            return Ok(());
        }
        let mut tx = self.db.write().await?;
        tx.execute(&format!("DELETE {due}"), &args).await?;
        Ok(tx.commit().await?)
    }
}
