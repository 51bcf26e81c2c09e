//! A scripted API server, for answers that a real one cannot be made to give.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::response::Response;
use http::Uri;
use serde_json::json;
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

use super::control_plane::write_kubeconfig;

pub struct Mock {
    pub kubeconfig: PathBuf,
    requests: Arc<Mutex<Vec<String>>>,
    _folder: TempDir,
    _server: AbortOnDropHandle<()>,
}

impl Mock {
    /// Each request gets the first unused answer whose text is in its URL. Other requests hang.
    pub async fn start(script: impl IntoIterator<Item = (&'static str, Response)>) -> Mock {
        let script = Arc::new(Mutex::new(VecDeque::from_iter(script)));
        let requests = Arc::new(Mutex::new(Vec::new()));
        let seen = requests.clone();
        let router = Router::new().fallback(async move |uri: Uri| {
            let url = uri.to_string();
            let next = {
                let mut script = script.lock().unwrap();
                let index = script.iter().position(|(part, _)| url.contains(part));
                index.and_then(|index| script.remove(index))
            };
            seen.lock().unwrap().push(url);
            match next {
                Some((_, answer)) => answer,
                None => std::future::pending().await,
            }
        });
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let folder = TempDir::new().unwrap();
        let cluster = json!({"server": format!("http://{}", listener.local_addr().unwrap())});
        let kubeconfig = write_kubeconfig(folder.path(), cluster, "admin");
        let server = tokio::spawn(async { axum::serve(listener, router).await.unwrap() });
        Mock { kubeconfig, requests, _folder: folder, _server: AbortOnDropHandle::new(server) }
    }

    /// The URLs asked for so far.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}
