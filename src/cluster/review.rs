//! Asking a cluster who these credentials are, and what they may list. Every user may ask that about itself.

use http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Cluster, Error};
use crate::model::Resource;

#[derive(Deserialize)]
pub struct User {
    pub username: String,
    #[serde(default)]
    pub groups: Vec<String>,
}

/// What the credentials may do in one namespace.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rules {
    resource_rules: Option<Vec<Rule>>,
    /// Whether an authorizer, such as a webhook, has a say and cannot tell its rules. It may allow more, or less.
    pub incomplete: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Rule {
    verbs: Vec<String>,
    api_groups: Vec<String>,
    resources: Vec<String>,
    resource_names: Vec<String>,
}

impl Rules {
    pub fn let_list(&self, resource: &Resource) -> bool {
        let has = |names: &[String], wanted: &str| names.iter().any(|name| name == wanted || name == "*");
        self.resource_rules.iter().flatten().any(|rule| {
            has(&rule.verbs, "list")
                && has(&rule.api_groups, &resource.group)
                && has(&rule.resources, &resource.plural)
                && (rule.resource_names.is_empty() || rule.resource_names.iter().any(String::is_empty))
        })
    }
}

impl Cluster {
    /// None if the cluster does not accept the credentials.
    pub async fn user(&self) -> Result<Option<User>, Error> {
        let review = json!({"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"});
        match self.post("/apis/authentication.k8s.io/v1/selfsubjectreviews", &review).await {
            Err(error) if error.is(StatusCode::UNAUTHORIZED) || error.is_forbidden() => Ok(None),
            answer => {
                Ok(Some(read::<User>(&answer?["status"]["userInfo"])?)
                    .filter(|user| user.username != "system:anonymous"))
            }
        }
    }

    pub async fn rules_in(&self, namespace: &str) -> Result<Rules, Error> {
        read(&self.review("SelfSubjectRulesReview", json!({"namespace": namespace})).await?)
    }

    /// The rules that hold in every namespace. A review needs one, so it gets a name that none can have.
    pub async fn rules_everywhere(&self) -> Result<Rules, Error> {
        self.rules_in("no.namespace").await
    }

    /// As `kubectl auth can-i list`. The empty namespace stands for all.
    pub async fn may_list(&self, resource: &Resource, namespace: &str) -> Result<bool, Error> {
        let Resource { group, version, plural, .. } = resource;
        let request =
            json!({"verb": "list", "group": group, "version": version, "resource": plural, "namespace": namespace});
        read(&self.review("SelfSubjectAccessReview", json!({"resourceAttributes": request})).await?["allowed"])
    }

    /// The review's status.
    async fn review(&self, kind: &str, spec: Value) -> Result<Value, Error> {
        let review = json!({"apiVersion": "authorization.k8s.io/v1", "kind": kind, "spec": spec});
        let answer = self.post(&format!("/apis/authorization.k8s.io/v1/{}s", kind.to_lowercase()), &review).await?;
        Ok(answer["status"].clone())
    }
}

fn read<'a, T: Deserialize<'a>>(part: &'a Value) -> Result<T, Error> {
    T::deserialize(part).map_err(|_| Error::Malformed("a review that cannot be read"))
}
