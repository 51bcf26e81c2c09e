//! A release as the cluster has it now. Writes decide by this, never by the store, which may be behind.

use serde::Deserialize;
use serde_json::Value;

use super::{Error, Request};
use crate::cluster::{Address, Cluster};
use crate::model::lenient::items;
use crate::redact;

const DRIVERS: [&str; 2] = ["secrets", "configmaps"];

/// It holds values, so it can be compared but not printed.
#[derive(Deserialize)]
pub struct Release {
    #[serde(rename = "version")]
    pub revision: i64,
    info: Info,
    chart: Chart,
    #[serde(default)]
    config: Option<serde_json::Map<String, Value>>,
    #[serde(default)]
    manifest: String,
    /// Whether this or an earlier revision is the one that runs.
    #[serde(skip)]
    pub is_live: bool,
}

#[derive(Deserialize)]
struct Info {
    status: String,
}

#[derive(Deserialize)]
struct Chart {
    metadata: Metadata,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Metadata {
    pub name: String,
    pub version: String,
}

/// The latest revision, and the storage driver that has it.
pub struct Stored {
    pub driver: &'static str,
    pub release: Release,
}

impl Release {
    pub fn chart(&self) -> &Metadata {
        &self.chart.metadata
    }

    pub fn is_deployed(&self) -> bool {
        self.info.status == "deployed"
    }

    /// A published version never changes, though it may render a new random password each time. A folder can change.
    pub fn equals(&self, other: &Release, is_published: bool) -> bool {
        let [own, others] = [self, other].map(|release| release.config.as_ref().filter(|values| !values.is_empty()));
        self.chart() == other.chart() && own == others && (is_published || self.manifest == other.manifest)
    }
}

/// Without the right to list Secrets, only a release in ConfigMaps can be known of.
pub async fn find(cluster: &Cluster, Request { namespace, name, .. }: &Request) -> Result<Option<Stored>, Error> {
    let mut refusal = None;
    for driver in DRIVERS {
        let collection = Address { api_version: "v1", plural: driver, namespace, name }.collection();
        let list = match cluster.get(&format!("{collection}?labelSelector=owner%3Dhelm,name%3D{name}")).await {
            Err(error) if error.is_forbidden() => {
                refusal = refusal.or((driver == "secrets").then_some(error));
                continue;
            }
            list => list?.unwrap_or_default(),
        };
        let revisions = items(&list["items"]).iter().filter_map(|object| {
            let payload = redact::inflate_release(object["data"]["release"].as_str()?, driver == "secrets").ok()?;
            serde_json::from_slice::<Release>(&payload).ok()
        });
        let mut is_live = false;
        let latest =
            revisions.inspect(|release| is_live |= release.is_deployed()).max_by_key(|release| release.revision);
        if let Some(release) = latest {
            return Ok(Some(Stored { driver, release: Release { is_live, ..release } }));
        }
    }
    refusal.map_or(Ok(None), |error| Err(error.into()))
}
