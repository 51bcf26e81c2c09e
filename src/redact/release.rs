//! Reads what may be kept of a Helm release, before its payload is masked.
//!
//! The types here are the allow-list: a field that they do not name is never read. No error quotes the payload.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::GzDecoder;
use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::MASK;
use super::walk::Shape;
use crate::kinds::helm::{self, SUMMARY, TOO_LARGE};
use crate::model::{Json, yaml};

const UNDECODABLE: &str = "undecodable";
const GZIP_MAGIC: [u8; 3] = [0x1f, 0x8b, 0x08];
const MAX_INFLATED_BYTES: usize = 32 << 20;
const MAX_TEXT_BYTES: usize = 600;
const MAX_LISTED: usize = 50;
const MAX_OBJECTS: usize = 10_000;
const MAX_DOCUMENTS: usize = 2 * MAX_OBJECTS;
const DOCUMENT_MARK: &str = "\n---\n";

#[derive(Deserialize)]
struct Release {
    name: String,
    version: u32,
    info: Info,
    chart: Option<Chart>,
    manifest: Option<String>,
}

/// Its `description` is left out, since a failure's message can quote values.
#[derive(Deserialize)]
struct Info {
    status: Option<String>,
    first_deployed: Option<String>,
    last_deployed: Option<String>,
}

#[derive(Deserialize)]
struct Chart {
    metadata: Option<Metadata>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata {
    name: Option<String>,
    version: Option<String>,
    app_version: Option<String>,
    description: Option<String>,
    home: Option<String>,
    icon: Option<String>,
    keywords: Option<Few<String>>,
    sources: Option<Few<String>>,
    maintainers: Option<Few<Named>>,
}

/// The first elements of a list. The rest are passed over, since each would take many times its text in memory.
struct Few<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Few<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Few<T>, D::Error> {
        deserializer.deserialize_seq(Few(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Few<T> {
    type Value = Few<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Few<T>, A::Error> {
        while self.0.len() < MAX_LISTED {
            let Some(element) = list.next_element()? else { return Ok(self) };
            self.0.push(element);
        }
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(self)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Manifest {
    api_version: Option<String>,
    kind: Option<String>,
    metadata: Option<Named>,
    items: Option<Vec<Manifest>>,
}

#[derive(Deserialize)]
struct Named {
    name: Option<String>,
    namespace: Option<String>,
}

/// Adds the field [`SUMMARY`] to a Secret or ConfigMap that stores a revision.
pub fn summarize(object: &mut Json, shape: Shape) {
    if !helm::stores_revision(object) {
        return;
    }
    let (plain, data) = (object["stringData"]["release"].text(), object["data"]["release"].text());
    let Some(payload) = plain.or(data).filter(|payload| *payload != MASK) else { return };
    let summary = match decode(payload, shape == Shape::Secret && plain.is_none()).and_then(summary) {
        Ok(summary) => summary,
        Err(problem) => map([("problem", Json::Text(problem.into()))]),
    };
    object.remove(SUMMARY);
    if let Json::Map(fields) = object {
        fields.push((SUMMARY.into(), summary));
    }
}

fn decode(payload: &str, is_wrapped: bool) -> Result<Release, &'static str> {
    serde_json::from_slice(&inflate_release(payload, is_wrapped)?).map_err(|_| UNDECODABLE)
}

/// A payload's JSON, values and all. It `is_wrapped` in a Secret's `data`, where the API adds a round of base64.
pub fn inflate_release(payload: &str, is_wrapped: bool) -> Result<Vec<u8>, &'static str> {
    let mut bytes = BASE64_STANDARD.decode(payload).map_err(|_| UNDECODABLE)?;
    if is_wrapped {
        bytes = BASE64_STANDARD.decode(bytes).map_err(|_| UNDECODABLE)?;
    }
    if bytes.starts_with(&GZIP_MAGIC) {
        let packed = std::mem::take(&mut bytes);
        let mut reader = GzDecoder::new(&packed[..]).take(MAX_INFLATED_BYTES as u64 + 1);
        reader.read_to_end(&mut bytes).map_err(|_| UNDECODABLE)?;
    }
    if bytes.len() > MAX_INFLATED_BYTES { Err(TOO_LARGE) } else { Ok(bytes) }
}

fn summary(Release { name, version, info, chart, manifest }: Release) -> Result<Json<'static>, &'static str> {
    let manifest = manifest.unwrap_or_default();
    if manifest.split(DOCUMENT_MARK).nth(MAX_DOCUMENTS).is_some() {
        return Err(TOO_LARGE);
    }
    let objects: Vec<Json> = objects(&manifest).take(MAX_OBJECTS + 1).collect();
    if objects.len() > MAX_OBJECTS {
        return Err(TOO_LARGE);
    }
    let chart = chart.and_then(|chart| chart.metadata).unwrap_or_default();
    let chart = map([
        ("name", text(chart.name)),
        ("version", text(chart.version)),
        ("appVersion", text(chart.app_version)),
        ("description", text(chart.description)),
        ("home", text(chart.home)),
        ("icon", text(chart.icon)),
        ("keywords", list(chart.keywords, Some)),
        ("sources", list(chart.sources, Some)),
        ("maintainers", list(chart.maintainers, |each| each.name)),
    ]);
    Ok(map([
        ("name", text(Some(name))),
        ("revision", Json::Number(version.into())),
        ("status", text(info.status)),
        ("firstDeployed", text(info.first_deployed)),
        ("lastDeployed", text(info.last_deployed)),
        ("chart", chart),
        ("objects", Json::List(objects)),
    ]))
}

/// A reference to each object in a manifest. A document that cannot be read hides no other.
fn objects(manifest: &str) -> impl Iterator<Item = Json<'static>> {
    let parse = |document: &str| {
        let mut options = yaml::strict_options(document.len());
        options.duplicate_keys = serde_saphyr::DuplicateKeyPolicy::LastWins;
        serde_saphyr::from_str_with_options::<Manifest>(document, options).ok()
    };
    let unlisted = |mut manifest: Manifest| manifest.items.take().unwrap_or_else(|| vec![manifest]);
    manifest.split(DOCUMENT_MARK).filter_map(parse).flat_map(unlisted).filter_map(|object| {
        let Named { name, namespace } = object.metadata?;
        Some(map([
            ("apiVersion", text(object.api_version)),
            ("kind", text(Some(object.kind?))),
            ("namespace", text(namespace)),
            ("name", text(Some(name?))),
        ]))
    })
}

fn map<const N: usize>(fields: [(&'static str, Json<'static>); N]) -> Json<'static> {
    Json::Map(
        fields.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.into(), value)).collect(),
    )
}

fn list<T>(few: Option<Few<T>>, name: fn(T) -> Option<String>) -> Json<'static> {
    Json::List(few.into_iter().flat_map(|few| few.0).filter_map(name).map(|each| text(Some(each))).collect())
}

/// Helm 3 writes what is unset as an empty string.
fn text(text: Option<String>) -> Json<'static> {
    let Some(mut text) = text.filter(|text| !text.is_empty()) else { return Json::Null };
    text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES));
    Json::Text(Cow::Owned(text))
}
