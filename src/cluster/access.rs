//! Chooses and names clusters: from the configuration, or from a kubeconfig by kubectl's rules.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kube::config::Kubeconfig;

use super::entry::{Entries, Entry};
use super::error::describe_kubeconfig;
use super::source::Source;
use super::{Cluster, Error};

/// The one context of a pod that has no kubeconfig.
const IN_CLUSTER: &str = "local";

#[derive(Clone, Debug, Default)]
pub struct Access {
    pub kubeconfig: Option<PathBuf>,
    /// Each is the name of a configured cluster, `CONTEXT` or `NAME=CONTEXT`.
    pub contexts: Vec<String>,
    pub all_contexts: bool,
    /// With no `contexts`, all of these are used; with neither, the current context is.
    pub configured: Option<Entries>,
}

/// The chosen clusters, sorted by name. Each loads its credentials on first use, so a broken one stops no other.
pub async fn connect(access: &Access) -> Result<Vec<Cluster>, Error> {
    let is_named = |entry: &&Entry| access.contexts.is_empty() || access.contexts.contains(&entry.name);
    let entries: Vec<&Entry> = access.entries().iter().filter(|entry| access.all_contexts || is_named(entry)).collect();
    let is_configured = |name: &str| entries.iter().any(|entry| entry.name == name);
    let mut files = Files::default();
    let mut clusters: Vec<Cluster> = entries.iter().map(|entry| configured(entry, access, &mut files)).collect();

    let contexts = access.contexts.iter().filter(|choice| !is_configured(choice)).cloned().collect();
    let rest = Access { contexts, ..access.clone() };
    if rest.configured.is_none() || rest.all_contexts || !rest.contexts.is_empty() {
        let file = files.load(access.kubeconfig.as_deref())?;
        let (known, current) = contexts_of(file.as_deref());
        for (name, context) in choose(&rest, &known, current)? {
            let is_taken = |entry: &&Entry| entry.name == context || entry.context.as_deref() == Some(context);
            if name == context && !access.contexts.iter().any(|own| own == name) && entries.iter().any(is_taken) {
                continue;
            }
            if is_configured(name) {
                return Err(Error::DuplicateName(name.into()));
            }
            clusters.push(Cluster::new(name, source(file.clone(), context)));
        }
    }
    clusters.sort_by(|a, b| a.name().cmp(b.name()));
    Ok(clusters)
}

impl Access {
    fn entries(&self) -> &[Entry] {
        self.configured.as_ref().map_or(&[], Entries::all)
    }

    /// Every file that [`connect`] may read.
    pub fn files(&self) -> Vec<PathBuf> {
        let own = self.entries().iter().filter_map(|entry| entry.kubeconfig.clone());
        search_path(self.kubeconfig.as_deref()).into_iter().chain(own).collect()
    }
}

fn configured(entry: &Entry, access: &Access, files: &mut Files) -> Cluster {
    let mut from_kubeconfig = || -> Result<Source, String> {
        let path = entry.kubeconfig.as_deref().or(access.kubeconfig.as_deref());
        let file = files.load(path).map_err(|error| error.to_string())?;
        let (known, current) = contexts_of(file.as_deref());
        // The current context of a shared file changes with each `kubectl config use-context`.
        let context = entry.context.as_deref().or(entry.kubeconfig.as_ref().and(current)).unwrap_or(&entry.name);
        if !known.contains(&context) {
            return Err(format!("its kubeconfig has no context {context:?}; set `context` in its [[clusters]] entry"));
        }
        Ok(source(file.clone(), context))
    };
    let source = if entry.in_cluster { Source::InCluster } else { from_kubeconfig().unwrap_or_else(Source::Broken) };
    Cluster::new(&entry.name, source).with_labels(entry.labels.clone())
}

fn source(file: Option<Arc<Kubeconfig>>, context: &str) -> Source {
    file.map_or(Source::InCluster, |file| Source::Context(file, context.into()))
}

/// Every context, and the current one.
fn contexts_of(file: Option<&Kubeconfig>) -> (Vec<&str>, Option<&str>) {
    let Some(file) = file else { return (vec![IN_CLUSTER], Some(IN_CLUSTER)) };
    let known = file.contexts.iter().map(|context| context.name.as_str()).collect();
    (known, file.current_context.as_deref())
}

fn search_path(given: Option<&Path>) -> Vec<PathBuf> {
    match (given, env::var_os("KUBECONFIG")) {
        (Some(path), _) => vec![path.into()],
        (None, Some(list)) if !list.is_empty() => env::split_paths(&list).collect(),
        (None, _) => vec![env::home_dir().unwrap_or_default().join(".kube/config")],
    }
}

/// The kubeconfigs read so far, since many clusters may share one.
#[derive(Default)]
struct Files(BTreeMap<Vec<PathBuf>, Arc<Kubeconfig>>);

impl Files {
    /// The given kubeconfig or the merged default ones; none in a pod without any.
    fn load(&mut self, given: Option<&Path>) -> Result<Option<Arc<Kubeconfig>>, Error> {
        let mut paths = search_path(given);
        if given.is_none() {
            let searched: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
            paths.retain(|path| path.exists());
            if paths.is_empty() {
                return match env::var_os("KUBERNETES_SERVICE_HOST") {
                    Some(_) => Ok(None),
                    None => Err(Error::NoKubeconfig { searched: searched.join(" or ") }),
                };
            }
        }
        if let Some(known) = self.0.get(&paths) {
            return Ok(Some(known.clone()));
        }
        let merged = Arc::new(merge(&paths)?);
        Ok(Some(self.0.entry(paths).or_insert(merged).clone()))
    }
}

fn merge(paths: &[PathBuf]) -> Result<Kubeconfig, Error> {
    paths.iter().try_fold(Kubeconfig::default(), |merged, path| {
        let unusable = |cause| Error::Kubeconfig { path: path.clone(), cause };
        // The paths within it become absolute too, and so hold in a copy that helm gets.
        let path = std::path::absolute(path).map_err(|error| unusable(error.to_string()))?;
        let merged = Kubeconfig::read_from(path).and_then(|mut next| {
            // kubectl writes an empty name for none, and then takes the next file's.
            next.current_context.take_if(|name| name.is_empty());
            merged.merge(next)
        });
        merged.map_err(|error| unusable(describe_kubeconfig(&error)))
    })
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
        let access = Access { contexts, all_contexts, ..Access::default() };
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

    #[tokio::test]
    async fn configured_clusters_are_chosen_by_name_and_fail_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "contexts: [{name: west}, {name: east}, {name: north}]").unwrap();
        let entries = serde_json::json!([{"name": "west"}, {"name": "prod", "context": "east"}, {"name": "lost"}]);
        let chosen = async |contexts: &[&str], all_contexts| {
            let configured = Some(serde_json::from_value(entries.clone()).unwrap());
            let contexts = contexts.iter().map(|context| context.to_string()).collect();
            let access = Access { kubeconfig: Some(file.path().into()), contexts, all_contexts, configured };
            let name = |cluster: &Cluster| format!("{}{}", cluster.name(), cluster.fault().map_or("", |_| "!"));
            connect(&access).await.map(|clusters| clusters.iter().map(name).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(chosen(&[], false).await.unwrap(), "lost! prod west");
        assert_eq!(chosen(&["prod", "north"], false).await.unwrap(), "north prod");
        assert_eq!(chosen(&[], true).await.unwrap(), "lost! north prod west");
        assert!(matches!(chosen(&["prod", "prod=north"], false).await, Err(Error::DuplicateName(_))));
    }

    #[test]
    fn files_merge_as_for_kubectl_and_their_paths_hold_in_any_folder() {
        let folder = tempfile::tempdir().unwrap();
        let up: PathBuf = env::current_dir().unwrap().components().skip(1).map(|_| "..").collect();
        let paths = ["first", "second"].map(|name| up.join(folder.path().strip_prefix("/").unwrap()).join(name));
        std::fs::write(&paths[0], "current-context: ''\nusers: [{name: a, user: {tokenFile: token}}]").unwrap();
        std::fs::write(&paths[1], "current-context: west").unwrap();
        let merged = merge(&paths).unwrap();
        assert_eq!(merged.current_context.unwrap(), "west");
        assert!(merged.auth_infos[0].auth_info.clone().unwrap().token_file.unwrap().starts_with('/'));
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
    async fn the_plugins_of_many_clusters_take_turns() {
        let (log, started) = (tempfile::NamedTempFile::new().unwrap(), std::time::Instant::now());
        let script = r#"printf + >> "$0"; sleep 0.2; printf %s - >> "$0"; exit 1"#;
        let file = serde_json::json!({
            "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
            "clusters": [{"name": "a", "cluster": {"server": "http://127.0.0.1:0"}}],
            "users": [{"name": "a", "user": {"exec": {"command": "sh", "args": ["-c", script, log.path()]}}}],
        });
        let source = Source::Context(Arc::new(serde_json::from_value(file).unwrap()), "a".into());
        futures::future::join_all([(); 8].map(async |()| Cluster::new("a", source.clone()).identity().await)).await;
        let log = std::fs::read_to_string(log).unwrap();
        assert_eq!(log.len(), 16);
        // A turn lapses after 5 s.
        assert!(!log.starts_with("+++++") || started.elapsed().as_secs() >= 5, "{log}");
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
