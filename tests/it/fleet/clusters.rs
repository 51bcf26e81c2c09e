//! One worker's clusters: their list, their credentials and their identity.

use serde_json::json;

use super::{MAPS, STATES, Scene, entry, entry_of};
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::mock::Mock;
use crate::support::tables::Tables;

const USER: &str = "/users/0/user";

on_both_databases!(clusters_come_and_go_beside_broken_ones, another_cluster_at_the_same_address_is_refused);

async fn clusters_come_and_go_beside_broken_ones(database: Database) {
    let (scene, silent) = (Scene::new().await, Mock::start([]).await);
    let admin = scene.east.plane.kubeconfig("admin");
    let hang = ["-c", r#"while [ -d "$0" ]; do sleep 1; done"#, scene.folder.path().to_str().unwrap()];
    let broken = [
        entry("a-dead", scene.edited("dead", &admin, "/clusters/0/cluster/server", json!("https://127.0.0.1:0"))),
        entry("a-lost", "absent"),
        entry("a-silent", &silent.kubeconfig),
        entry("a-stuck", scene.edited("stuck", &admin, USER, json!({"exec": {"command": "sh", "args": hang}}))),
        "[[clusters]]\nname = 'a-pod'\nin_cluster = true\n".into(),
    ];
    let (broken, east) = (broken.concat(), entry_of("east", &scene.east) + "labels = {env = 'prod'}\n");
    scene.configure(&[&broken, &east]);
    scene.east.add_map("a").await;
    scene.west.add_map("b").await;
    let kubetables = scene.kubetables(&database);
    let mut worker = kubetables.spawn(&["sync"]);
    let tables = Tables::of(&database).await;
    tables.wait_for(MAPS, &["east a"]).await;
    let failed = "SELECT DISTINCT cluster FROM sync_status WHERE state = 'failed' AND cluster < 'a-s' ORDER BY 1";
    tables.wait_for(failed, &["a-dead", "a-lost", "a-pod"]).await;
    let lost = tables.lines("SELECT error FROM sync_status WHERE cluster = 'a-lost'").await;
    assert!(lost[0].contains(scene.path("absent").to_str().unwrap()), "{lost:?}");

    scene.write("west", &std::fs::read_to_string(scene.west.plane.kubeconfig("admin")).unwrap());
    let west = entry("west", "west");
    scene.configure(&[&broken, &east.replace("prod", "test"), &west]);
    tables.wait_for(MAPS, &["east a", "west b"]).await;
    tables.wait_for("SELECT labels ->> 'env' FROM clusters WHERE name = 'east'", &["test"]).await;

    scene.write("west", "clusters: [");
    eventually("the broken kubeconfig is noticed", async || worker.stderr().contains("it stays as it is")).await;
    scene.configure(&[&east, &east]);
    eventually("the broken edit is noticed", async || worker.stderr().contains("two clusters are named")).await;
    scene.west.add_map("c").await;
    tables.wait_for(MAPS, &["east a", "west b", "west c"]).await;

    scene.configure(&[&west]);
    let followed = "SELECT DISTINCT cluster FROM sync_status WHERE state <> 'stopped'";
    tables.wait_for(followed, &["west"]).await;
    tables.wait_for("SELECT name FROM clusters WHERE worker IS NOT NULL", &["west"]).await;
    assert_eq!(tables.lines(MAPS).await, ["east a", "west b", "west c"]);

    scene.east.delete_map("a").await;
    scene.configure(&[&east, &west]);
    tables.wait_for(MAPS, &["west b", "west c"]).await;

    scene.configure(&[&east]);
    tables.wait_for("SELECT name FROM clusters WHERE worker IS NOT NULL", &["east"]).await;
    kubetables.ok(&["cluster", "rename", "west", "north"]).await;
    kubetables.ok(&["cluster", "remove", "a-dead", "--yes"]).await;
    scene.configure(&[&east, &entry_of("north", &scene.west)]);
    scene.west.add_map("d").await;
    let log = "SELECT op, name FROM changes WHERE cluster = 'north' ORDER BY seq";
    tables.wait_for(log, &["added b", "added c", "added d"]).await;
    assert!(tables.lines("SELECT name FROM clusters WHERE name IN ('a-dead', 'west')").await.is_empty());
    assert!(worker.terminate().await.success(), "{}", worker.stderr());
}

async fn another_cluster_at_the_same_address_is_refused(database: Database) {
    let scene = Scene::new().await;
    let ((address, kubeconfig), (other, _)) =
        tokio::join!(scene.east.plane.behind_proxy("admin"), scene.west.plane.behind_proxy("admin"));
    let trusting = json!({"server": format!("https://127.0.0.1:{}", address.port()), "insecure-skip-tls-verify": true});
    scene.configure(&[&entry("prod", scene.edited("trusting", &kubeconfig, "/clusters/0/cluster", trusting))]);
    scene.east.add_map("old").await;
    scene.west.add_map("new").await;
    let kubetables = scene.kubetables(&database);
    let mut worker = kubetables.spawn(&["sync"]);
    let tables = Tables::of(&database).await;
    tables.wait_for(STATES, &["prod live live"]).await;

    address.redirect(other.port());
    let refused = "SELECT count(*) FROM sync_status WHERE error LIKE '%`kubetables cluster replace prod`%'";
    eventually("the other cluster is refused", async || {
        // A watch from a version that this server has not reached brings nothing without a change.
        scene.west.change_map("new", fastrand::u32(..)).await;
        tables.lines(refused).await == ["2"]
    })
    .await;
    assert_eq!(tables.lines("SELECT op, name FROM changes").await, ["added old"]);

    kubetables.ok(&["cluster", "replace", "prod"]).await;
    tables.wait_for(MAPS, &["prod new"]).await;
    tables.wait_for(STATES, &["prod live live"]).await;
    worker.assert_running();
}

#[tokio::test]
async fn plugins_and_token_files_rotate() {
    let (scene, database) = (Scene::new().await, Database::sqlite().await);
    let (admin, token) = (scene.east.plane.kubeconfig("admin"), scene.write("token", "bob-token\n"));
    let script = r#"printf '{"status": {"token": "%s", "expirationTimestamp": "%s"}}' \
        "$(cat "$0")" "$(date -u -d '2 seconds' +%FT%TZ)""#;
    let plugin = json!({"exec": {"command": "sh", "args": ["-c", script, token]}});
    scene.configure(&[
        &entry("file", scene.edited("file", &admin, USER, json!({"tokenFile": token, "exec": {"command": "false"}}))),
        &entry("plugin", scene.edited("plugin", &admin, USER, plugin)),
    ]);
    let mut worker = scene.kubetables(&database).with_env("KUBETABLES_LOG", "trace").spawn(&["sync"]);
    let tables = Tables::of(&database).await;
    tables.wait_for(STATES, &["file forbidden forbidden", "plugin forbidden forbidden"]).await;

    // A 403 makes nothing load credentials afresh, so only rotation can bring the new token.
    scene.write("token", "admin-token\n");
    scene.east.add_map("a").await;
    tables.wait_for(MAPS, &["file a", "plugin a"]).await;
    assert!(worker.terminate().await.success() && !worker.stderr().contains("-token"), "{}", worker.stderr());
}
