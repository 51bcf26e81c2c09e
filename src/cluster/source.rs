//! Where a cluster's address and credentials come from.

use std::path::Path;
use std::sync::Arc;

use http::HeaderValue;
use kube::config::{ExecInteractiveMode, Kubeconfig};

use super::Error;

#[derive(Clone)]
pub enum Source {
    Context(Arc<Kubeconfig>, String),
    InCluster,
    /// Why its kubeconfig cannot be used.
    Broken(String),
}

/// A client with its credentials.
#[derive(Clone)]
pub struct Login {
    pub client: kube::Client,
    /// kube would keep its token for a minute, and fail on a final newline.
    token_file: Option<Arc<Path>>,
}

impl Source {
    pub fn has_plugin(&self) -> bool {
        self.entries().is_ok_and(|(_, user)| user["exec"].is_object())
    }

    /// Blocks: it reads certificate files and may run a credential plugin.
    pub fn login(self) -> Result<Login, Error> {
        let mut config = match self {
            Source::Context(file, context) => {
                let file = Kubeconfig { current_context: Some(context), ..(*file).clone() };
                kube::Config::try_from(file).map_err(kube::Error::from)?
            }
            Source::InCluster => kube::Config::incluster().map_err(|error| Error::Credentials(error.to_string()))?,
            Source::Broken(cause) => return Err(Error::Credentials(cause)),
        };
        config.default_retry = false;
        config.disable_compression = true;
        if let Some(plugin) = &mut config.auth_info.exec {
            plugin.interactive_mode = Some(ExecInteractiveMode::Never);
        }
        let token_file = config.auth_info.token_file.take().map(|path| Path::new(&path).into());
        if token_file.is_some() {
            // As for kubectl, the file comes first.
            (config.auth_info.token, config.auth_info.exec) = (None, None);
        }
        Ok(Login { client: config.try_into()?, token_file })
    }
}

impl Login {
    /// The `Authorization` header for the next request, unless the client adds it.
    pub async fn authorization(&self) -> Result<Option<HeaderValue>, Error> {
        let Some(path) = &self.token_file else { return Ok(None) };
        let unusable = |cause: String| Error::Credentials(format!("the token file {}: {cause}", path.display()));
        let token = tokio::fs::read_to_string(path).await.map_err(|error| unusable(error.to_string()))?;
        let header = HeaderValue::try_from(format!("Bearer {}", token.trim()));
        let mut header = header.map_err(|_| unusable("it does not hold a token".into()))?;
        header.set_sensitive(true);
        Ok(Some(header))
    }
}
