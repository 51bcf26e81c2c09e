//! Chooses and names clusters from a kubeconfig, by kubectl's rules.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::sync::Arc;

use kube::config::{ExecInteractiveMode, Kubeconfig};

use super::error::describe_kubeconfig;
use super::{Cluster, Error};

/// The one context of a pod that has no kubeconfig.
const IN_CLUSTER: &str = "local";

#[derive(Clone, Debug, Default)]
pub struct Access {
    pub kubeconfig: Option<PathBuf>,
    /// Each is `CONTEXT` or `NAME=CONTEXT`. With none, the current context is used.
    pub contexts: Vec<String>,
    pub all_contexts: bool,
}

/// Where a cluster's address and credentials come from.
#[derive(Clone)]
pub enum Source {
    Context(Arc<Kubeconfig>, String),
    InCluster,
}

impl Source {
    /// Blocks: it reads certificate files and may run a credential plugin.
    pub fn client(self) -> Result<kube::Client, Error> {
        let mut config = match self {
            Source::Context(file, context) => {
                let file = Kubeconfig { current_context: Some(context), ..(*file).clone() };
                kube::Config::try_from(file).map_err(kube::Error::from)?
            }
            Source::InCluster => kube::Config::incluster().map_err(|error| Error::Credentials(error.to_string()))?,
        };
        config.default_retry = false;
        config.disable_compression = true;
        if let Some(plugin) = &mut config.auth_info.exec {
            plugin.interactive_mode = Some(ExecInteractiveMode::Never);
        }
        Ok(config.try_into()?)
    }
}

/// The chosen clusters, sorted by name. Each loads its credentials on first use, so a broken one stops no other.
pub async fn connect(access: &Access) -> Result<Vec<Cluster>, Error> {
    let file = load(access)?.map(Arc::new);
    let (known, current) = match &file {
        Some(file) => (
            file.contexts.iter().map(|context| context.name.as_str()).collect(),
            file.current_context.as_deref().filter(|name| !name.is_empty()),
        ),
        None => (vec![IN_CLUSTER], Some(IN_CLUSTER)),
    };
    let clusters = choose(access, &known, current)?.into_iter().map(|(name, context)| {
        let source = file.clone().map(|file| Source::Context(file, context.to_owned()));
        Cluster::new(name, source.unwrap_or(Source::InCluster))
    });
    Ok(clusters.collect())
}

/// The merged kubeconfig, or none in a pod without one.
fn load(access: &Access) -> Result<Option<Kubeconfig>, Error> {
    let mut paths = match (&access.kubeconfig, env::var_os("KUBECONFIG")) {
        (Some(path), _) => vec![path.clone()],
        (None, Some(list)) if !list.is_empty() => env::split_paths(&list).collect(),
        (None, _) => vec![env::home_dir().unwrap_or_default().join(".kube/config")],
    };
    if access.kubeconfig.is_none() {
        let searched: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        paths.retain(|path| path.exists());
        if paths.is_empty() {
            return match env::var_os("KUBERNETES_SERVICE_HOST") {
                Some(_) => Ok(None),
                None => Err(Error::NoKubeconfig { searched: searched.join(" or ") }),
            };
        }
    }
    let merged = paths.into_iter().try_fold(Kubeconfig::default(), |merged, path| {
        Kubeconfig::read_from(&path)
            .and_then(|next| merged.merge(next))
            .map_err(|error| Error::Kubeconfig { path, cause: describe_kubeconfig(&error) })
    });
    merged.map(Some)
}

/// Maps each cluster's name to its context.
fn choose<'a>(
    access: &'a Access,
    known: &[&'a str],
    current: Option<&'a str>,
) -> Result<BTreeMap<&'a str, &'a str>, Error> {
    let valid = || if known.is_empty() { "(it has none)".into() } else { known.join(", ") };
    let mut pairs: Vec<(&str, &str)> = Vec::new();
    for choice in &access.contexts {
        // A context's own name may hold an equals sign.
        let renamed = choice.split_once('=').filter(|_| !known.contains(&choice.as_str()));
        pairs.push(renamed.unwrap_or((choice, choice)));
    }
    if access.all_contexts {
        for context in known {
            if !pairs.iter().any(|(_, chosen)| chosen == context) {
                pairs.push((context, context));
            }
        }
    }
    if pairs.is_empty() {
        let current = current.ok_or_else(|| Error::NoContext { valid: valid() })?;
        pairs.push((current, current));
    }

    let mut chosen = BTreeMap::new();
    for (name, context) in pairs {
        if !known.contains(&context) {
            return Err(Error::UnknownContext { context: context.into(), valid: valid() });
        }
        if name.is_empty() {
            return Err(Error::EmptyName(context.into()));
        }
        if name.contains(',') {
            return Err(Error::CommaInName(name.into()));
        }
        if chosen.insert(name, context).is_some() {
            return Err(Error::DuplicateName(name.into()));
        }
    }
    Ok(chosen)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(contexts: &[&str], all_contexts: bool, current: Option<&str>) -> String {
        let contexts = contexts.iter().map(|context| context.to_string()).collect();
        let access = Access { kubeconfig: None, contexts, all_contexts };
        match choose(&access, &["west", "east", "a=b"], current) {
            Ok(chosen) => format!("{chosen:?}"),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn names_follow_contexts_unless_given() {
        assert_eq!(chosen(&[], false, Some("west")), r#"{"west": "west"}"#);
        assert_eq!(chosen(&["prod=east", "a=b"], false, None), r#"{"a=b": "a=b", "prod": "east"}"#);
        assert_eq!(chosen(&["x=a=b"], true, None), r#"{"east": "east", "west": "west", "x": "a=b"}"#);
    }

    #[test]
    fn bad_choices_name_the_way_out() {
        assert!(chosen(&[], false, None).ends_with("--context with one of: west, east, a=b"));
        assert!(chosen(&["north"], false, None).starts_with(r#"unknown context "north"; pass"#));
        assert!(chosen(&["west=east"], true, None).starts_with(r#"two clusters are named "west""#));
        assert!(chosen(&["=east"], false, None).contains("empty name"));
        assert!(chosen(&["a,b=east"], false, None).contains("commas separate names"));
    }

    async fn first_error(kubeconfig: &str) -> String {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, kubeconfig).unwrap();
        let access = Access { kubeconfig: Some(file.path().into()), ..Access::default() };
        match connect(&access).await {
            Ok(clusters) => clusters[0].identity().await.unwrap_err().to_string(),
            Err(error) => error.to_string(),
        }
    }

    #[tokio::test]
    async fn a_broken_kubeconfig_is_not_quoted() {
        let error = first_error("users:\n- name: a\n  user: {token: hunter2, [}\n").await;
        assert!(error.ends_with("it is not valid at line 3"), "{error}");
        assert!(!error.contains("hunter2"), "{error}");
    }

    #[tokio::test]
    async fn a_failed_plugin_shows_its_complaint_but_not_its_output() {
        let error = first_error(
            "current-context: a
contexts: [{name: a, context: {cluster: a, user: a}}]
clusters: [{name: a, cluster: {server: 'http://127.0.0.1:0'}}]
users: [{name: a, user: {exec: {command: sh, args: [-c, 'echo hunter2; echo log in >&2; exit 1']}}}]",
        )
        .await;
        assert_eq!(error, "cannot set up credentials: the plugin sh failed (exit status: 1): log in");
    }
}
