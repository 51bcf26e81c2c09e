//! The `[applications]` table of the configuration.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use super::Error;

#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whether the server takes writes.
    pub writes: bool,
    /// The URL of each chart repository, by its name.
    #[serde(deserialize_with = "repositories")]
    pub repositories: BTreeMap<String, String>,
    pub helm: PathBuf,
    #[serde(deserialize_with = "duration")]
    pub timeout: Duration,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            writes: false,
            repositories: BTreeMap::new(),
            helm: "helm".into(),
            timeout: Duration::from_secs(300),
        }
    }
}

impl Settings {
    pub fn new(table: toml::Table) -> Result<Settings, Error> {
        let mut settings: Settings = table.try_into().map_err(|error| Error::Settings(error.to_string()))?;
        // Helm may run in another folder.
        if settings.helm.components().count() > 1 {
            settings.helm = std::path::absolute(&settings.helm).map_err(|error| Error::Settings(error.to_string()))?;
        }
        Ok(settings)
    }
}

fn duration<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let duration = humantime::parse_duration(&String::deserialize(deserializer)?).ok();
    let allowed = Duration::from_secs(1)..=Duration::from_secs(24 * 60 * 60);
    let duration = duration.filter(|duration| allowed.contains(duration));
    duration.ok_or_else(|| serde::de::Error::custom("it takes a time from 1s to 24h, such as \"5m\""))
}

fn repositories<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, String>, D::Error> {
    let repositories = BTreeMap::<String, Repository>::deserialize(deserializer)?;
    Ok(repositories.into_iter().map(|(name, Repository(url))| (name, url)).collect())
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Repository(String);

impl TryFrom<String> for Repository {
    type Error = &'static str;

    fn try_from(url: String) -> Result<Repository, &'static str> {
        let has_scheme = ["https://", "http://", "oci://"].iter().any(|scheme| url.starts_with(scheme));
        if has_scheme {
            Ok(Repository(url))
        } else {
            Err("a repository's URL must begin with https://, http:// or oci://")
        }
    }
}
