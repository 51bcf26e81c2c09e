//! The reading thread: it checks and completes each object, and sends it on to the writer.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use super::documents::Documents;
use super::input::Input;
use super::resolve::Resolver;
use super::{Outcome, Settings, Sources, json, sources, yaml};
use crate::cluster::with_type;
use crate::kinds::{Catalog, Kind, builtin};
use crate::model::stream::{Arrival, Signal, StreamState};
use crate::model::{Json, Resource, time};
use crate::store;
use crate::store::write::{ClusterWriter, Event, Message, Stream};
use crate::sync::{observe, queue};

const MAX_FAULTS_NAMED: usize = 20;
const MAX_TYPES: usize = 2000;

pub struct Loader {
    settings: Settings,
    resolver: Resolver,
    /// By API version and kind.
    streams: BTreeMap<(String, String), Arc<Stream>>,
    writer: Arc<Mutex<ClusterWriter>>,
    queue: queue::Sender,
    runtime: Handle,
    outcome: Outcome,
}

fn built_in(resource: &Resource) -> Option<&'static Kind> {
    builtin::all().iter().find(|kind| kind.resource.plural == resource.plural && kind.resource.group == resource.group)
}

impl Loader {
    pub fn new(
        settings: Settings,
        catalog: Arc<Catalog>,
        writer: Arc<Mutex<ClusterWriter>>,
        queue: queue::Sender,
    ) -> Loader {
        let (resolver, runtime) = (Resolver::new(catalog), Handle::current());
        Loader { settings, resolver, streams: BTreeMap::new(), writer, queue, runtime, outcome: Outcome::default() }
    }

    pub fn load(mut self, sources: &Sources, stop: &CancellationToken) -> Outcome {
        for path in &sources.files {
            let name = sources::name(path);
            if let Err(error) = self.read(path, &name, stop) {
                self.refuse(format!("{name}: {error}"));
            }
        }
        for stream in self.streams.values() {
            self.send(stream.clone(), Event::Signal(Signal::State { state: StreamState::Imported, error: None }));
        }
        self.outcome
    }

    fn read(&mut self, path: &Path, name: &str, stop: &CancellationToken) -> io::Result<()> {
        let mut input = Input::new(sources::open(path)?, self.settings.progress.clone(), stop.clone());
        input.fill(1)?;
        let read =
            if matches!(input.rest().trim_ascii_start().first(), Some(b'{' | b'[')) { json::read } else { yaml::read };
        read(&mut input, &mut Documents::new(self, name))
            .map_err(|error| io::Error::other(format!("{error}; it was read only as far as line {}", input.line)))
    }

    pub fn refuse(&mut self, fault: String) {
        self.outcome.refused += 1;
        if self.outcome.faults.len() < MAX_FAULTS_NAMED {
            self.outcome.faults.push(fault);
        }
    }

    /// Even an empty list of a built-in kind makes that kind known.
    pub fn note_list(&mut self, api_version: &str, kind: &str) {
        if self.resolver.resolve(api_version, kind, true).is_ok_and(|resource| built_in(&resource).is_some())
            && let Ok(stream) = self.stream(api_version, kind, true)
        {
            self.outcome.loaded.entry(stream.kind.name.clone()).or_default();
        }
    }

    /// Loads an object, which takes its type from its list if it names none.
    pub fn object(&mut self, mut object: Json, listed_as: Option<(&str, &str)>) -> Result<(), String> {
        let (api_version, kind) = listed_as.unzip();
        let (Some(api_version), Some(kind)) =
            (object["apiVersion"].text().or(api_version), object["kind"].text().or(kind))
        else {
            return Err("it has no apiVersion and kind, so it is not a Kubernetes object".into());
        };
        let (api_version, kind) = (api_version.to_owned(), kind.to_owned());
        check(&object["metadata"])?;
        let has_namespace = object["metadata"]["namespace"].text().is_some_and(|namespace| !namespace.is_empty());
        let stream = self.stream(&api_version, &kind, has_namespace)?;
        let resource = &stream.kind.resource;
        if built_in(resource).is_some() {
            check_counts(&object["spec"])?;
        }
        if let Some(metadata) = object.get_mut("metadata").filter(|_| has_namespace != resource.namespaced) {
            // The scope of another kind may be a guess, and dropping a namespace could merge two objects.
            if resource.namespaced || built_in(resource).is_some() {
                metadata.remove("namespace");
            }
            if let (true, Json::Map(fields)) = (resource.namespaced, metadata) {
                fields.push(("namespace".into(), Json::Text(self.settings.namespace.clone().into())));
            }
        }
        if kind == "CustomResourceDefinition" {
            self.resolver.learn(&object);
        }
        let object = observe(&stream.kind, &self.settings.rules, with_type(object, &api_version, &kind)).packed();
        *self.outcome.loaded.entry(stream.kind.name.clone()).or_default() += 1;
        self.send(stream, Event::Object(Arrival::Changed, Box::new(object)));
        Ok(())
    }

    fn stream(&mut self, api_version: &str, kind: &str, has_namespace: bool) -> Result<Arc<Stream>, String> {
        let key = (api_version.to_owned(), kind.to_owned());
        if let Some(stream) = self.streams.get(&key) {
            return Ok(stream.clone());
        }
        if self.streams.len() == MAX_TYPES {
            return Err(format!("one import takes at most {MAX_TYPES} kinds"));
        }
        let resource = self.resolver.resolve(api_version, kind, has_namespace)?;
        let kind = self.runtime.block_on(self.register(&resource)).map_err(|error| error.to_string())?;
        Ok(self.streams.entry(key).or_insert(Arc::new(Stream { kind, namespace: "".into() })).clone())
    }

    async fn register(&self, resource: &Resource) -> Result<Arc<Kind>, store::Error> {
        let mut writer = self.writer.lock().await;
        let mut transaction = writer.begin().await?;
        let kind = transaction.register(resource).await?;
        transaction.commit().await?;
        writer.expect_imports(std::slice::from_ref(&kind));
        Ok(kind)
    }

    fn send(&self, stream: Arc<Stream>, event: Event) {
        self.runtime.block_on(self.queue.send(Message { stream, at: time::now(), event }));
    }
}

/// Refuses what an API server would, where a row would otherwise be wrong without a word.
fn check(metadata: &Json) -> Result<(), String> {
    if metadata["name"].is_null() || metadata["name"] == "" {
        return Err("it has no metadata.name".into());
    }
    let is_not_text = |value: &Json| !value.is_null() && value.text().is_none();
    let scalar = ["name", "namespace"].into_iter().find(|key| is_not_text(&metadata[key]));
    let map = ["labels", "annotations"]
        .into_iter()
        .find(|key| metadata[key].fields().iter().any(|(_, value)| is_not_text(value)));
    scalar.or(map).map_or(Ok(()), |key| Err(format!("a value of metadata.{key} is not text; put it in quotes")))
}

/// These have defaults, which a quoted number would otherwise be taken for.
fn check_counts(spec: &Json) -> Result<(), String> {
    let mut keys = ["replicas", "minReplicas", "completions", "parallelism"].into_iter();
    let malformed = keys.find(|key| !spec[key].is_null() && spec[key].int().is_none());
    malformed.map_or(Ok(()), |key| Err(format!("spec.{key} is not a whole number; write it with no quotes or point")))
}
