//! An application whose file has been checked, with each environment's own manifests.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Read;

use serde_json::{Map, Value};
use serde_saphyr::Spanned;

use super::file::{self, File, Invalid};
use crate::query::{Field, Filter, selector};

const MAX_ENVIRONMENTS: usize = 100;
const MAX_COMPONENTS: usize = 100;
const MAX_COUNT: usize = 1000;

pub struct Application {
    pub(super) name: String,
    /// The namespace on the hub that holds its Placements.
    pub(super) namespace: String,
    pub(super) environments: Vec<Environment>,
}

pub struct Environment {
    pub name: String,
    pub choice: Choice,
    /// The namespace of manifests that name none.
    pub namespace: String,
    pub components: Vec<Component>,
}

pub enum Choice {
    Cluster(String),
    Labels { labels: BTreeMap<String, String>, count: usize },
}

#[derive(Clone)]
pub struct Component {
    pub name: String,
    pub manifests: Vec<Value>,
}

impl Application {
    /// Reads its file, which is UTF-8.
    pub fn read(reader: impl Read) -> Result<Application, Invalid> {
        let file = File::read(reader)?;
        let (name, namespace) = (checked_name(&file.name)?, checked_name(&file.namespace)?);
        let Some(environments) = &file.environments.value else {
            let cause = "there are no environments; to remove the application, write `environments: []`";
            return Err(Invalid::at(&file.environments, cause));
        };
        if file.components.value.is_empty() && !environments.is_empty() {
            return Err(Invalid::at(&file.components, "there are no components; give at least one"));
        }
        check_names(file.components.value.iter().map(|own| &own.name), "components", MAX_COMPONENTS)?;
        check_names(environments.iter().map(|own| &own.name), "environments", MAX_ENVIRONMENTS)?;
        let components = components(&file.components.value)?;
        let environments = environments.iter().map(|written| {
            Ok(Environment {
                name: written.name.value.clone(),
                choice: choice(written)?,
                namespace: checked_name(written.namespace.as_ref().unwrap_or(&file.namespace))?,
                components: patched(components.clone(), &written.patches)?,
            })
        });
        Ok(Application { name, namespace, environments: environments.collect::<Result<_, Invalid>>()? })
    }
}

/// A DNS label, which is also valid as a namespace and as a label's value.
fn checked_name(name: &Spanned<String>) -> Result<String, Invalid> {
    let text = &name.value;
    let is_spelt_well = text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if is_spelt_well && (1..=63).contains(&text.len()) && text.trim_matches('-') == text {
        return Ok(text.clone());
    }
    Err(Invalid::at(name, format!("{text:?} is not a name: up to 63 small letters, digits and, between them, -")))
}

fn check_names<'f>(names: impl Iterator<Item = &'f Spanned<String>>, what: &str, limit: usize) -> Result<(), Invalid> {
    let mut seen = HashSet::new();
    for name in names {
        if seen.len() == limit {
            return Err(Invalid::at(name, format!("there are more than {limit} {what}; split the application")));
        }
        if !seen.insert(checked_name(name)?) {
            return Err(Invalid::at(name, format!("two {what} are named {:?}; rename one", name.value)));
        }
    }
    Ok(())
}

fn components(written: &[file::Component]) -> Result<Vec<Component>, Invalid> {
    let mut lines = HashMap::new();
    let checked = written.iter().map(|file::Component { name, manifests }| {
        if manifests.is_empty() {
            return Err(Invalid::at(name, "this component has no manifests; give it some, or remove it"));
        }
        for manifest in manifests {
            let identity = identity(&manifest.value).map_err(|cause| Invalid::at(manifest, cause))?;
            if let Some(line) = lines.insert(identity, manifest.referenced.line()) {
                return Err(Invalid::at(manifest, format!("this is the same object as in line {line}; remove one")));
            }
        }
        Ok(Component { name: name.value.clone(), manifests: manifests.iter().map(|own| own.value.clone()).collect() })
    });
    checked.collect()
}

/// A manifest's group, kind, namespace and name. The first and the third may be empty.
pub fn identity(manifest: &Value) -> Result<[&str; 4], String> {
    let text = |path: &str| {
        let found = path.split('.').fold(manifest, |parent, key| &parent[key]).as_str();
        found.filter(|text| !text.is_empty()).ok_or_else(|| format!("the manifest needs text as its {path}"))
    };
    let group = text("apiVersion")?.split_once('/').map_or("", |(group, _)| group);
    let namespace = match &manifest["metadata"]["namespace"] {
        Value::Null => "",
        _ => text("metadata.namespace")?,
    };
    Ok([group, text("kind")?, namespace, text("metadata.name")?])
}

fn choice(environment: &file::Environment) -> Result<Choice, Invalid> {
    let file::Environment { name, cluster, labels, count, .. } = environment;
    match (cluster, labels, count) {
        (Some(cluster), None, None) => Ok(Choice::Cluster(checked_name(cluster)?)),
        (Some(cluster), ..) => Err(Invalid::at(cluster, "give either cluster, or labels and count, but not both")),
        (None, _, Some(count)) if !(1..=MAX_COUNT).contains(&count.value) => {
            Err(Invalid::at(count, format!("count must be from 1 to {MAX_COUNT}")))
        }
        (None, Some(labels), _) if !labels.is_empty() => Ok(Choice::Labels {
            labels: labels.iter().map(|(key, value)| checked_label(key, value)).collect::<Result<_, _>>()?,
            count: count.as_ref().map_or(1, |count| count.value),
        }),
        (None, ..) => Err(Invalid::at(name, "this environment needs a cluster, or at least one label under labels")),
    }
}

/// A label is valid if it reads back from a selector as itself.
fn checked_label(key: &str, value: &Spanned<String>) -> Result<(String, String), Invalid> {
    let term = format!("{key}={}", value.value);
    match selector::parse(&term, Field::Label) {
        Ok(read) if read == Filter::All(vec![Filter::equals(Field::Label(key.into()), &value.value)]) => {
            Ok((key.into(), value.value.clone()))
        }
        Ok(_) => Err(Invalid::at(value, format!("{term:?} is not one label, such as region: eu"))),
        Err(cause) => Err(Invalid::at(value, cause)),
    }
}

fn patched(mut components: Vec<Component>, patches: &[file::Patch]) -> Result<Vec<Component>, Invalid> {
    let mut by_name: HashMap<_, Vec<&mut Value>> = HashMap::new();
    for manifest in components.iter_mut().flat_map(|component| &mut component.manifests) {
        let [_, kind, _, name] = identity(manifest).unwrap_or_default().map(String::from);
        by_name.entry((kind, name)).or_default().push(manifest);
    }
    for file::Patch { kind, name, merge: patch } in patches {
        let refuse = |cause| Invalid::at(name, format!("{cause} {kind} {:?}", name.value));
        let manifest = match by_name.get_mut(&(kind.clone(), name.value.clone())).map(Vec::as_mut_slice) {
            Some([manifest]) => manifest,
            Some(_) => return Err(refuse("a patch needs one manifest, but several are the")),
            None => return Err(refuse("no component has the")),
        };
        let owned_identity = |manifest: &Value| identity(manifest).map(|parts| parts.map(String::from));
        let before = owned_identity(manifest);
        merge(manifest, patch);
        if owned_identity(manifest) != before {
            return Err(refuse("a patch cannot change the group, kind, namespace or name of the"));
        }
    }
    Ok(components)
}

/// A JSON merge patch, as in RFC 7386.
fn merge(target: &mut Value, patch: &Map<String, Value>) {
    let mut fields = if let Value::Object(fields) = target.take() { fields } else { Map::new() };
    for (key, value) in patch {
        match value {
            Value::Null => drop(fields.shift_remove(key)),
            Value::Object(inner) => merge(fields.entry(key).or_insert(Value::Null), inner),
            other => drop(fields.insert(key.clone(), other.clone())),
        }
    }
    *target = fields.into();
}

#[cfg(test)]
mod tests;
