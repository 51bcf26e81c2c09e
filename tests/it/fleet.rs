//! Many clusters and many workers.

mod clusters;
mod leases;

use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::binary::Kubetables;
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::tenant::Tenant;

const STATES: &str = "SELECT cluster, min(state), max(state) FROM sync_status GROUP BY 1 ORDER BY 1";
const MAPS: &str = "SELECT cluster, name FROM configmaps ORDER BY 1, 2";

/// A namespace on each of two API servers, and a configuration that syncs the ConfigMaps of both namespaces.
struct Scene {
    east: Tenant,
    west: Tenant,
    folder: TempDir,
}

impl Scene {
    async fn new() -> Scene {
        let (east, west) = tokio::join!(Tenant::new(), async { Tenant::on(ControlPlane::second_shared().await).await });
        Scene { east, west, folder: TempDir::new().unwrap() }
    }

    fn kubetables(&self, database: &Database) -> Kubetables {
        Kubetables::new(database).with_env("KUBETABLES_CONFIG", self.path("config.toml").to_str().unwrap())
    }

    fn configure(&self, entries: &[&str]) {
        let (east, west) = (&self.east.namespace, &self.west.namespace);
        self.write("config.toml", &format!("kinds = ['cm']\nnamespaces = ['{east}', '{west}']\n{}", entries.concat()));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Replaces a file in one step.
    fn write(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.path("draft"), text).unwrap();
        std::fs::rename(self.path("draft"), self.path(name)).unwrap();
        self.path(name)
    }

    /// A copy of a kubeconfig in which the part at a JSON pointer is replaced.
    fn edited(&self, name: &str, kubeconfig: &Path, pointer: &str, part: Value) -> PathBuf {
        let mut file: Value = serde_json::from_slice(&std::fs::read(kubeconfig).unwrap()).unwrap();
        *file.pointer_mut(pointer).unwrap() = part;
        self.write(name, &file.to_string())
    }
}

fn entry(name: &str, kubeconfig: impl AsRef<Path>) -> String {
    format!("[[clusters]]\nname = '{name}'\nkubeconfig = '{}'\n", kubeconfig.as_ref().display())
}

fn entry_of(name: &str, tenant: &Tenant) -> String {
    entry(name, tenant.plane.kubeconfig("admin"))
}
