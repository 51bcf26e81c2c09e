//! The Helm chart and the RBAC manifest, on a real API server. With no kubelet, the tests play its part.

use std::path::{Path, PathBuf};

use http::Method;
use kubetables::kinds::builtin;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::run_tool;
use super::tls::Identity;
use crate::support::binary::{Kubetables, TOKEN};
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::extensions::extended_plane;
use crate::support::feeder::Build;
use crate::support::process::{Process, free_port};

const CHART: &str = "deploy/chart";
const RBAC: &str = "rbac.authorization.k8s.io";

/// A namespace that enforces the restricted Pod Security level.
struct Site {
    plane: ControlPlane,
    namespace: String,
    folder: TempDir,
}

impl Site {
    async fn new() -> Site {
        let plane = extended_plane().await;
        let namespace = plane.namespace().await;
        let label = json!({}).labelled("pod-security.kubernetes.io/enforce", "restricted");
        plane.patch(&format!("/api/v1/namespaces/{namespace}"), label).await;
        Site { plane, namespace, folder: TempDir::new().unwrap() }
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }

    async fn apply(&self, manifest: &str) -> Vec<Value> {
        let file = self.write("manifest.yaml", manifest);
        let args = ["apply", "--server-side", "--validate=strict", "-o", "json", "-f", file.to_str().unwrap()];
        let mut list: Value = serde_json::from_str(&self.plane.kubectl(&args).await).unwrap();
        serde_json::from_value(list["items"].take()).unwrap()
    }

    /// Lints, renders and applies the chart, and returns its deployments by their commands' order: sync, then serve.
    async fn install(&self, values: Value) -> Vec<Value> {
        let values = format!("--values={}", self.write("values.json", &values.to_string()).display());
        run_tool("helm", &["lint", "--strict", CHART, &values]).await.unwrap();
        let manifest = run_tool("helm", &["template", "kubetables", CHART, &values, "-n", &self.namespace]).await;
        let mut deployments = self.apply(&manifest.unwrap()).await;
        deployments.retain(|object| object["kind"] == "Deployment");
        deployments.sort_by_key(|deployment| deployment["metadata"]["name"] == "kubetables-serve");
        // The level is enforced on pods alone, so a deployment that breaks it would be accepted.
        let pods = format!("/api/v1/namespaces/{}/pods?dryRun=All", self.namespace);
        for deployment in &deployments {
            let mut pod = deployment["spec"]["template"].clone().with(json!({"metadata": {"name": "trial"}}));
            self.plane.create(&pods, pod.clone()).await;
            assert_eq!(pod["spec"]["containers"][0]["securityContext"].take()["readOnlyRootFilesystem"], true);
            let refused = async || self.plane.request(Method::POST, &pods, Some(pod.clone())).await.err();
            assert!(eventually("the level is enforced", refused).await.to_string().contains("violates PodSecurity"));
        }
        deployments
    }

    async fn kubeconfig(&self, account: &str) -> PathBuf {
        let token = self.plane.kubectl(&["create", "token", account, "-n", &self.namespace]).await;
        let admin = std::fs::read_to_string(self.plane.kubeconfig("admin")).unwrap();
        self.write(account, &admin.replace("admin-token", token.trim()))
    }

    async fn can(&self, account: &str, namespace: &str, verb: &str, group: &str, resource: &str) -> bool {
        let request = json!({"namespace": namespace, "verb": verb, "group": group, "resource": resource});
        let user = format!("system:serviceaccount:{}:{account}", self.namespace);
        let review = json!({"spec": {"user": user, "resourceAttributes": request}});
        self.plane.create("/apis/authorization.k8s.io/v1/subjectaccessreviews", review).await["status"]["allowed"]
            == true
    }

    /// Every verb that the account has in this namespace, less those on reviews of itself.
    async fn verbs(&self, account: &str) -> Vec<String> {
        let review = json!({
            "apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectRulesReview", "spec": {"namespace": self.namespace},
        });
        let (file, kubeconfig) = (self.write("review.json", &review.to_string()), self.kubeconfig(account).await);
        let [file, kubeconfig] = [&file, &kubeconfig].map(|path| path.to_str().unwrap());
        let args = ["create", "--validate=false", "-o", "json", "-f", file, "--kubeconfig", kubeconfig];
        let answer: Value = serde_json::from_str(&self.plane.kubectl(&args).await).unwrap();
        let rules = elements(&answer["status"]["resourceRules"]);
        let rules = rules.filter(|rule| !text(&rule["resources"][0]).starts_with("selfsubject"));
        let verbs = rules.flat_map(|rule| elements(&rule["verbs"])).map(|verb| text(verb).to_owned());
        verbs.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// Runs the deployment's container with its root in the folder, and waits for its probes to pass.
    async fn run(&self, deployment: &Value, database: &str, identity: &Identity) -> Process {
        let pod = &deployment["spec"]["template"]["spec"];
        let (container, account) = (&pod["containers"][0], text(&pod["serviceAccountName"]));
        let kubeconfig = self.kubeconfig(account).await;
        for mount in elements(&container["volumeMounts"]) {
            let volume = elements(&pod["volumes"]).find(|volume| volume["name"] == mount["name"]).unwrap();
            let read = |path: &Path| std::fs::read_to_string(path).unwrap();
            let files = match (volume["secret"]["secretName"].as_str(), volume["configMap"]["name"].as_str()) {
                (Some("tls"), _) => {
                    json!({"tls.crt": read(identity.certificate.as_ref()), "tls.key": read(identity.key.as_ref())})
                }
                (Some(_), _) => json!({"config": read(&kubeconfig)}),
                (_, Some(name)) => {
                    self.plane.get(&format!("/api/v1/namespaces/{}/configmaps/{name}", self.namespace)).await["data"]
                        .take()
                }
                _ => json!({".keep": ""}),
            };
            for (name, contents) in files.as_object().unwrap() {
                self.write(&format!(".{}/{name}", text(&mount["mountPath"])), text(contents));
            }
        }
        let (root, address) = (self.folder.path().display(), format!("127.0.0.1:{}", free_port()));
        let listen = format!("0.0.0.0:{}", container["ports"][0]["containerPort"]);
        let mut process = Process::start(env!("CARGO_BIN_EXE_kubetables"), |command| {
            let args = elements(&container["args"]).map(text);
            command.args(args.map(|arg| arg.replace("=/", &format!("={root}/")).replace(&listen, &address)));
            command
                .env_clear()
                .envs((pod["automountServiceAccountToken"] == true).then_some(("KUBECONFIG", &kubeconfig)));
            for variable in elements(&container["env"]) {
                let value = match variable["valueFrom"]["secretKeyRef"]["name"].as_str() {
                    Some("kubetables-token") => TOKEN.into(),
                    Some(_) => database.into(),
                    None => format!("{root}{}", text(&variable["value"])),
                };
                command.env(text(&variable["name"]), value);
            }
        });
        for probe in ["startupProbe", "livenessProbe", "readinessProbe"].map(|name| &container[name]["httpGet"]) {
            let url = format!("{}://{address}{}", text(&probe["scheme"]), text(&probe["path"]));
            eventually("the probe passes", async || {
                process.assert_running();
                identity.ask("GET", &url).await.is_ok_and(|answer| answer.starts_with("HTTP/1.1 200"))
            })
            .await;
        }
        process
    }
}

fn elements(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Waits until this many streams have synced, and no others than these are refused.
async fn settles(kubetables: &Kubetables, synced: usize, forbidden: &[&str]) {
    let query = "SELECT resource, state FROM sync_status";
    eventually("the streams have settled", async || {
        let streams = kubetables.sql(query).await;
        let (live, others): (Vec<_>, Vec<_>) = streams.into_iter().partition(|stream| stream["state"] == "live");
        let refused = forbidden.iter().map(|resource| json!({"resource": resource, "state": "forbidden"}));
        live.len() == synced && others == refused.collect::<Vec<_>>()
    })
    .await;
}

#[tokio::test]
async fn by_default_one_pod_reads_all_but_secrets_and_writes_nothing() {
    let (site, identity) = (Site::new().await, Identity::new().await);
    let [deployment] = &site.install(json!({})).await[..] else { panic!("SQLite takes one deployment") };
    assert_eq!(
        (&deployment["spec"]["replicas"], text(&deployment["spec"]["strategy"]["type"])),
        (&json!(1), "Recreate")
    );
    eventually("the rights hold", async || site.can("kubetables", "", "list", "", "pods").await).await;
    let _pod = site.run(deployment, "", &identity).await;
    let store = site.folder.path().join("data/kubetables.db");
    let kubetables = Kubetables::new(&Database::sqlite().await).with_db(store.to_str().unwrap());
    settles(&kubetables, builtin::all().len() - 1, &["secrets"]).await;
    assert_eq!(site.verbs("kubetables").await, ["get", "list", "watch"]);
    assert!(!site.can("kubetables", &site.namespace, "get", "", "secrets").await);

    let refusal = run_tool("helm", &["template", CHART, "--set=rbac.readSecret=true"]).await.unwrap_err();
    assert!(refusal.contains("readSecret"), "{refusal}");
}

#[tokio::test]
async fn on_postgres_workers_and_servers_each_get_only_the_rights_asked_for() {
    let (site, identity, database) = (Site::new().await, Identity::new().await, Database::postgres().await);
    let namespace = &site.namespace;
    let column = json!({"kind": "pods", "name": "team", "type": "text", "label": "team"});
    let mut values = json!({
        "postgres": {"secretName": "postgres"},
        "tls": {"secretName": "tls"},
        "kubeconfig": {"secretName": "clusters"},
        "config": {"namespaces": [namespace], "kinds": ["namespaces", "pods", "secrets", "leases"], "columns": [column]},
        "rbac": {"readSecrets": true, "extraKinds": [{"apiGroups": ["coordination.k8s.io"], "resources": ["leases"]}]},
    });
    let [worker, server] = &site.install(values.clone()).await[..] else { panic!("Postgres takes two deployments") };
    assert_eq!(server["spec"]["template"]["spec"]["automountServiceAccountToken"], false);
    eventually("the rights hold", async || site.can("kubetables-sync", namespace, "list", "", "secrets").await).await;
    let _worker = site.run(worker, database.url(), &identity).await;
    let _server = site.run(server, database.url(), &identity).await;
    let kubetables = Kubetables::new(&database);
    settles(&kubetables, 4, &[]).await;
    assert!(!site.can("kubetables-sync", "default", "list", "", "pods").await);
    assert_eq!(site.verbs("kubetables-serve").await, [""; 0]);

    // No controller fills the role `edit` here.
    values["rbac"]["applicationWrites"] = json!({"namespaces": [namespace], "clusterRole": "cluster-admin"});
    values["config"]["applications"] = json!({"writes": true});
    let deployments = site.install(values).await;
    assert_eq!(deployments[1]["spec"]["template"]["spec"]["automountServiceAccountToken"], true);
    eventually("it may write", async || site.can("kubetables-serve", namespace, "create", RBAC, "roles").await).await;
    assert!(!site.can("kubetables-serve", "default", "create", "", "pods").await);
    assert_eq!(site.verbs("kubetables-sync").await, ["get", "list", "watch"]);
}

#[tokio::test]
async fn the_manifest_for_a_watched_cluster_covers_every_kind() {
    let (site, database) = (Site::new().await, Database::sqlite().await);
    let manifest = include_str!("../../../deploy/rbac.yaml");
    site.apply(&manifest.replace("namespace: kubetables", &format!("namespace: {}", site.namespace))).await;
    let (account, name) = ("kubetables-reader", "kubetables-secrets-reader");
    eventually("the rights hold", async || site.can(account, "", "list", "", "pods").await).await;
    assert!(!site.can(account, "", "list", "", "secrets").await);

    let subject = format!("--serviceaccount={}:{account}", site.namespace);
    site.plane.kubectl(&["create", "clusterrolebinding", name, "--clusterrole", name, &subject]).await;
    eventually("it may read Secrets", async || site.can(account, "", "list", "", "secrets").await).await;
    let kubetables = Kubetables::new(&database).with_kubeconfig(site.kubeconfig(account).await);
    let _worker = kubetables.listen(&["sync"]).await;
    settles(&kubetables, builtin::all().len(), &[]).await;
    assert_eq!(site.verbs(account).await, ["get", "list", "watch"]);
}
