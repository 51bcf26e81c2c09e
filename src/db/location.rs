//! Where a store is, as `--db` gives it.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::Error;

/// The driver passes over a parameter that it does not know, so a misspelt `sslmode` would turn verification off.
const PARAMETERS: [&str; 12] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];

#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl FromStr for Location {
    type Err = Error;

    /// Errors never repeat the text, which may hold a password.
    fn from_str(text: &str) -> Result<Location, Error> {
        let refuse = |reason: String| Err(Error::BadLocation(reason));
        match text.split_once(":/") {
            Some(("postgres" | "postgresql", rest)) if rest.starts_with('/') => {
                postgres_options(text).map(|options| Location::Postgres(Box::new(options))).or_else(refuse)
            }
            Some((scheme, _)) if scheme.len() > 1 && !scheme.contains('/') => {
                refuse(format!("this {scheme} URL is not one that kubetables can open"))
            }
            _ if text.is_empty() || text == ":memory:" => refuse("a store needs a file or a server".into()),
            _ if text.contains("host=") => refuse("Postgres settings must be written as a URL".into()),
            _ => Ok(Location::Sqlite(text.into())),
        }
    }
}

fn postgres_options(url: &str) -> Result<PgConnectOptions, String> {
    let options: PgConnectOptions = url.parse().map_err(|error| format!("the Postgres URL is malformed ({error})"))?;
    let query = url.split_once('?').map_or("", |(_, query)| query);
    let mut names = form_urlencoded::parse(query.as_bytes()).map(|(name, _)| name);
    let has_authority = names.clone().any(|name| name == "sslrootcert") || std::env::var_os("PGSSLROOTCERT").is_some();
    if !names.all(|name| PARAMETERS.contains(&&*name)) {
        return Err(format!("the Postgres URL has a parameter other than {}", PARAMETERS.join(", ")));
    }
    Ok(match options.get_ssl_mode() {
        // As libpq does. The driver would ignore the authority.
        PgSslMode::Require if has_authority => options.ssl_mode(PgSslMode::VerifyCa),
        _ => options,
    })
}

/// Shows no password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Location::Sqlite(path) => path.display().fmt(f),
            Location::Postgres(options) => {
                let (user, host, port) = (options.get_username(), options.get_host(), options.get_port());
                write!(f, "postgres://{user}@{host}:{port}/{}", options.get_database().unwrap_or(user))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn never_shows_a_password() {
        let shown = "postgres://app:hunter2@db:5433/fleet".parse::<Location>().unwrap().to_string();
        assert_eq!(shown, "postgres://app@db:5433/fleet");
        for text in [
            "mysql://a:hunter2@db/x",
            "postgres://a:hunter2@db:x/y",
            "postgres:/a:hunter2@db",
            "postgres://a@db/x?sslmod=verify-full&pasword=hunter2",
            "host=a password=hunter2",
        ] {
            let message = text.parse::<Location>().err().unwrap().to_string();
            assert!(message.contains("--db takes") && !message.contains("hunter2"), "{message}");
        }
    }
}
