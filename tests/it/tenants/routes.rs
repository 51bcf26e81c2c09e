//! Every route, as several tenants, against `kubectl auth can-i`.

use std::collections::BTreeSet;

use futures::future::join_all;
use kubetables::model::time;
use reqwest::Method;
use serde_json::{Value, json};

use super::{Caller, read_until, until_cut_off};
use crate::support::binary::{Kubetables, Server, TOKEN};
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::Build;
use crate::support::process::{Process, tool};

const OPEN: [&str; 4] = ["/healthz", "/readyz", "/v1/session", "/v1/logout"];
const ADMIN_ONLY: [&str; 3] = ["/v1/sql", "/v1/schema", "/metrics"];
/// A new route fails the test until it is in one of these three lists. `*` is any text.
const FOR_TENANTS: [&str; 19] = [
    "/openapi.json",
    "/v1/kinds",
    "/v1/resources/*",
    "/v1/changes",
    "/v1/watch",
    "/v1/history/{kind}/{name}",
    "/v1/deleted/{kind}",
    "/v1/diff",
    "/v1/usage",
    "/v1/usage/series",
    "/v1/reports*",
    "/v1/status",
    "/v1/login",
    "/v1/clusters",
    "/v1/caller",
    "/v1/applications",
    "/v1/applications/{name}",
    "/kapis*/resources.kubesphere.io/*",
    "/kapis/openpitrix.io/v1*/applications*",
];

const RBAC: &str = "/apis/rbac.authorization.k8s.io/v1";
const NAMESPACES: [&str; 2] = ["shop", "vault"];
/// Each kind's name, and the API path before its namespace.
const KINDS: [(&str, &str); 5] = [
    ("pods", "/api/v1"),
    ("secrets", "/api/v1"),
    ("resourcequotas", "/api/v1"),
    ("deployments.apps", "/apis/apps/v1"),
    ("widgets.example.com", "/apis/example.com/v1"),
];

/// A kind and a namespace.
type Cell = (&'static str, &'static str);

fn cells() -> impl Iterator<Item = Cell> {
    KINDS.into_iter().flat_map(|(kind, _)| NAMESPACES.map(|namespace| (kind, namespace))).chain([("nodes", "")])
}

/// The name of the cell's object, which is also in its label, its image and its release.
fn marker((kind, namespace): Cell) -> String {
    format!("mark-{}-{}-x", &kind[..3], namespace.len())
}

fn collection((kind, namespace): Cell) -> String {
    let Some((_, api)) = KINDS.iter().find(|own| own.0 == kind) else { return format!("/api/v1/{kind}") };
    format!("{api}/namespaces/{namespace}/{}", kind.split('.').next().unwrap())
}

fn planted(cell: Cell, name: &str) -> Value {
    let (mark, labels) = (marker(cell), json!({"mark": marker(cell)}));
    let pod = json!({"containers": [{"name": "app", "image": mark}]});
    let own = match cell.0 {
        "pods" => json!({"spec": pod}),
        "resourcequotas" => json!({"spec": {"hard": {"count/widgets.example.org": "9"}}}),
        "deployments.apps" => json!({
            "metadata": {"annotations": {"meta.helm.sh/release-name": mark, "meta.helm.sh/release-namespace": cell.1}},
            "spec": {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}},
        }),
        "widgets.example.com" => json!({"apiVersion": "example.com/v1", "kind": "Widget"}),
        _ => json!({}),
    };
    own.with(json!({"metadata": {"name": name, "labels": labels}}))
}

struct Tenant {
    name: &'static str,
    token: String,
    /// Where kubectl says that it may list.
    allowed: BTreeSet<Cell>,
}

async fn can_list(plane: &ControlPlane, token: &str, (kind, namespace): Cell) -> bool {
    let (kubeconfig, home) = (plane.kubeconfig("bob"), tempfile::TempDir::new().unwrap());
    let place = if namespace.is_empty() { "--all-namespaces".into() } else { format!("--namespace={namespace}") };
    let mut kubectl = Process::start(tool("kubectl"), |command| {
        command.env("HOME", home.path()).env("KUBECONFIG", kubeconfig);
        command.args(["auth", "can-i", "list", kind, &place, "--token", token]);
    });
    kubectl.wait().await;
    assert!(["yes\n", "no\n"].contains(&&*kubectl.stdout()), "{}", kubectl.stderr());
    kubectl.stdout() == "yes\n"
}

async fn tenants(plane: &ControlPlane) -> Vec<Tenant> {
    let rule = |resource: &str, verb: &str| json!({"apiGroups": ["*"], "resources": [resource], "verbs": [verb]});
    let by_name = rule("secrets", "*").with(json!({"resourceNames": [marker(("secrets", "vault"))]}));
    let other_group = rule("deployments", "list").with(json!({"apiGroups": [""]}));
    // Each one's name, where it is bound, its rules, and in how many cells those let it list.
    let grants = [
        ("owner", "/namespaces/shop", json!([rule("*", "*")]), 5),
        ("one-kind", "/namespaces/shop", json!([rule("pods", "list"), rule("secrets", "get"), other_group]), 1),
        ("everywhere", "", json!([rule("deployments", "list"), rule("nodes", "list")]), 3),
        ("grouped", "/namespaces/vault", json!([rule("resourcequotas", "list"), rule("widgets", "list")]), 2),
        ("by-name", "/namespaces/vault", json!([by_name, rule("pods/log", "list")]), 0),
        ("nobody", "/namespaces/shop", json!([]), 0),
    ];
    let mut tenants = Vec::new();
    for (name, place, rules, count) in grants {
        let (named, accounts) = (json!({"metadata": {"name": name}}), "/api/v1/namespaces/default/serviceaccounts");
        plane.create(accounts, named.clone()).await;
        let issued = plane.create(&format!("{accounts}/{name}/token"), json!({"spec": {}})).await;
        let (subject, token) = match name {
            "grouped" => (json!({"kind": "Group", "name": "team-a"}), "alice-token".to_owned()),
            _ => (
                json!({"kind": "ServiceAccount", "name": name, "namespace": "default"}),
                issued["status"]["token"].as_str().unwrap().to_owned(),
            ),
        };
        plane.create(&format!("{RBAC}/clusterroles"), named.clone().with(json!({"rules": rules}))).await;
        let binding = named.with(json!({"roleRef": {"kind": "ClusterRole", "name": name}, "subjects": [subject]}));
        let plural = if place.is_empty() { "clusterrolebindings" } else { "rolebindings" };
        plane.create(&format!("{RBAC}{place}/{plural}"), binding).await;
        let allowed = eventually("the grant holds", async || {
            let verdicts = join_all(cells().map(|cell| can_list(plane, &token, cell))).await;
            let allowed: BTreeSet<Cell> = cells().zip(verdicts).filter(|own| own.1).map(|own| own.0).collect();
            (allowed.len() == count).then_some(allowed)
        });
        tenants.push(Tenant { name, allowed: allowed.await, token });
    }
    tenants
}

/// The ways to call a route: for each kind and namespace that it can name, and with each way to ask for more.
fn calls(template: &str, operation: &Value, [from, at]: [&str; 2]) -> BTreeSet<String> {
    let takes = |name: &str| {
        operation["parameters"].as_array().unwrap().iter().any(|own| own["in"] == "query" && own["name"] == name)
    };
    let (mut calls, is_native) = (BTreeSet::new(), template.starts_with("/v1/"));
    for cell in cells().filter(|(kind, _)| is_native || ["pods", "deployments.apps"].contains(kind)) {
        let name = marker(if template.contains("applications") { ("deployments.apps", cell.1) } else { cell });
        let place = if cell.1.is_empty() { "shop" } else { cell.1 };
        let samples = [("kind", cell.0), ("resources", cell.0), ("name", &name), ("namespace", place)];
        let samples = samples.into_iter().chain([("cluster", "test"), ("workspace", "any")]);
        let path = samples.fold(template.to_owned(), |path, (key, text)| path.replace(&format!("{{{key}}}"), text));
        let path = if template == "/v1/diff" { format!("{path}?from={from}&noise=true") } else { path + "?" };
        let queries = [("namespace", place), ("at", at), ("view", "object"), ("facets", "name"), ("format", "csv")];
        calls.extend(queries.iter().filter(|(key, _)| takes(key)).map(|(key, text)| format!("{path}&{key}={text}")));
        calls.insert(path);
    }
    calls
}

impl Tenant {
    fn assert_no_leak(&self, path: &str, status: u16, body: &str) {
        let forbidden = cells().filter(|cell| !self.allowed.contains(cell)).map(marker);
        for mark in forbidden.chain(["ungranted".into()]) {
            let is_echo = path.contains(&mark) && status != 200;
            assert!(is_echo || !body.contains(&mark), "{} sees {mark} in {path}: {body}", self.name);
        }
        for (word, is_known) in [
            ("vault", self.allowed.iter().any(|cell| cell.1 == "vault")),
            ("widgets.example.com", self.allowed.iter().any(|cell| cell.0 == "widgets.example.com")),
        ] {
            assert!(is_known || path.contains(word) || !body.contains(word), "{} sees {word} in {path}", self.name);
        }
    }

    async fn walk(&self, caller: Caller<'_>, document: &Value, times: [&str; 2]) {
        for (template, methods) in document["paths"].as_object().unwrap() {
            let is_for_tenants = FOR_TENANTS.iter().any(|own| wildmatch::WildMatch::new(own).matches(template));
            for (method, operation) in methods.as_object().unwrap() {
                let listed = [OPEN.contains(&&**template), ADMIN_ONLY.contains(&&**template), is_for_tenants];
                let (is_open, is_admins) = (operation["security"].is_array(), operation["x-admin-only"] == true);
                assert_eq!(listed, [is_open, is_admins, !is_open && !is_admins], "classify {template}");
                // The list of each kind is the same handler as that of `{kind}`.
                if template.starts_with("/v1/resources/") && !template.contains('{') || template == "/v1/watch" {
                    continue;
                }
                for path in calls(template, operation, times) {
                    let answer = caller.request(method.to_uppercase().parse().unwrap(), &path).send().await.unwrap();
                    let (status, body) = (answer.status().as_u16(), answer.text().await.unwrap());
                    let is_write = method != "get" && template.contains("applications");
                    let expected: &[u16] = if is_admins || is_write { &[403] } else { &[200, 400, 403, 404] };
                    assert!(expected.contains(&status), "{} got {status} from {path}: {body}", self.name);
                    self.assert_no_leak(&path, status, &body);
                }
            }
        }
    }

    /// It gets all that it may list, and a refusal for naming the rest.
    async fn compare(&self, caller: Caller<'_>, [from, at]: [&str; 2]) {
        let log = caller.get("/v1/changes?limit=1000").await.1;
        for cell @ (kind, namespace) in cells() {
            let (is_allowed, mark) = (self.allowed.contains(&cell), marker(cell));
            assert_eq!(log.contains(&mark), is_allowed, "{} {cell:?}", self.name);
            let count = self.allowed.iter().filter(|own| own.0 == kind).count();
            if count == 0 && kind.starts_with("widgets") {
                assert_eq!(caller.status(&format!("/v1/resources/{kind}")).await, 404);
                continue;
            }
            let page = caller.json(&format!("/v1/resources/{kind}?facets=name")).await;
            assert_eq!((&page["total"], page["facets"]["name"][&mark] == 1), (&count.into(), is_allowed));
            assert_eq!(page["freshness"]["behind"][0]["state"] == "forbidden", count == 0, "{page}");
            if namespace.is_empty() {
                continue;
            }
            for path in [
                format!("/v1/resources/{kind}?namespace={namespace}"),
                format!("/v1/resources/{kind}?namespace={namespace}&at={at}&view=object"),
                format!("/v1/resources/{kind}/{mark}?namespace={namespace}"),
                format!("/v1/history/{kind}/{mark}?namespace={namespace}"),
                format!("/v1/deleted/{kind}?namespace={namespace}"),
                format!("/v1/changes?kind={kind}&namespace={namespace}"),
                format!("/v1/diff?kind={kind}&namespace={namespace}&from={from}"),
                format!("/kapis/resources.kubesphere.io/v1alpha3/namespaces/{namespace}/{kind}"),
            ] {
                let (status, body) = caller.get(&path).await;
                let expected = if is_allowed { (200, true) } else { (403, false) };
                assert_eq!((status, body.contains(&mark)), expected, "{} at {path}: {body}", self.name);
            }
            let usage = caller.json("/v1/usage").await;
            let own = usage["items"].as_array().unwrap().iter().find(|own| own["namespace"] == namespace);
            if ["pods", "deployments.apps"].contains(&kind) {
                let figure = own.and_then(|own| own[kind.trim_end_matches(".apps")].as_i64());
                assert_eq!(figure, is_allowed.then_some(1), "{} {cell:?}: {usage}", self.name);
            }
        }
    }
}

async fn synced(server: &Server, kind: &str, condition: &str, total: usize) {
    let path = format!("/v1/resources/{kind}?where={condition}");
    eventually(&path, async || server.get(&path).await.json::<Value>().await.unwrap()["total"] == total).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_route_shows_what_kubectl_lets_a_tenant_list() {
    let plane = ControlPlane::start().await;
    plane.define_kind("example.com", "Widget", "widgets").await;
    for name in NAMESPACES.into_iter().chain(["ungranted"]) {
        plane.create("/api/v1/namespaces", json!({"metadata": {"name": name}})).await;
    }
    for cell in cells() {
        for name in [marker(cell), marker(cell) + "-gone"] {
            plane.create(&collection(cell), planted(cell, &name)).await;
        }
    }
    let tenants = tenants(&plane).await;
    let kinds = KINDS.map(|(kind, _)| kind).join(",") + ",nodes,namespaces,rolebindings";
    let (databases, mut servers) = ([Database::sqlite().await, Database::postgres().await], Vec::new());
    for database in &databases {
        let kubetables = Kubetables::new(database).with_kubeconfig(plane.kubeconfig("admin"));
        let server = kubetables.listen(&["run", "--auth", "kubernetes", "--kinds", &kinds]).await;
        synced(&server, "widgets.example.com", "name~mark", 4).await;
        eventually("all is live", async || server.json("/v1/status").await["current"] == true).await;
        servers.push(server);
    }
    let from = time::format_millis(time::now());
    let mut watches = Vec::new();
    for (server, tenant) in servers.iter().flat_map(|server| tenants.iter().map(move |tenant| (server, tenant))) {
        for path in ["/v1/watch?view=object", "/v1/watch?kind=pods"] {
            watches.push((tenant, path, Caller::new(server, &tenant.token).open(path).await));
        }
    }
    // The forbidden changes come first, so a watch that has had the last one has passed them.
    for cell in cells().collect::<Vec<_>>().into_iter().rev() {
        plane.delete(&format!("{}/{}-gone", collection(cell), marker(cell))).await;
        for server in &servers {
            synced(server, cell.0, &format!("name={}-gone", marker(cell)), 0).await;
        }
    }
    let times = [&*from, &time::format_millis(time::now())];
    for (tenant, path, mut watch) in watches {
        let last = cells().find(|cell| tenant.allowed.contains(cell) && (cell.0 == "pods" || !path.contains("pods")));
        let text = read_until(&mut watch, &last.map_or("event: bookmark".into(), marker)).await;
        tenant.assert_no_leak(path, 200, &text);
    }
    for server in &servers {
        let document = server.json("/openapi.json").await;
        for tenant in &tenants {
            tenant.compare(Caller::new(server, &tenant.token), times).await;
            tenant.walk(Caller::new(server, &tenant.token), &document, times).await;
        }
        assert_eq!(Caller::new(server, TOKEN).json("/v1/resources/pods").await["total"], 2);
        assert_eq!(Caller::new(server, "wrong").status("/v1/resources/pods").await, 401);
        assert_eq!(Caller::new(server, "admin-token").json("/v1/resources/pods").await["total"], 2);
        assert_eq!(Caller::new(server, "admin-token").status("/v1/schema").await, 403);
        let login = Caller::new(server, &tenants[0].token).request(Method::POST, "/v1/login").send().await.unwrap();
        let cookie = login.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
        let who = server.anonymous(Method::GET, "/v1/caller").header("cookie", cookie).send().await.unwrap();
        assert_eq!(who.json::<Value>().await.unwrap()["name"], "system:serviceaccount:default:owner");
    }

    // One tenant loses its right, and another its token.
    let callers = || servers.iter().flat_map(|server| [0, 1].map(|at| Caller::new(server, &tenants[at].token)));
    let watches = join_all(callers().map(|caller| caller.open("/v1/watch?kind=pods"))).await;
    plane.delete(&format!("{RBAC}/namespaces/shop/rolebindings/owner")).await;
    plane.delete("/api/v1/namespaces/default/serviceaccounts/one-kind").await;
    join_all(watches.into_iter().map(until_cut_off)).await;
    let statuses = join_all(callers().map(|caller| caller.status("/v1/resources/pods?namespace=shop"))).await;
    assert_eq!(statuses, [403, 401, 403, 401]);
}
