//! How users' YAML is parsed: as kubectl reads it, within limits, and with errors that quote none of it.

use serde_saphyr::{Error, Options};

/// How many times its own size a text may become through its aliases.
const MAX_INFLATION: usize = 20;
const MAX_NODES: usize = 1_000_000;

/// For a text of this length, whose scalars may add up to `max_bytes` at most.
pub fn options(length: usize, max_bytes: usize) -> Options {
    allowing(MAX_INFLATION * length + (64 << 10), max_bytes)
}

/// For one of any number of texts, which together must not grow by more than each alone.
pub fn strict_options(length: usize) -> Options {
    allowing(MAX_INFLATION * length, usize::MAX)
}

fn allowing(allowance: usize, max_bytes: usize) -> Options {
    let nodes = (allowance / 8).min(MAX_NODES);
    serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_nodes: nodes,
            max_events: 2 * nodes,
            max_total_scalar_bytes: allowance.min(max_bytes),
            max_depth: 96,
            enforce_alias_anchor_ratio: false,
        },
        emit_comments: false,
        // As kubectl reads `defaultMode: 0644`.
        legacy_octal_numbers: true,
        with_snippet: false,
    }
}

/// The parser's own messages may quote a secret value.
pub fn cause(error: &Error) -> &'static str {
    match error {
        Error::AliasError { error, .. } => cause(error),
        Error::Budget { .. } | Error::AliasReplayLimitExceeded { .. } | Error::AliasReplayStackDepthExceeded { .. } => {
            "its aliases or its nesting pass the limit"
        }
        Error::DuplicateMappingKey { .. } => "a key is repeated",
        Error::UnknownAnchor { .. } => "an alias has no anchor",
        Error::InvalidUtf8Input => "it is not UTF-8 text; save it as UTF-8",
        _ => "not valid YAML",
    }
}
