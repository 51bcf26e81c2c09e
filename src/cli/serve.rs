//! `kubetables serve` and `kubetables run`

use std::io::IsTerminal;
use std::sync::Arc;

use anyhow::Result;
use futures::FutureExt;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::listen::Listening;
use super::options::{ClusterAccess, Global};
use super::terminal::stop_on_signal;
use super::{app, auth, reload, sync, token};
use crate::api::{self, Auth};
use crate::applications::{self, Writes};
use crate::metrics::Metrics;
use crate::server::{GRACE, Server};
use crate::store::{Mode, Store};
use crate::tenants::Tenants;
use crate::web;

#[derive(clap::Args)]
#[command(
    after_help = "The admin token is KUBETABLES_TOKEN or, without that, one that is made and shown on a terminal."
)]
pub struct Args {
    /// The address to serve on
    #[arg(long, env = "KUBETABLES_LISTEN", value_name = "HOST:PORT", default_value = "127.0.0.1:7070")]
    listen: String,
    #[command(flatten)]
    listening: Listening,
}

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    what: sync::What,
    #[command(flatten)]
    server: Args,
    #[command(flatten)]
    auth: auth::Args,
}

#[derive(clap::Args)]
pub struct Serve {
    #[command(flatten)]
    server: Args,
    #[command(flatten)]
    auth: auth::Args,
    #[command(flatten, next_help_heading = "Clusters that tokens and writes go to")]
    access: ClusterAccess,
}

pub async fn run(global: &Global, Serve { server: args, auth, access }: Serve) -> Result<()> {
    let writer = app::writer(global)?;
    let clusters = match writer.is_some() || auth.asks_clusters() {
        true => reload::clusters(global, access).await?,
        false => watch::channel(Vec::new()).1,
    };
    let (stop, store) = (stop_on_signal()?, global.store(Mode::Read).await?);
    let writes = writer.map(|writer| Arc::new(Writes { writer, clusters: clusters.clone() }));
    let tenants = auth.tenants(&store, clusters);
    serve(args.bind().await?, &store, writes, tenants, &global.metrics, &stop).await
}

pub async fn sync_and_serve(global: &Global, Run { what, server, auth }: Run) -> Result<()> {
    let (stop, listener) = (stop_on_signal()?, server.bind().await?);
    let writer = app::writer(global)?;
    let (store, fleet) = what.claim(global, false).await?;
    let writes = writer.map(|writer| Arc::new(Writes { writer, clusters: fleet.clusters() }));
    let tenants = auth.tenants(&store, fleet.clusters());
    let serving = serve(listener, &store, writes, tenants, &global.metrics, &stop);
    beside(sync::with_progress(fleet, stop.clone()), serving, &store, &stop).await
}

/// Serves the store while `writer` fills it. When either half ends, so does the other.
pub async fn beside(
    writer: impl Future<Output = Result<()>>,
    server: impl Future<Output = Result<()>>,
    store: &Store,
    stop: &CancellationToken,
) -> Result<()> {
    let (synced, served) = tokio::join!(
        async {
            let _stop = stop.drop_guard_ref();
            writer.await
        },
        async {
            let _stop = stop.drop_guard_ref();
            server.await
        },
    );
    let _ = tokio::time::timeout(GRACE, store.close()).await;
    synced.and(served)
}

impl Args {
    pub async fn bind(&self) -> Result<Server> {
        self.listening.bind(&self.listen, "--listen").await
    }
}

pub async fn serve(
    listener: Server,
    store: &Store,
    writes: Option<Arc<Writes>>,
    tenants: Option<Tenants>,
    metrics: &Metrics,
    stop: &CancellationToken,
) -> Result<()> {
    let address = listener.url();
    let auth = tenants.into_iter().fold(admit_admin(store, &address).await?, Auth::or_kubernetes);
    let router = web::beside(api::router_with(store.clone(), auth, applications::routes()));
    let router = router.layer(axum::Extension(api::Shutdown(stop.clone()))).layer(axum::Extension(writes));
    answer(listener, router, metrics, stop).await
}

/// Runs a worker, and meanwhile serves its metrics and probes if there is a listener.
pub async fn monitored(
    worker: impl Future<Output = Result<()>>,
    listener: Option<Server>,
    store: &Store,
    metrics: &Metrics,
) -> Result<()> {
    let Some(listener) = listener else { return worker.await };
    let router = api::monitoring_only(api::router(store.clone(), Auth::admin(token::given().as_deref())));
    let ended = CancellationToken::new();
    let (synced, served) = tokio::join!(worker.inspect(|_| ended.cancel()), answer(listener, router, metrics, &ended));
    synced.and(served)
}

async fn answer(listener: Server, router: axum::Router, metrics: &Metrics, stop: &CancellationToken) -> Result<()> {
    tracing::info!("serving on {}", listener.url());
    let router = api::measured(router, metrics.clone());
    Ok(tokio::spawn(listener.run(router, metrics.clone(), stop.clone())).await?)
}

/// A token that is made here is shown on a terminal only, since logs are kept and shared.
async fn admit_admin(store: &Store, address: &str) -> Result<Auth> {
    let given = token::given();
    match (&given, store.admin_token_digest().await?) {
        (Some(_), _) => {}
        (None, Some(_)) => tracing::info!("the stored admin token applies; `kubetables token reset` makes a new one"),
        (None, None) if std::io::stderr().is_terminal() && !store.is_replica() => {
            let token = token::new_admin_token(store).await?;
            eprintln!(
                "\nThis admin token is shown only once. Open the dashboard, or call the API:\n\n  {}\n  \
                 curl -H 'Authorization: Bearer {token}' {address}/v1/resources/pods\n",
                web::login_link(address, &token)
            );
        }
        (None, None) => {
            tracing::warn!("there is no admin token yet; set KUBETABLES_TOKEN, or run `kubetables token reset`")
        }
    }
    Ok(Auth::admin(given.as_deref()))
}
