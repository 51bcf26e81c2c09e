//! A real etcd and kube-apiserver on loopback. No kubelet or scheduler runs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use http::Method;
use kube::config::Kubeconfig;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::OnceCell;

use super::process::{Process, free_port, tool};
use super::proxy::Proxy;
use super::{eventually, unique_name};

/// The name of the one context in each kubeconfig, and so of the cluster.
pub const CONTEXT: &str = "test";

/// Alice and Bob have no rights until they are granted some.
const TOKENS: &str = "admin-token,admin,admin,system:masters
alice-token,alice,alice,team-a
bob-token,bob,bob
";

const ETCD_DATA: &str = "etcd";

pub struct ControlPlane {
    servers: Arc<Servers>,
    /// A client lives on the runtime that made it, so each test has its own.
    pub(super) admin: kube::Client,
}

struct Servers {
    api_server: Mutex<Process>,
    controllers: Mutex<Option<Process>>,
    etcd: Mutex<Process>,
    etcd_url: String,
    port: u16,
    folder: TempDir,
}

impl ControlPlane {
    /// A control plane for this test alone. It takes a few seconds to start.
    pub async fn start() -> ControlPlane {
        ControlPlane::on(Servers::start().await).await
    }

    /// The control plane of all tests that keep to a namespace of their own.
    pub async fn shared() -> ControlPlane {
        static SHARED: OnceCell<Arc<Servers>> = OnceCell::const_new();
        ControlPlane::on(SHARED.get_or_init(Servers::start).await.clone()).await
    }

    /// Like [`ControlPlane::shared`], for tests that add kinds which every worker would then sync.
    pub async fn second_shared() -> ControlPlane {
        static SHARED: OnceCell<Arc<Servers>> = OnceCell::const_new();
        ControlPlane::on(SHARED.get_or_init(Servers::start).await.clone()).await
    }

    async fn on(servers: Arc<Servers>) -> ControlPlane {
        let file = Kubeconfig::read_from(servers.kubeconfig("admin", servers.port)).unwrap();
        let config = kube::Config::try_from(file).unwrap();
        let plane = ControlPlane { admin: config.try_into().unwrap(), servers };
        plane.wait_until_ready().await;
        plane
    }

    async fn wait_until_ready(&self) {
        for path in ["/readyz", "/api/v1/namespaces/default", "/api/v1/namespaces/kube-system"] {
            eventually("the API server is ready", async || {
                self.servers.api_server.lock().unwrap().assert_running();
                self.request(Method::GET, path, None).await.is_ok()
            })
            .await;
        }
    }

    /// Kills the API server and starts it on the same data, which empties its watch history.
    pub async fn restart_api_server(&self) {
        let Servers { api_server, etcd_url, port, folder, .. } = self.own_servers();
        api_server.lock().unwrap().kill9();
        *api_server.lock().unwrap() = start_api_server(folder.path(), etcd_url, *port);
        self.wait_until_ready().await;
    }

    /// Makes etcd forget its history before a version.
    pub async fn compact(&self, version: u64) {
        let url = format!("{}/v3/kv/compaction", self.own_servers().etcd_url);
        let request = reqwest::Client::builder().no_proxy().build().unwrap().post(url);
        request.json(&json!({"revision": version, "physical": true})).send().await.unwrap().error_for_status().unwrap();
    }

    /// Copies etcd's data, with etcd paused.
    pub fn back_up(&self) -> PathBuf {
        let Servers { etcd, folder, .. } = self.own_servers();
        let (mut etcd, backup) = (etcd.lock().unwrap(), folder.path().join(unique_name()));
        etcd.signal("STOP");
        let copy = std::process::Command::new("cp").arg("-R").arg(folder.path().join(ETCD_DATA)).arg(&backup).status();
        assert!(copy.unwrap().success());
        etcd.signal("CONT");
        backup
    }

    /// Starts both servers again on a backup, which takes versions back to where they were.
    pub async fn restore(&self, backup: &Path) {
        let Servers { api_server, etcd, etcd_url, folder, .. } = self.own_servers();
        api_server.lock().unwrap().kill9();
        etcd.lock().unwrap().kill9();
        std::fs::remove_dir_all(folder.path().join(ETCD_DATA)).unwrap();
        std::fs::rename(backup, folder.path().join(ETCD_DATA)).unwrap();
        let restored = start_etcd(folder.path(), etcd_url).await;
        *etcd.lock().unwrap() = restored;
        self.restart_api_server().await;
    }

    /// Starts the controllers, except the one that would evict pods from nodes for having no kubelet.
    pub async fn start_controllers(&self) {
        let Servers { controllers, folder, .. } = self.own_servers();
        let process = Process::start(tool("kube-controller-manager"), |command| {
            command.current_dir(folder).arg("--kubeconfig").arg(self.kubeconfig("admin")).args([
                "--controllers=*,-node-lifecycle-controller",
                "--kube-api-qps=500",
                "--leader-elect=false",
                "--secure-port=0",
                "--service-account-private-key-file=apiserver.key",
            ]);
        });
        *controllers.lock().unwrap() = Some(process);
        eventually("the controllers run", async || {
            controllers.lock().unwrap().as_mut().unwrap().assert_running();
            let account = "/api/v1/namespaces/default/serviceaccounts/default";
            self.request(Method::GET, account, None).await.is_ok()
        })
        .await;
    }

    fn own_servers(&self) -> &Servers {
        assert_eq!(Arc::strong_count(&self.servers), 1, "this needs ControlPlane::start()");
        &self.servers
    }

    /// A kubeconfig for `admin`, `alice` or `bob`.
    pub fn kubeconfig(&self, user: &str) -> PathBuf {
        self.servers.kubeconfig(user, self.servers.port)
    }

    /// A new link to the API server that can be made to fail, and a kubeconfig that goes through it.
    pub async fn behind_proxy(&self, user: &str) -> (Proxy, PathBuf) {
        let proxy = Proxy::to(self.servers.port).await;
        let kubeconfig = self.servers.kubeconfig(user, proxy.port());
        (proxy, kubeconfig)
    }

    /// Runs kubectl as the admin, and returns what it printed.
    pub async fn kubectl(&self, args: &[&str]) -> String {
        let mut kubectl = Process::start(tool("kubectl"), |command| {
            command.env("HOME", self.servers.folder.path());
            command.env("KUBECONFIG", self.kubeconfig("admin")).args(args);
        });
        assert!(kubectl.wait().await.success(), "kubectl {args:?}: {}", kubectl.stderr());
        kubectl.stdout()
    }

    /// `kubectl apply`, which also writes the last-applied annotation.
    pub async fn apply(&self, manifest: Value) {
        let file = self.servers.folder.path().join(unique_name());
        std::fs::write(&file, manifest.to_string()).unwrap();
        self.kubectl(&["apply", "--validate=false", "-f", file.to_str().unwrap()]).await;
    }
}

impl Servers {
    async fn start() -> Arc<Servers> {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("tokens.csv"), TOKENS).unwrap();
        let (etcd_url, port) = (format!("http://127.0.0.1:{}", free_port()), free_port());
        let etcd = start_etcd(folder.path(), &etcd_url).await;
        let mut api_server = start_api_server(folder.path(), &etcd_url, port);
        eventually("the API server has made its certificate", async || {
            api_server.assert_running();
            folder.path().join("apiserver.key").exists()
        })
        .await;
        let (api_server, controllers) = (api_server.into(), Mutex::default());
        Arc::new(Servers { api_server, controllers, etcd: etcd.into(), etcd_url, port, folder })
    }

    fn kubeconfig(&self, user: &str, port: u16) -> PathBuf {
        let cluster = json!({
            "server": format!("https://127.0.0.1:{port}"),
            "certificate-authority": self.folder.path().join("apiserver.crt"),
        });
        write_kubeconfig(self.folder.path(), cluster, user)
    }
}

async fn start_etcd(folder: &Path, url: &str) -> Process {
    let mut etcd = Process::start(tool("etcd"), |command| {
        command.current_dir(folder).args(["--data-dir", ETCD_DATA, "--unsafe-no-fsync", "--log-level=error"]);
        // A lone member waits out one election timeout before it serves.
        command.args(["--heartbeat-interval=10", "--election-timeout=100"]);
        command.args(["--listen-client-urls", url, "--advertise-client-urls", url]);
        command.arg(format!("--listen-peer-urls=http://127.0.0.1:{}", free_port()));
    });
    eventually("etcd listens", async || {
        etcd.assert_running();
        tokio::net::TcpStream::connect(url.trim_start_matches("http://")).await.is_ok()
    })
    .await;
    etcd
}

/// The server makes its own certificate, whose key also signs service account tokens.
fn start_api_server(folder: &Path, etcd_url: &str, port: u16) -> Process {
    Process::start(tool("kube-apiserver"), |command| {
        command.current_dir(folder).args(["--etcd-servers", etcd_url]);
        command.arg(format!("--secure-port={port}")).args([
            "--advertise-address=127.0.0.1",
            "--authorization-mode=RBAC",
            "--bind-address=127.0.0.1",
            "--cert-dir=.",
            // These would refuse pods and taint nodes, waiting for a controller.
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
            // An aggregated API is then reached by its endpoints, never by a DNS name or a cluster IP.
            "--enable-aggregator-routing",
            "--endpoint-reconciler-type=none",
            "--service-account-issuer=https://127.0.0.1",
            "--service-account-key-file=apiserver.key",
            "--service-account-signing-key-file=apiserver.key",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--token-auth-file=tokens.csv",
        ]);
    })
}

pub fn write_kubeconfig(folder: &Path, cluster: Value, user: &str) -> PathBuf {
    let kubeconfig = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": CONTEXT,
        "contexts": [{"name": CONTEXT, "context": {"cluster": CONTEXT, "user": user}}],
        "clusters": [{"name": CONTEXT, "cluster": cluster}],
        "users": [{"name": user, "user": {"token": format!("{user}-token")}}],
    });
    let path = folder.join(unique_name());
    std::fs::write(&path, kubeconfig.to_string()).unwrap();
    path
}
