//! The `[[clusters]]` of the configuration.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: String,
    pub context: Option<String>,
    pub kubeconfig: Option<PathBuf>,
    #[serde(default)]
    pub in_cluster: bool,
    #[serde(default)]
    pub labels: BTreeMap<String, String>,
}

/// Each has a name of its own.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<Entry>")]
pub struct Entries(Vec<Entry>);

impl TryFrom<Vec<Entry>> for Entries {
    type Error = String;

    fn try_from(entries: Vec<Entry>) -> Result<Entries, String> {
        let mut names = BTreeSet::new();
        for Entry { name, context, kubeconfig, in_cluster, .. } in &entries {
            if name.is_empty() || name.contains(',') || name.contains(char::is_control) {
                return Err(format!("a cluster cannot be named {name:?}; give it a name with no comma"));
            }
            if !names.insert(name) {
                return Err(format!("two clusters are named {name:?}; give each its own name"));
            }
            if *in_cluster && (context.is_some() || kubeconfig.is_some()) {
                return Err(format!("cluster {name:?} has in_cluster, so it takes no context or kubeconfig"));
            }
        }
        Ok(Entries(entries))
    }
}

impl Entries {
    pub fn all(&self) -> &[Entry] {
        &self.0
    }

    /// Makes relative paths start from the configuration's folder.
    pub fn anchor(&mut self, folder: &Path) {
        for path in self.0.iter_mut().filter_map(|entry| entry.kubeconfig.as_mut()) {
            *path = folder.join(&path);
        }
    }
}
