//! Applications, with real helm and the chart in `tests/fixtures/chart`.

mod payloads;
mod reading;
mod writing;

use serde_json::Value;
use tempfile::TempDir;

use crate::secrets::{MARK, logged_bodies, raw_contents};
use crate::support::database::Database;
use crate::support::process::{Process, tool};
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/chart");
const KINDS: &str = "secrets,configmaps,deployments,statefulsets,daemonsets,cronjobs,services,ingresses";

/// Runs helm as the admin, and returns whether it succeeded, with all that it printed.
async fn try_helm(tenant: &Tenant, driver: &str, args: &[&str]) -> (bool, String) {
    let home = TempDir::new().unwrap();
    let mut helm = Process::start(tool("helm"), |command| {
        command.env("HOME", home.path()).env("KUBECONFIG", tenant.plane.kubeconfig("admin"));
        command.env("HELM_DRIVER", driver).args(["-n", &tenant.namespace]).args(args);
    });
    (helm.wait().await.success(), helm.stdout() + &helm.stderr())
}

async fn helm(tenant: &Tenant, driver: &str, args: &[&str]) -> String {
    let (succeeded, printed) = try_helm(tenant, driver, args).await;
    assert!(succeeded, "helm {args:?}: {printed}");
    printed
}

/// One key of each map in a list, joined by spaces.
fn each(list: &Value, key: &str) -> String {
    let cells = list.as_array().unwrap_or_else(|| panic!("{list} is no list")).iter().map(|item| {
        let value = key.split('/').fold(item, |parent, key| &parent[key]);
        value.as_str().map_or(value.to_string(), String::from)
    });
    cells.collect::<Vec<_>>().join(" ")
}

/// `H4sI` begins every payload, and `SDRz` is that in base64.
async fn assert_nothing_leaked(database: &Database, printed: &str) {
    let bodies = logged_bodies(&Tables::of(database).await).await;
    assert!(bodies.contains("A shopping cart"));
    for (place, text) in
        [("the database", &raw_contents(database).await), ("the log", &bodies), ("output", &printed.into())]
    {
        for needle in [MARK, "cGxhbnRlZHBsYW50ZWRw", "H4sIAAAA", "SDRzSUFB", "Log in with", "# Source:"] {
            assert!(!text.contains(needle), "{place} has {needle}");
        }
    }
}
