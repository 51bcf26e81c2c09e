//! Why a write failed. No message holds anything that helm printed, since that can quote values.

use std::time::Duration;

use http::StatusCode;

use crate::api::extension::Problem;
use crate::query::Invalid;
use crate::{cluster, store};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("in [applications] of the configuration: {0}")]
    Settings(String),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("there is no application {0:?} in that namespace; install it first")]
    NotInstalled(String),
    #[error("{0:?} is installed already, with another chart, version or values; upgrade it")]
    Installed(String),
    #[error("the config map {0} belongs to someone else; remove it, or leave the application as it is named")]
    NotOurs(String),
    #[error("cannot run helm: {0}; install it, or give its path as `helm` in [applications] of the configuration")]
    NoHelm(std::io::Error),
    #[error("cannot give helm its files: {0}")]
    Files(std::io::Error),
    #[error("helm failed: {cause}. Its own message can quote values, so it is not shown")]
    Helm { status: StatusCode, cause: &'static str },
    #[error("it did not end within {}, and may be left pending; see `helm history`", humantime::format_duration(*.0))]
    Deadline(Duration),
    #[error(transparent)]
    Cluster(#[from] cluster::Error),
    #[error("the write {outcome}, but cannot be recorded: {cause}")]
    Unrecorded { outcome: &'static str, cause: store::Error },
}

/// What helm's messages have in them, and what that means. The first that fits counts.
const CAUSES: [(&[&str], u16, &str); 11] = [
    (
        &["execution error at", "parse error", "error calling", "nil pointer"],
        422,
        "the chart cannot be rendered with these values",
    ),
    (&["meet the specifications"], 422, "the values do not fit the chart's schema"),
    (&["failed to parse -"], 400, "the values are not a YAML map"),
    (&["is forbidden"], 403, "the cluster forbids a part of it to these credentials"),
    (&["another operation"], 409, "another operation on the release is in progress"),
    (&["cannot be imported"], 409, "the chart has an object that exists and is not this release's"),
    (&["namespaces \""], 404, "the namespace does not exist"),
    (&["cluster unreachable", "cannot be reached"], 502, "the cluster or the chart repository cannot be reached"),
    (&["timed out", "deadline exceeded", "not ready"], 504, "a hook or an object was not ready in time"),
    (&["is invalid", "apply failed", "unable to build"], 422, "the cluster refused an object of the chart"),
    (&["not found", "no such file", "no chart"], 404, "the chart, or that version of it, was not found"),
];

impl Error {
    pub(super) fn of_helm(complaint: &[u8]) -> Error {
        let complaint = String::from_utf8_lossy(complaint);
        let known = CAUSES.iter().find(|(signs, ..)| signs.iter().any(|sign| complaint.contains(sign)));
        let (code, cause) = known.map_or((502, "run it by hand to see why"), |(_, code, cause)| (*code, *cause));
        Error::Helm { status: StatusCode::from_u16(code).unwrap_or(StatusCode::BAD_GATEWAY), cause }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        let status = match error {
            Error::Invalid(invalid) => return invalid.into(),
            Error::NotInstalled(_) => StatusCode::NOT_FOUND,
            Error::Installed(_) | Error::NotOurs(_) => StatusCode::CONFLICT,
            Error::Helm { status, .. } => status,
            Error::Deadline(_) => StatusCode::GATEWAY_TIMEOUT,
            Error::Cluster(ref cause) if cause.is_forbidden() => StatusCode::FORBIDDEN,
            Error::Cluster(ref cause) if cause.is_conflict() => StatusCode::CONFLICT,
            Error::Cluster(_) => StatusCode::BAD_GATEWAY,
            Error::Settings(_) | Error::NoHelm(_) | Error::Files(_) | Error::Unrecorded { .. } => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        Problem::new(status, error.to_string())
    }
}
