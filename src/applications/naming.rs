//! The ConfigMap that holds an application's display name and description. Helm does not know it, so upgrades keep it.

use serde_json::{Map, Value, json};

use super::{Error, Request};
use crate::cluster::{Address, Cluster};
use crate::kinds::helm::NAMING_PREFIX;

const MANAGED_BY: &str = "app.kubernetes.io/managed-by";
const OWNER: &str = "kubetables";

/// Sets each text that is given, or removes it if it is empty. Returns whether that changes anything.
pub async fn set(
    cluster: &Cluster,
    request: &Request,
    display_name: Option<&str>,
    description: Option<&str>,
) -> Result<bool, Error> {
    let name = format!("{NAMING_PREFIX}{}", request.name);
    let at = Address { api_version: "v1", plural: "configmaps", namespace: &request.namespace, name: &name };
    let old = cluster.get(&at.path()?).await?.unwrap_or_default();
    let metadata = &old["metadata"];
    if !old.is_null() && metadata["labels"][MANAGED_BY] != OWNER {
        return Err(Error::NotOurs(name));
    }
    let texts =
        [("display_name", display_name), ("description", description)].into_iter().filter_map(|(key, given)| {
            Some((key.into(), given.or(old["data"][key].as_str()).filter(|text| !text.is_empty())?.into()))
        });
    let data: Map<String, Value> = texts.collect();
    match metadata["uid"].as_str() {
        None if data.is_empty() => Ok(false),
        Some(uid) if data.is_empty() => Ok(cluster.delete(at, uid, request.dry_run).await?),
        Some(_) if old["data"].as_object() == Some(&data) => Ok(false),
        _ => {
            let metadata =
                json!({"name": name, "labels": {MANAGED_BY: OWNER}, "resourceVersion": metadata["resourceVersion"]});
            let map = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data});
            Ok(cluster.apply(at, &map, request.dry_run).await.map(|_| true)?)
        }
    }
}

/// One that is someone else's, or that these credentials may not touch, stays.
pub async fn remove(cluster: &Cluster, request: &Request) -> Result<bool, Error> {
    match set(cluster, request, Some(""), Some("")).await {
        Err(Error::NotOurs(_)) => Ok(false),
        Err(Error::Cluster(error)) if error.is_forbidden() => Ok(false),
        other => other,
    }
}
