//! What can go wrong with a cluster, worded for an operator. No message holds a credential or an object's content.

use std::path::PathBuf;
use std::time::Duration;

use http::StatusCode;
use kube::client::AuthError;
use kube::config::KubeconfigError;

use crate::model::Json;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no kubeconfig at {searched}; pass --kubeconfig FILE or set KUBECONFIG")]
    NoKubeconfig { searched: String },
    #[error("cannot use the kubeconfig {}: {cause}", path.display())]
    Kubeconfig { path: PathBuf, cause: String },
    #[error("the kubeconfig has no current context; pass --context with one of: {valid}")]
    NoContext { valid: String },
    #[error("unknown context {context:?}; pass --context with one of: {valid}")]
    UnknownContext { context: String, valid: String },
    #[error("the context {0:?} is given an empty name; write --context NAME=CONTEXT")]
    EmptyName(String),
    #[error(
        "a cluster cannot be named {0:?}, since commas separate names; give it another with --context NAME=CONTEXT"
    )]
    CommaInName(String),
    #[error("two clusters are named {0:?}; give each its own name with --context NAME=CONTEXT")]
    DuplicateName(String),
    #[error("cannot set up credentials: {0}")]
    Credentials(String),
    #[error("cannot form a request to the API server: {0}")]
    Path(String),
    #[error("the connection to the API server failed: {0}")]
    Connection(String),
    #[error("the API server was silent for {}", humantime::format_duration(*.0))]
    Silent(Duration),
    #[error("the API server answered {code}: {message}")]
    Status { code: u16, message: String, retry_after: Option<Duration> },
    #[error("the API server sent {0}")]
    Malformed(&'static str),
    #[error("the API server sent an object of more than {} MiB", super::parse::MAX_OBJECT_BYTES >> 20)]
    TooLarge,
}

impl Error {
    pub fn is_forbidden(&self) -> bool {
        self.is(StatusCode::FORBIDDEN)
    }

    /// The object exists already, has changed since it was read, or has a field that another manager owns.
    pub fn is_conflict(&self) -> bool {
        self.is(StatusCode::CONFLICT)
    }

    pub(super) fn is(&self, status: StatusCode) -> bool {
        matches!(self, Error::Status { code, .. } if *code == status.as_u16())
    }

    /// A refusal. Its body is quoted only if it is a `Status`, since a proxy's page may echo the request.
    pub(super) fn refusal(code: StatusCode, body: &Json, retry_after: Option<u64>) -> Error {
        let message = body["message"].text().filter(|_| body["kind"] == "Status");
        let in_body = || body["details"]["retryAfterSeconds"].int()?.try_into().ok();
        Error::Status {
            code: code.as_u16(),
            message: message.or(code.canonical_reason()).unwrap_or("no reason given").to_owned(),
            retry_after: retry_after.or_else(in_body).map(Duration::from_secs),
        }
    }

    /// Validation and admission quote the values that they refuse, so of their messages only the fields are kept.
    pub(super) fn refused_write(code: StatusCode, body: &Json, retry_after: Option<u64>) -> Error {
        let mut refusal = Error::refusal(code, body, retry_after);
        let Error::Status { message, .. } = &mut refusal else { return refusal };
        let is_from_rbac = message.to_lowercase().contains(" is forbidden: user \"");
        let names_only = matches!(body["reason"].text(), Some("NotFound" | "AlreadyExists" | "Conflict"));
        if !(names_only || (code == StatusCode::FORBIDDEN && is_from_rbac)) {
            let causes = body["details"]["causes"].items().iter();
            let fields =
                causes.filter_map(|cause| Some([cause["reason"].text()?, cause["field"].text()?].join(" at ")));
            let reason = code.canonical_reason().unwrap_or("no reason given").to_owned();
            *message = std::iter::once(reason).chain(fields).collect::<Vec<_>>().join("; ");
        }
        refusal
    }
}

impl From<kube::Error> for Error {
    fn from(error: kube::Error) -> Error {
        let top: &(dyn std::error::Error + 'static) = &error;
        let causes = || std::iter::successors(Some(top), |cause| cause.source());
        if let Some(auth) = causes().find_map(|cause| cause.downcast_ref()) {
            return Error::Credentials(describe_auth(auth));
        }
        match &error {
            kube::Error::InferKubeconfig(error) => Error::Credentials(describe_kubeconfig(error)),
            kube::Error::RustlsTls(error) => Error::Credentials(error.to_string()),
            // kube's own messages quote the proxy's URL, which may hold a password.
            kube::Error::ProxyProtocolUnsupported { .. } | kube::Error::ProxyProtocolDisabled { .. } => {
                Error::Connection("only http and https proxies are supported".into())
            }
            _ => Error::Connection(causes().last().unwrap_or(top).to_string()),
        }
    }
}

/// kube's own messages quote a plugin's standard output, which is where credentials are.
fn describe_auth(error: &AuthError) -> String {
    match error {
        AuthError::AuthExecRun { cmd, out } => {
            let complaint = String::from_utf8_lossy(&out.stderr);
            format!("the plugin {cmd} failed ({}): {}", out.status, complaint.trim())
        }
        AuthError::AuthExecParse(_) => "the plugin did not print an ExecCredential".into(),
        AuthError::AuthExec(_) => "the auth provider failed; use an exec plugin".into(),
        other => other.to_string(),
    }
}

/// The YAML parser's own message quotes the lines around a mistake.
pub fn describe_kubeconfig(error: &KubeconfigError) -> String {
    match error {
        KubeconfigError::Parse(error) => match error.location() {
            Some(location) => format!("it is not valid at line {}", location.line()),
            None => "it is not valid".into(),
        },
        KubeconfigError::ReadConfig(cause, _) => cause.to_string(),
        other => other.to_string(),
    }
}
