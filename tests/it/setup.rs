//! Namespace set-up, on a real API server.

mod scene;
mod webhook;

use serde_json::{Value, json};

use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::tables::Tables;
use scene::{RBAC, Scene};

on_both_databases!(
    roles_give_what_they_should_and_drift_is_repaired,
    foreign_objects_are_left_alone,
    copies_follow_their_sources,
    nothing_is_written_unless_asked,
);

async fn bind(scene: &Scene, namespace: &str, role: &str, user: &str) {
    let subjects = json!([{"kind": "User", "name": user}]);
    let binding = json!({"metadata": {"name": user}, "roleRef": {"kind": "Role", "name": role}, "subjects": subjects});
    scene.plane.create(&format!("{RBAC}/namespaces/{namespace}/rolebindings"), binding).await;
}

async fn roles_give_what_they_should_and_drift_is_repaired(database: Database) {
    let scene = Scene::new(&database).await;
    let (plane, workspace) = (&scene.plane, &scene.name);
    let members = |role: &str| format!("system:{workspace}:workspace-{role}");
    for (role, user) in [("admin", "ada"), ("viewer", "vic")] {
        let (role_ref, subjects) =
            (json!({"kind": "ClusterRole", "name": "none"}), json!([{"kind": "User", "name": user}]));
        let binding = json!({"metadata": {"name": members(role)}, "roleRef": role_ref, "subjects": subjects});
        plane.create(&format!("{RBAC}/clusterrolebindings"), binding).await;
    }
    let metadata = json!({"labels": {"kubesphere.io/workspace": workspace}, "annotations": {"creator": "cam"}});
    let (shop, unselected) = (scene.namespace("shop", metadata).await, plane.namespace().await);
    scene.configure("");
    scene.kubetables.ok(Scene::ONCE).await;
    assert!(scene.is_set_up(&shop).await && !scene.is_set_up(&unselected).await);
    bind(&scene, &shop, "operator", "opal").await;
    for (user, request, expected) in [
        ("ada", "create rolebindings", true),
        ("vic", "list ingresses", true),
        ("vic", "get secrets", false),
        ("vic", "get pods --subresource=exec", false),
        ("vic", "delete pods", false),
        ("opal", "create horizontalpodautoscalers", true),
        ("opal", "create secrets", true),
        ("opal", "update resourcequotas", false),
        ("opal", "impersonate serviceaccounts", false),
        ("opal", "create serviceaccounts --subresource=token", false),
        ("opal", "create rolebindings", false),
        ("cam", "get pods", false),
    ] {
        // Each user's first case is allowed, so the API server has seen their rights before any is denied.
        let description = format!("{user}: {request} is {expected}");
        eventually(&description, async || scene.can(user, &shop, request).await == expected).await;
    }
    let tables = Tables::of(&database).await;
    let summary = "SELECT actor, verb, outcome, count(*) FROM actions GROUP BY 1, 2, 3 ORDER BY 2";
    let first = [format!("{workspace} annotate succeeded 1"), format!("{workspace} create succeeded 5")];
    scene.kubetables.ok(Scene::ONCE).await;
    scene.kubetables.ok(&["rebuild"]).await;
    assert_eq!(tables.lines(summary).await, first, "a second pass writes nothing, and a rebuild keeps the record");

    scene.configure("trust_creator = true\nselector = '!frozen'");
    let _worker = scene.start();
    eventually("the creator is an admin", async || scene.can("cam", &shop, "create roles").await).await;
    let at = |rest: &str| format!("{RBAC}/namespaces/{shop}/{rest}");
    let rules = plane.get(&at("roles/viewer")).await["rules"].clone();
    plane.patch(&at("roles/viewer"), json!({"rules": [{"apiGroups": [""], "resources": ["*"], "verbs": ["*"]}]})).await;
    scene.wait_for(&at("roles/viewer"), "/rules", rules).await;
    plane.delete(&at("roles/operator")).await;
    scene.wait_for(&at("roles/operator"), "/metadata/name", json!("operator")).await;
    let subjects = json!({"subjects": [{"kind": "Group", "name": "auditors"}]});
    plane.patch(&format!("{RBAC}/clusterrolebindings/{}", members("viewer")), subjects).await;
    scene.wait_for(&at("rolebindings/viewer"), "/subjects/0/name", json!("auditors")).await;

    let namespace = format!("/api/v1/namespaces/{shop}");
    plane.patch(&namespace, json!({"metadata": {"annotations": {"creator": null}}})).await;
    scene.wait_for(&at("rolebindings/cam-admin"), "", Value::Null).await;
    plane.patch(&namespace, json!({"metadata": {"labels": {"frozen": "yes"}}})).await;
    tables.wait_for("SELECT subject FROM reactor_tasks", &[]).await;
    assert_eq!(plane.get(&at("roles")).await["items"], json!([]));
    assert_eq!(
        plane.get(&at("rolebindings")).await["items"].as_array().unwrap().len(),
        1,
        "only the foreign one stays"
    );
}

async fn foreign_objects_are_left_alone(database: Database) {
    let scene = Scene::new(&database).await;
    let (taken, free) = (scene.namespace("taken", json!({})).await, scene.namespace("free", json!({})).await);
    let at = |rest: &str| format!("{RBAC}/namespaces/{taken}/{rest}");
    let foreign = scene.plane.create(&at("roles"), json!({"metadata": {"name": "viewer"}})).await;
    scene.configure("");
    assert!(scene.kubetables.fails(Scene::ONCE).await.contains("was not made by kubetables"));
    assert_eq!(scene.plane.get(&at("roles/viewer")).await, foreign);
    assert_eq!(scene.find(&at("rolebindings/viewer")).await, Value::Null, "nobody is bound to a foreign role");
    assert!(scene.is_set_up(&free).await && !scene.is_set_up(&taken).await);
    assert!(scene.kubetables.ok(&["status"]).await.contains(&format!("roles/{taken}/viewer was not made by")));
    let (tables, states) = (Tables::of(&database).await, "SELECT state FROM reactor_tasks ORDER BY subject");
    assert_eq!(tables.lines(states).await, ["done", "failed"]);

    let _worker = scene.start();
    scene.plane.delete(&at("roles/viewer")).await;
    tables.wait_for(states, &["done", "done"]).await;
    assert!(scene.is_set_up(&taken).await);
}

async fn copies_follow_their_sources(database: Database) {
    let scene = Scene::new(&database).await;
    let (plane, home, ceph) = (&scene.plane, scene.plane.namespace().await, &scene.name);
    let (first, second) = ("Zmlyc3QtdmFsdWUh", "c2Vjb25kLXZhbHVl");
    let secrets = format!("/api/v1/namespaces/{home}/secrets");
    for name in ["pull", ceph] {
        plane.create(&secrets, json!({"metadata": {"name": name}, "data": {"a": first, "b": first}})).await;
    }
    scene.configure(&format!("roles = false\nrbd_secrets = true\nsecrets = ['{home}/pull']"));
    let worker = scene.start();
    let shop = scene.namespace("shop", json!({})).await;
    let copy = |name: &str| format!("/api/v1/namespaces/{shop}/secrets/{name}");
    scene.wait_for(&copy("pull"), "/data", json!({"a": first, "b": first})).await;
    plane.patch(&format!("{secrets}/pull"), json!({"data": {"a": second, "b": null}})).await;
    scene.wait_for(&copy("pull"), "/data", json!({"a": second})).await;
    plane.patch(&copy("pull"), json!({"immutable": true, "data": {"a": first}})).await;
    scene.wait_for(&copy("pull"), "/data", json!({"a": second})).await;

    let classes = "/apis/storage.k8s.io/v1/storageclasses";
    let parameters = json!({"userSecretName": ceph, "userSecretNamespace": home, "adminSecretName": "admin"});
    let class = json!({"metadata": {"name": ceph}, "provisioner": "kubernetes.io/rbd", "parameters": parameters});
    plane.create(classes, class).await;
    scene.wait_for(&copy(ceph), "/data/a", json!(first)).await;
    plane.delete(&format!("{classes}/{ceph}")).await;
    scene.wait_for(&copy(ceph), "", Value::Null).await;
    plane.delete(&format!("{secrets}/pull")).await;
    scene.wait_for(&copy("pull"), "", Value::Null).await;

    let tables = Tables::of(&database).await;
    let missing = format!("the Secret {home}/pull is not copied, since it does not exist");
    tables.wait_for("SELECT error FROM reactor_tasks", &[&missing]).await;
    assert_eq!(plane.get(&format!("{RBAC}/namespaces/{shop}/roles")).await["items"], json!([]));
    let kept = format!("{:?} {}", tables.dump().await, worker.stderr());
    assert!([first, second, "first-value", "second-value"].iter().all(|value| !kept.contains(value)));
}

async fn nothing_is_written_unless_asked(database: Database) {
    let (scene, receiver) = (Scene::new(&database).await, webhook::Receiver::start().await);
    let (kubetables, shop) = (&scene.kubetables, scene.namespace("shop", json!({})).await);
    let (path, roles) = (format!("/api/v1/namespaces/{shop}"), format!("{RBAC}/namespaces/{shop}/roles"));
    let before = scene.plane.get(&path).await;
    kubetables.ok(Scene::ONCE).await;
    scene.configure(&receiver.settings(&scene));
    kubetables.ok(&["rebuild"]).await;
    let file = scene.write("namespace.json", &before.to_string());
    kubetables.ok(&["import", file.to_str().unwrap(), "--cluster", "saved"]).await;
    let tables = Tables::of(&database).await;
    assert_eq!(tables.lines("SELECT count(*) FROM actions").await, ["0"]);

    scene.configure(&format!("dry_run = true\n{}", receiver.settings(&scene)));
    kubetables.ok(Scene::ONCE).await;
    let tried = "SELECT verb, count(*) FROM actions WHERE dry_run AND outcome = 'succeeded' GROUP BY 1 ORDER BY 1";
    assert_eq!(tables.lines(tried).await, ["annotate 1", "create 5", "send 1"]);
    assert_eq!(scene.plane.get(&path).await, before);
    assert_eq!(scene.plane.get(&roles).await["items"], json!([]));
    assert_eq!(receiver.attempts(), 0);

    scene.configure(&receiver.settings(&scene));
    kubetables.ok(Scene::ONCE).await;
    assert_eq!(receiver.accepted(), [format!("namespace.created {shop}")], "the dry run used up no event");
}

#[tokio::test]
async fn bad_settings_are_refused_before_anything_starts() {
    let (database, folder) = (Database::sqlite().await, tempfile::TempDir::new().unwrap());
    let config = folder.path().join("config.toml");
    for (settings, cause) in [
        ("dryrun = true", "unknown field `dryrun`"),
        ("secrets = ['pull']", "write NAMESPACE/NAME"),
        ("secrets = ['a/pull', 'b/pull']", "two of the secrets"),
        ("selector = 'a~b'", "is not a key"),
        ("webhook = {url = '127.0.0.1', secret_file = 'a'}", "https://HOST/PATH"),
        ("webhook = {url = 'http://127.0.0.1', secret_file = 'a', timeout = '2h'}", "60s at most"),
        ("webhook = {url = 'http://127.0.0.1', secret_file = '/dev/null'}", "fewer than 16 bytes"),
    ] {
        std::fs::write(&config, format!("[namespace_setup]\n{settings}")).unwrap();
        let kubetables = crate::support::binary::Kubetables::new(&database);
        let error = kubetables.fails(&["sync", "--once", "--config", config.to_str().unwrap()]).await;
        assert!(error.contains(cause), "{settings}: {error}");
    }
}
