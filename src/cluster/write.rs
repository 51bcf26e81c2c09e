//! Requests that change a cluster or ask it for a review. Each has a deadline, and no error quotes what was sent.
//!
//! With `dry_run` the server authorizes, validates and admits a request, and stores nothing.

use std::fmt;

use http::{Method, Request, StatusCode, header};
use percent_encoding::utf8_percent_encode;
use serde_json::{Value, json};

use super::client::JSON;
use super::target::{ESCAPED, group_path};
use super::{Cluster, Error};

const FIELD_MANAGER: &str = "kubetables";

/// Where an object is, or is to be.
#[derive(Clone, Copy, Debug)]
pub struct Address<'a> {
    /// `v1`, `apps/v1`
    pub api_version: &'a str,
    pub plural: &'a str,
    /// Empty for an object outside namespaces.
    pub namespace: &'a str,
    pub name: &'a str,
}

impl Address<'_> {
    /// The API path of its kind's objects in its namespace.
    pub fn collection(&self) -> String {
        let (group, version) = self.api_version.split_once('/').unwrap_or(("", self.api_version));
        let scope = match self.namespace {
            "" => String::new(),
            namespace => format!("/namespaces/{}", utf8_percent_encode(namespace, ESCAPED)),
        };
        format!("{}{scope}/{}", group_path(group, version), utf8_percent_encode(self.plural, ESCAPED))
    }

    /// Its API path. Some names would address the collection or the namespace, and are refused.
    pub fn path(&self) -> Result<String, Error> {
        match self.name {
            "" | "." | ".." => Err(Error::Path(format!("{:?} is not an object's name", self.name))),
            name => Ok(format!("{}/{}", self.collection(), utf8_percent_encode(name, ESCAPED))),
        }
    }
}

/// `roles/shop/admin`, `namespaces/shop`
impl fmt::Display for Address<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = [self.plural, self.namespace, self.name].into_iter().filter(|part| !part.is_empty());
        f.write_str(&parts.collect::<Vec<_>>().join("/"))
    }
}

fn with_options(path: String, dry_run: bool) -> String {
    format!("{path}?fieldManager={FIELD_MANAGER}{}", if dry_run { "&dryRun=All" } else { "" })
}

impl Cluster {
    /// Fails with a conflict if the name is taken.
    pub async fn create(&self, at: Address<'_>, object: &Value, dry_run: bool) -> Result<Value, Error> {
        self.post(&with_options(at.collection(), dry_run), object).await
    }

    /// A server-side apply that takes over the fields it sets, so check first whose object it is.
    /// A `metadata.resourceVersion` in `object` is a precondition.
    pub async fn apply(&self, at: Address<'_>, object: &Value, dry_run: bool) -> Result<Value, Error> {
        let url = with_options(at.path()?, dry_run) + "&force=true";
        self.exchange(Method::PATCH, &url, "application/apply-patch+yaml", object).await
    }

    /// A JSON merge patch. A `metadata.resourceVersion` in `patch` is a precondition.
    pub async fn merge_patch(&self, at: Address<'_>, patch: &Value, dry_run: bool) -> Result<Value, Error> {
        self.exchange(Method::PATCH, &with_options(at.path()?, dry_run), "application/merge-patch+json", patch).await
    }

    /// Returns whether there was anything to delete. Another object under the same name is a conflict.
    pub async fn delete(&self, at: Address<'_>, uid: &str, dry_run: bool) -> Result<bool, Error> {
        let stages: &[&str] = if dry_run { &["All"] } else { &[] };
        let options = json!({"preconditions": {"uid": uid}, "propagationPolicy": "Background", "dryRun": stages});
        match self.exchange(Method::DELETE, &at.path()?, JSON, &options).await {
            Err(error) if error.is(StatusCode::NOT_FOUND) => Ok(false),
            other => other.map(|_| true),
        }
    }

    /// Posts JSON to an API path, and returns the answer.
    pub async fn post(&self, path: &str, body: &Value) -> Result<Value, Error> {
        self.exchange(Method::POST, path, JSON, body).await
    }

    /// The user name that the cluster knows these credentials by.
    pub async fn who_am_i(&self) -> Result<String, Error> {
        let refused = || Error::Credentials("the cluster does not accept them".into());
        Ok(self.user().await?.ok_or_else(refused)?.username)
    }

    async fn exchange(&self, method: Method, url: &str, content_type: &str, body: &Value) -> Result<Value, Error> {
        let head = Request::builder().method(method).uri(url);
        let head = head.header(header::ACCEPT, JSON).header(header::CONTENT_TYPE, content_type);
        self.send(head, body.to_string().into_bytes().into(), self.tuning.request_silence).await?.json().await
    }
}
