//! A cluster's address and credentials as a kubeconfig: for another program to use, or with a caller's token in it.

use std::sync::Arc;

use kube::config::Kubeconfig;
use serde_json::{Value, json};

use super::source::Source;
use super::{Cluster, Error};

const NAME: &str = "kubetables";
const SERVICE_ACCOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

impl Cluster {
    /// A kubeconfig of this cluster alone. It holds credentials.
    pub fn kubeconfig(&self) -> Result<Value, Error> {
        let (cluster, user) = self.source.entries()?;
        Ok(kubeconfig(cluster, user))
    }

    /// The same cluster, reached with this token and none of its own credentials.
    pub fn with_token(&self, token: &str) -> Result<Cluster, Error> {
        let file = kubeconfig(self.source.entries()?.0, json!({"token": token}));
        let file: Kubeconfig = serde_json::from_value(file).map_err(|_| incomplete())?;
        Ok(Cluster::new(self.name(), Source::Context(Arc::new(file), NAME.into())).with_tuning(self.tuning))
    }
}

impl Source {
    /// Its `cluster` and its `user`.
    pub(super) fn entries(&self) -> Result<(Value, Value), Error> {
        if let Source::Broken(cause) = self {
            return Err(Error::Credentials(cause.clone()));
        }
        let Source::Context(file, context) = self else {
            let config = kube::Config::incluster().map_err(|error| Error::Credentials(error.to_string()))?;
            let authority = format!("{SERVICE_ACCOUNT}/ca.crt");
            let cluster = json!({"server": config.cluster_url.to_string(), "certificate-authority": authority});
            return Ok((cluster, json!(config.auth_info)));
        };
        let context = file.contexts.iter().find(|own| own.name == *context).and_then(|own| own.context.as_ref());
        let context = context.ok_or_else(incomplete)?;
        let cluster = file.clusters.iter().find(|own| own.name == context.cluster).ok_or_else(incomplete)?;
        let user = file.auth_infos.iter().find(|own| Some(&own.name) == context.user.as_ref());
        Ok((json!(cluster.cluster), json!(user.and_then(|user| user.auth_info.clone()).unwrap_or_default())))
    }
}

fn kubeconfig(cluster: Value, user: Value) -> Value {
    json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": NAME,
        "contexts": [{"name": NAME, "context": {"cluster": NAME, "user": NAME}}],
        "clusters": [{"name": NAME, "cluster": cluster}],
        "users": [{"name": NAME, "user": user}],
    })
}

fn incomplete() -> Error {
    Error::Credentials("the context does not name a cluster of the kubeconfig".into())
}
