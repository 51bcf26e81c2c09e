//! Tells from a setting's name whether its value is a credential.

use std::sync::LazyLock;

use regex::Regex;
use wildmatch::WildMatch;

use super::{MASK, pattern};

static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi-u)
        passw(or)?d | passphrase | secret | token | credential | webhook[-_.]?url$
        | (access|account|admin|api|app|auth|client|encryption|hmac|license|master|private|signing|ssh)[-_.]?key
        | [-_.]key$
        | (^|[-_.]|db|pg)(auth|authorization|creds|dsn|pass|pw|pwd|salt)$
        | (?-i:[a-z](Auth|Pass|Pwd))$",
    )
});

/// Names that mention a credential but hold something about it, or a key that unlocks nothing.
static DESCRIPTIVE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi-u)
        ([-_.]|secret|token|password|key|credentials?)
        (audience|dir|enabled|endpoint|expiration|expiry|file|header|host|issuer|length|mode|names?
            |namespace|path|port|provider|ref|seconds|timeout|ttl|type)$
        | (secrets?|token|password|key|credentials?)[-_.a-z]*ur[il]$
        | (cache|label|partition|primary|public|routing|sort|topology)[-_.]?key$
        | tokeniz | (max|min|num)[-_.a-z]*tokens$",
    )
});

#[derive(Clone, Debug, Default)]
pub struct Names {
    configured: Vec<WildMatch>,
}

impl Names {
    pub fn new(globs: &[String]) -> Names {
        Names { configured: globs.iter().map(|glob| WildMatch::new_case_insensitive(glob)).collect() }
    }

    pub fn is_configured(&self, name: &str) -> bool {
        self.configured.iter().any(|glob| glob.matches(name))
    }

    pub fn is_sensitive(&self, name: &str) -> bool {
        self.is_configured(name) || looks_like_credential(name)
    }

    /// Whether a setting must be masked. What the user names is masked whatever it holds.
    pub fn hides(&self, name: &str, value: &str) -> bool {
        self.is_configured(name) || (looks_like_credential(name) && !is_placeholder(value))
    }
}

fn looks_like_credential(name: &str) -> bool {
    CREDENTIAL.is_match(name) && !DESCRIPTIVE.is_match(name)
}

/// Whether a value is empty, a switch, or only refers to a variable.
fn is_placeholder(value: &str) -> bool {
    let variable =
        [("$(", ')'), ("${", '}')].into_iter().find_map(|(open, close)| value.strip_prefix(open)?.strip_suffix(close));
    matches!(value, "" | "true" | "false" | MASK)
        || variable.is_some_and(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}
