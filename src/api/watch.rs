//! `/v1/watch`: the changes to a list, or the entries of the log, as server-sent events.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use axum::Extension;
use axum::http::{HeaderMap, StatusCode};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::{App, Problem, kinds, pull, resources};
use crate::model::time;
use crate::query::{ChangeQuery, ListQuery, Output, Params};
use crate::store::Rights;
use crate::store::read::{Batch, Followed, Follower, ListEvent, LogEntry, Position, Since};

pub const MAX_WATCHES: usize = 256;
/// For each caller but the admin, so that none can shut the others out.
pub const MAX_WATCHES_EACH: usize = 32;
/// A watch that has said nothing for this long sends a bookmark.
const KEEP_ALIVE: Duration = Duration::from_secs(10);

/// An extension of the router that ends its watches when it is cancelled. They would otherwise outlast any wait.
#[derive(Clone, Default)]
pub struct Shutdown(pub CancellationToken);

/// The digest of a caller's rights; none for the admin.
type Holder = Option<u64>;

/// The places for open watches. Each is free again when its watch is dropped.
#[derive(Default)]
pub(super) struct Places(Mutex<Vec<Weak<Holder>>>);

impl Places {
    fn take(&self, holder: Holder) -> Result<Arc<Holder>, Problem> {
        let mut taken = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        taken.retain(|place| place.strong_count() > 0);
        let own = taken.iter().filter_map(Weak::upgrade).filter(|other| other.is_some() && **other == holder).count();
        for (who, open, limit) in [("caller", own, MAX_WATCHES_EACH), ("server", taken.len(), MAX_WATCHES)] {
            if open >= limit {
                let detail = format!("this {who} has its limit of {limit} open watches; close one, or try again later");
                return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, detail));
            }
        }
        let place = Arc::new(holder);
        taken.push(Arc::downgrade(&place));
        Ok(place)
    }
}

/// An event's name and data.
type Described = serde_json::Result<(String, String)>;

struct Watch<Q, F> {
    follower: Follower<Q>,
    describe: F,
    /// What the client knows of freshness, less the time, which moves all the while.
    health: serde_json::Value,
    spoke_at: Instant,
    _place: Arc<Holder>,
}

pub(super) async fn watch(
    app: App,
    shutdown: Option<Extension<Shutdown>>,
    headers: HeaderMap,
    mut params: Params,
) -> Result<Response, Problem> {
    let shutdown = shutdown.map(|shutdown| shutdown.0).unwrap_or_default();
    // A browser that reconnects repeats the URL, so the header is the later of the two.
    let last_event = headers.get("last-event-id").map(|id| String::from_utf8_lossy(id.as_bytes()).into_owned());
    let since = match last_event.filter(|id| !id.is_empty()).or(params.one("position")?) {
        Some(position) => Since::Position(position.parse()?),
        None => Since::Now,
    };
    let catalog = app.store.catalog().await?;
    let Some(kind) = params.one("kind")? else {
        let query = ChangeQuery::parse(&catalog, &mut params)?;
        params.finish()?;
        let describe = |entry: &LogEntry| Ok((entry.op.clone(), serde_json::to_string(entry)?));
        return open(&app, query, since, shutdown, describe).await;
    };
    let query = ListQuery::parse_watched(kinds::find(&catalog, &kind)?, &mut params, time::now())?;
    params.finish()?;
    let output = query.output.clone();
    open(&app, query, since, shutdown, move |event| describe(event, &output)).await
}

async fn open<Q: Followed + 'static>(
    app: &App,
    query: Q,
    since: Since,
    shutdown: Shutdown,
    describe: impl Fn(&Q::Item) -> Described + Send + 'static,
) -> Result<Response, Problem> {
    let place = app.gate.watches().take(app.store.rights().map(Rights::digest))?;
    let follower = app.store.follow(query, since);
    let mut watch = Watch { follower, describe, health: json!(null), spoke_at: Instant::now(), _place: place };
    // The first read comes before the status line, so that a refusal has its own.
    let first = watch.next().await?;
    let later = stream::unfold(Some(watch), |watch| async move {
        let mut watch = watch?;
        Some(match pull::to_the_end(async move { Ok((watch.next().await?, Some(watch))) }).await {
            Ok(read) => read,
            Err(problem) => (vec![Event::default().event("problem").data(problem.body().to_string())], None),
        })
    });
    let events = stream::iter(first).chain(later.flat_map(stream::iter)).take_until(shutdown.0.cancelled_owned());
    // The header tells nginx not to hold events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events.map(Ok::<_, std::convert::Infallible>))).into_response())
}

impl<Q: Followed, F: Fn(&Q::Item) -> Described> Watch<Q, F> {
    async fn next(&mut self) -> Result<Vec<Event>, Problem> {
        let Batch { start: mut passed, items, position, freshness, .. } = self.follower.next().await?;
        let event = |name: &str, id: &Position, data: &str| Event::default().event(name).id(id.to_string()).data(data);
        let mut events = Vec::with_capacity(items.len() + 1);
        let health = json!([freshness.current, freshness.behind]);
        if health != self.health {
            self.health = health;
            events.push(event("freshness", &passed, &serde_json::to_string(&freshness)?));
        }
        for (mark, item) in &items {
            let (name, data) = (self.describe)(item)?;
            passed.pass(*mark);
            events.push(event(&name, &passed, &data));
        }
        if events.is_empty() && self.spoke_at.elapsed() >= KEEP_ALIVE {
            events.push(event("bookmark", &position, &json!({"freshness": freshness}).to_string()));
        }
        if !events.is_empty() {
            self.spoke_at = Instant::now();
        }
        Ok(events)
    }
}

fn describe(ListEvent { transition, seq, observed_at, item }: &ListEvent, output: &Output) -> Described {
    let mut data = serde_json::to_vec(&json!({
        "cluster": &*item.cluster,
        "seq": seq,
        "observed_at": time::format_millis(*observed_at),
        "op": transition.name(),
        "namespace": Some(&*item.namespace).filter(|namespace| !namespace.is_empty()),
        "name": &*item.name,
    }))?;
    data.pop();
    data.extend(br#","item":"#);
    resources::write_item(&mut data, output, item, &BTreeMap::new())?;
    data.push(b'}');
    Ok((transition.name().into(), String::from_utf8_lossy(&data).into_owned()))
}
