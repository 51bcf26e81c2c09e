//! A write that is asked for, with each name checked before it can reach a command line or a URL.

use std::collections::BTreeMap;

use crate::query::Invalid;

const MAX_RELEASE_BYTES: usize = 53;
const MAX_NAMESPACE_BYTES: usize = 63;
const MAX_CHART_BYTES: usize = 250;
const MAX_DISPLAY_NAME_BYTES: usize = 250;
const MAX_DESCRIPTION_BYTES: usize = 4000;

pub struct Request {
    pub namespace: String,
    pub name: String,
    pub change: Change,
    pub dry_run: bool,
}

pub enum Change {
    Install(Package),
    Upgrade(Package),
    /// None leaves a text as it is, and an empty one removes it.
    Rename {
        display_name: Option<String>,
        description: Option<String>,
    },
    Delete,
}

pub struct Package {
    pub chart: Chart,
    /// The latest by default.
    pub version: Option<String>,
    /// YAML or JSON. An upgrade without any keeps the release's own.
    pub values: Option<Vec<u8>>,
}

pub enum Chart {
    Published {
        repository: String,
        name: String,
    },
    /// Anything that helm takes, such as a folder. Only the command line gives these.
    Given(String),
}

impl Chart {
    /// Reads `REPOSITORY/CHART`.
    pub fn published(text: &str, repositories: &BTreeMap<String, String>) -> Result<Chart, Invalid> {
        let found = text.split_once('/').and_then(|(repository, name)| Some((repositories.get(repository)?, name)));
        let (repository, name) = found.ok_or_else(|| {
            let choices = repositories.keys().map(|name| format!("{name}/CHART"));
            Invalid::new("chart", "it is not in a repository of the configuration").choose_from(choices)
        })?;
        check("chart", name, MAX_CHART_BYTES, "A-Z, a-z, 0-9, . _ and -", |c| {
            c.is_ascii_alphanumeric() || "._-".contains(c)
        })?;
        Ok(Chart::Published { repository: repository.clone(), name: name.into() })
    }
}

impl Change {
    pub fn verb(&self) -> &'static str {
        match self {
            Change::Install(_) => "install",
            Change::Upgrade(_) => "upgrade",
            Change::Rename { .. } => "rename",
            Change::Delete => "delete",
        }
    }
}

impl Request {
    pub(super) fn check(&self) -> Result<(), Invalid> {
        let is_plain = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '-');
        check("namespace", &self.namespace, MAX_NAMESPACE_BYTES, "a-z, 0-9 and -", is_plain)?;
        check("name", &self.name, MAX_RELEASE_BYTES, "a-z, 0-9, . and -", |c| is_plain(c) || c == '.')?;
        match &self.change {
            Change::Install(package) | Change::Upgrade(package) => package.version.iter().try_for_each(|version| {
                let is_allowed = |c: char| c.is_ascii_alphanumeric() || ".+-".contains(c);
                check("version", version, MAX_CHART_BYTES, "A-Z, a-z, 0-9, . + and -", is_allowed)
            }),
            Change::Rename { display_name: None, description: None } => {
                Err(Invalid::new("display_name", "give it, a description, or both"))
            }
            Change::Rename { display_name, description } => {
                check_length("display_name", display_name.as_deref(), MAX_DISPLAY_NAME_BYTES)?;
                check_length("description", description.as_deref(), MAX_DESCRIPTION_BYTES)
            }
            Change::Delete => Ok(()),
        }
    }
}

fn check(
    parameter: &str,
    text: &str,
    most: usize,
    form: &str,
    is_allowed: impl Fn(char) -> bool,
) -> Result<(), Invalid> {
    let is_edge = |c: char| c.is_ascii_alphanumeric();
    if text.len() <= most && text.starts_with(is_edge) && text.ends_with(is_edge) && text.chars().all(is_allowed) {
        return Ok(());
    }
    Err(Invalid::new(parameter, format!("it takes 1 to {most} of {form}, with a letter or digit at each end")))
}

fn check_length(parameter: &str, text: Option<&str>, most: usize) -> Result<(), Invalid> {
    if text.is_some_and(|text| text.len() > most) {
        return Err(Invalid::new(parameter, format!("it is past the limit of {most} bytes")));
    }
    Ok(())
}
