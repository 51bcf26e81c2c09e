//! The `[namespace_setup]` table of the configuration, and the namespaces that it selects.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use http::Uri;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use wildmatch::WildMatch;

use super::Error;
use super::namespace::Namespace;
use super::secrets::Source;
use crate::https;
use crate::query::{Field, Filter, Order, selector};

const SYSTEM_NAMESPACES: [&str; 6] = ["default", "kube-*", "kubesphere-*", "openshift", "openshift-*", "*-system"];
const MAX_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub dry_run: bool,
    namespaces: Vec<String>,
    exclude: Vec<String>,
    selector: Selector,
    include_system: bool,
    pub roles: bool,
    pub trust_creator: bool,
    #[serde(deserialize_with = "distinct_secrets")]
    pub secrets: Vec<Source>,
    pub rbd_secrets: bool,
    pub webhook: Option<WebhookSettings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WebhookSettings {
    #[serde(deserialize_with = "url")]
    pub url: Uri,
    pub secret_file: PathBuf,
    #[serde(default = "default_timeout", deserialize_with = "timeout")]
    pub timeout: Duration,
}

fn url<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Uri, D::Error> {
    https::parse_url(&String::deserialize(deserializer)?)
        .ok_or_else(|| D::Error::custom("the webhook's url must be like https://HOST/PATH, with no user or password"))
}

fn default_timeout() -> Duration {
    Duration::from_secs(10)
}

fn timeout<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let timeout = humantime::parse_duration(&String::deserialize(deserializer)?).ok();
    timeout.filter(|timeout| !timeout.is_zero() && *timeout <= MAX_TIMEOUT).ok_or_else(|| {
        D::Error::custom(format!("the webhook's timeout must be like 10s, and {}s at most", MAX_TIMEOUT.as_secs()))
    })
}

fn distinct_secrets<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Source>, D::Error> {
    let (secrets, mut names) = (Vec::<Source>::deserialize(deserializer)?, BTreeSet::new());
    if let Some(Source { name, .. }) = secrets.iter().find(|source| !names.insert(source.name.clone())) {
        return Err(D::Error::custom(format!("two of the secrets are named {name:?}; keep one of them")));
    }
    Ok(secrets)
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Selector(Filter);

impl TryFrom<String> for Selector {
    type Error = String;

    fn try_from(text: String) -> Result<Selector, String> {
        selector::parse(&text, Field::Label).map(Selector)
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            dry_run: false,
            namespaces: vec!["*".into()],
            exclude: Vec::new(),
            selector: Selector(Filter::EVERYTHING),
            include_system: false,
            roles: true,
            trust_creator: false,
            secrets: Vec::new(),
            rbd_secrets: false,
            webhook: None,
        }
    }
}

impl Settings {
    pub fn read(table: toml::Table) -> Result<Settings, Error> {
        table.try_into().map_err(|error| Error::Settings(error.to_string().trim().replace('\n', " ")))
    }

    /// A dry run keeps a state of its own, so that it uses up no event of the real one.
    pub fn reactor(&self) -> &'static str {
        if self.dry_run { "namespace_setup_dry_run" } else { "namespace_setup" }
    }

    pub fn selects(&self, namespace: &Namespace) -> bool {
        let is_named = |glob: &str| WildMatch::new(glob).matches(&namespace.name);
        self.namespaces.iter().any(|glob| is_named(glob))
            && !self.exclude.iter().any(|glob| is_named(glob))
            && (self.include_system || !SYSTEM_NAMESPACES.into_iter().any(is_named))
            && holds(&self.selector.0, namespace)
    }
}

/// Evaluates the filters that a label selector is made of.
fn holds(filter: &Filter, namespace: &Namespace) -> bool {
    match filter {
        Filter::All(filters) => filters.iter().all(|filter| holds(filter, namespace)),
        Filter::Not(filter) => !holds(filter, namespace),
        Filter::Present(Field::Label(key)) => namespace.label(key).is_some(),
        Filter::OneOf(Field::Label(key), values) => {
            namespace.label(key).is_some_and(|label| values.iter().any(|value| value.text() == Some(label)))
        }
        Filter::Compare(Field::Label(key), order, bound) => {
            let numbers = namespace.label(key).and_then(|label| label.parse::<i64>().ok()).zip(bound.int());
            numbers.is_some_and(|(label, bound)| if *order == Order::Less { label < bound } else { label > bound })
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn selected(table: &str, name: &str) -> bool {
        let namespace = Namespace::read(&json!({"metadata": {"name": name, "labels": {"tier": "2"}}}));
        Settings::read(table.parse().unwrap()).unwrap().selects(&namespace)
    }

    #[test]
    fn selects_by_name_and_label_and_spares_system_namespaces() {
        for table in ["", "namespaces = ['sh*']", "selector = 'tier in (1,2),tier>1,!a,b!=c'"] {
            assert!(selected(table, "shop"), "{table}");
        }
        for table in ["namespaces = []", "exclude = ['*p']", "selector = 'tier<2'", "selector = 'a'"] {
            assert!(!selected(table, "shop"), "{table}");
        }
        for name in ["default", "kube-public", "istio-system"] {
            assert!(!selected("exclude = ['a']", name) && selected("include_system = true", name), "{name}");
        }
    }
}
