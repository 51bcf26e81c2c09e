//! Reads the log and the stored namespaces, and turns them into tasks.

use serde_json::Value;
use tokio::sync::mpsc::Sender;

use super::board::Board;
use super::namespace::Namespace;
use super::owned::{LABEL, is_owned};
use super::roles::workspace_of;
use super::secrets::Source;
use super::site::Site;
use crate::query::{ChangeQuery, ListQuery, MAX_LIMIT, Output, Selection};
use crate::store::read::{Batch, LogEntry, Position, Since};
use crate::store::{Error, Store};

const NAMESPACES: &str = "namespaces";
const MEMBERS: &str = "clusterrolebindings.rbac.authorization.k8s.io";
const STORAGE_CLASSES: &str = "storageclasses.storage.k8s.io";
const SECRETS: &str = "secrets";
const FOLLOWED: [&str; 6] = [NAMESPACES, MEMBERS, STORAGE_CLASSES, SECRETS, "roles", "rolebindings"];

pub enum News {
    Entries(Box<Batch<LogEntry>>),
    /// Entries were missed, so only a survey can tell what has changed.
    Lost,
}

fn only(cluster: &str) -> Selection {
    Selection { clusters: vec![cluster.into()], ..Selection::default() }
}

/// Sends news for as long as anyone listens.
pub async fn follow(store: Store, cluster: String, from: Option<Position>, news: Sender<News>) -> Result<(), Error> {
    let catalog = store.catalog().await?;
    let kinds = FOLLOWED.iter().filter_map(|name| catalog.find(name)).cloned().collect();
    let query = ChangeQuery { selection: only(&cluster), kinds, with_objects: true, ..ChangeQuery::default() };
    let mut follower = store.follow(query.clone(), from.map_or(Since::Now, Since::Position));
    loop {
        let next = match follower.next().await {
            Err(Error::Gone(_)) => {
                tracing::warn!(cluster, "namespace set-up fell behind the kept log; it goes on from the present");
                follower = store.follow(query.clone(), Since::Now);
                News::Lost
            }
            batch => News::Entries(Box::new(batch?)),
        };
        if news.send(next).await.is_err() {
            return Ok(());
        }
    }
}

/// Why the log may say nothing of namespaces.
pub fn blindness(batch: &Batch<LogEntry>) -> Option<String> {
    let mut streams = batch.freshness.behind.iter().filter(|stream| stream.resource == NAMESPACES);
    streams.find_map(|stream| stream.error.as_ref()).map(|error| format!("cannot follow namespaces: {error}"))
}

pub async fn take_in(site: &Site, board: &mut Board, entry: &LogEntry) {
    let (Some(name), Some(object)) = (&entry.name, &entry.object) else { return };
    let (object, is_deleted) = (serde_json::from_str(object.get()).unwrap_or_default(), entry.op == "deleted");
    match (entry.resource.as_str(), &entry.namespace) {
        (NAMESPACES, _) if is_deleted => board.retire(name, |uid| entry.uid.as_deref() == Some(uid)),
        (NAMESPACES, _) => observe(site, board, &object),
        (MEMBERS, _) if workspace_of(name).is_some() => board.touch_all(workspace_of(name)),
        (STORAGE_CLASSES, _) if site.setup.settings.rbd_secrets => board.touch_all(None),
        (resource, Some(namespace)) => {
            let source = Source { namespace: namespace.clone(), name: name.clone() };
            if resource == SECRETS && site.sources.lock().await.contains(&source) {
                board.touch_all(None);
            }
            // A foreign object that is deleted may have been in the way.
            if is_deleted
                || is_owned(&object)
                || entry.diff.as_ref().is_some_and(|diff| diff.get().contains(label_name()))
            {
                board.touch(namespace);
            }
        }
        _ => {}
    }
}

/// The end of the ownership label, which a diff spells the same however it escapes a slash.
fn label_name() -> &'static str {
    LABEL.split_once('/').map_or(LABEL, |(_, name)| name)
}

fn observe(site: &Site, board: &mut Board, object: &Value) {
    let namespace = Namespace::read(object);
    board.observe(&namespace, site.setup.settings.selects(&namespace));
}

/// Compares the board with the namespaces in the store, and asks for a pass over each.
pub async fn survey(store: &Store, site: &Site, board: &mut Board) -> Result<(), Error> {
    let catalog = store.catalog().await?;
    let Some(kind) = catalog.find(NAMESPACES) else { return Ok(()) };
    let mut query = ListQuery::new(kind, only(site.cluster.name()));
    (query.limit, query.output) = (MAX_LIMIT, Output::Objects);
    let (mut snapshot, mut absent) = (store.snapshot(&query.selection, &[kind]).await?, board.names());
    loop {
        let page = snapshot.list(&query).await?;
        for item in &page.items {
            let object = item.values.first().and_then(|body| serde_json::from_str(body.text()?).ok());
            observe(site, board, &object.ok_or_else(|| Error::DamagedObject(format!("namespace {}", item.name)))?);
            absent.remove(&*item.name);
        }
        let Some(cursor) = page.next else { break };
        query.start = cursor.into();
    }
    absent.iter().for_each(|name| board.retire(name, |_| true));
    Ok(())
}
