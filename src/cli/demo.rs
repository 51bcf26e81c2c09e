//! `kubetables demo`

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;

use anyhow::{Context, Result};

use super::serve;
use super::terminal::stop_on_signal;
use crate::demo::Demo;
use crate::metrics::Metrics;
use crate::store::{Location, Mode, Store};

/// It takes no global options, so it cannot reach a real store.
pub async fn run(server: serve::Args) -> Result<()> {
    let (stop, listener) = (stop_on_signal()?, server.bind().await?);
    let folder =
        tempfile::Builder::new().prefix("kubetables-demo-").permissions(Permissions::from_mode(0o700)).tempdir();
    let folder =
        folder.context("cannot make a temporary folder for the demo; set TMPDIR to one that can be written")?;
    let path = folder.path().join("demo.db");
    let store = Store::open(&Location::Sqlite(path.clone()), Mode::Create).await?;
    tracing::info!("making up a week in the life of three clusters");
    let demo = Demo::start(&store).await?;
    eprintln!(
        "\nThis is sample data, in a store that is removed at exit. Query it from another terminal:\n\n  \
         export KUBETABLES_DB={}\n  \
         kubetables get pods --where 'restarts>0' --sort -restarts\n  \
         kubetables sql 'SELECT cluster, status, count(*) FROM pods GROUP BY 1, 2'\n",
        path.display()
    );
    let metrics = Metrics::default();
    let serving = serve::serve(listener, &store, None, None, &metrics, &stop);
    serve::beside(async { Ok(demo.run(stop.clone()).await?) }, serving, &store, &stop).await
}
