//! `kubetables serve` and `kubetables run`

use std::io::IsTerminal;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::options::{ClusterAccess, Global};
use super::terminal::stop_on_signal;
use super::{app, sync, token};
use crate::api::{self, Auth};
use crate::applications::{self, Writes};
use crate::store::{Mode, Store};
use crate::web;

/// How long requests in flight may take once the server is told to stop.
const GRACE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(
    after_help = "The admin token is KUBETABLES_TOKEN or, without that, one that is made and shown on a terminal."
)]
pub struct Args {
    /// The address to serve on
    #[arg(long, env = "KUBETABLES_LISTEN", value_name = "HOST:PORT", default_value = "127.0.0.1:7070")]
    listen: String,
}

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    what: sync::What,
    #[command(flatten)]
    server: Args,
}

#[derive(clap::Args)]
pub struct Serve {
    #[command(flatten)]
    server: Args,
    #[command(flatten, next_help_heading = "Clusters that writes go to")]
    access: ClusterAccess,
}

pub async fn run(global: &Global, Serve { server: args, access }: Serve) -> Result<()> {
    let writes = app::writes(global, access).await?;
    let (stop, store) = (stop_on_signal()?, global.store(Mode::Read).await?);
    serve(args.bind().await?, &store, writes, stop).await
}

pub async fn sync_and_serve(global: &Global, Run { what, server }: Run) -> Result<()> {
    let (stop, listener) = (stop_on_signal()?, server.bind().await?);
    let writes = app::writes(global, what.access.clone()).await?;
    let (store, fleet) = what.claim(global, false).await?;
    beside(sync::with_progress(fleet, stop.clone()), listener, &store, writes, &stop).await
}

/// Serves the store while `writer` fills it. When either half ends, so does the other.
pub async fn beside(
    writer: impl Future<Output = Result<()>>,
    listener: TcpListener,
    store: &Store,
    writes: Option<Arc<Writes>>,
    stop: &CancellationToken,
) -> Result<()> {
    let (synced, served) = tokio::join!(
        async {
            let _stop = stop.drop_guard_ref();
            writer.await
        },
        async {
            let _stop = stop.drop_guard_ref();
            serve(listener, store, writes, stop.clone()).await
        },
    );
    let _ = tokio::time::timeout(GRACE, store.close()).await;
    synced.and(served)
}

impl Args {
    pub async fn bind(&self) -> Result<TcpListener> {
        let listener = TcpListener::bind(&self.listen).await;
        listener.map_err(|error| {
            anyhow!("cannot listen on {}: {error}; choose another HOST:PORT with --listen", self.listen)
        })
    }
}

async fn serve(
    listener: TcpListener,
    store: &Store,
    writes: Option<Arc<Writes>>,
    stop: CancellationToken,
) -> Result<()> {
    let address = format!("http://{}", listener.local_addr()?);
    let router =
        web::beside(api::router_with(store.clone(), admit_admin(store, &address).await?, applications::routes()));
    let router = router.layer(axum::Extension(api::Shutdown(stop.clone()))).layer(axum::Extension(writes));
    tracing::info!("serving on {address}");
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let server = axum::serve(listener, router).with_graceful_shutdown(stop.clone().cancelled_owned());
    let impatience = async {
        stop.cancelled().await;
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        served = tokio::spawn(server.into_future()) => Ok(served??),
        () = impatience => Ok(()),
    }
}

/// A token that is made here is shown on a terminal only, since logs are kept and shared.
async fn admit_admin(store: &Store, address: &str) -> Result<Auth> {
    let given = std::env::var("KUBETABLES_TOKEN").ok().filter(|token| !token.trim().is_empty());
    match (&given, store.admin_token_digest().await?) {
        (Some(_), _) => {}
        (None, Some(_)) => tracing::info!("the stored admin token applies; `kubetables token reset` makes a new one"),
        (None, None) if std::io::stderr().is_terminal() => {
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
    Ok(Auth::admin(given.as_deref().map(str::trim)))
}
