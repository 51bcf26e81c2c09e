//! A token counts in its own cluster alone, and only while that cluster can vouch for it.

use kubetables::model::time;
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Caller, until_cut_off};
use crate::on_both_databases;
use crate::support::binary::{Kubetables, TOKEN};
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::process::tool;
use crate::support::tables::Tables;
use crate::support::{eventually, unique_name};

on_both_databases!(an_identity_in_one_cluster_grants_nothing_in_another, a_stopped_stream_hides_an_earlier_namespace);

const MAPS: &str = "/v1/resources/configmaps";

/// One kubeconfig, with the contexts `east` and `west`.
fn merged(folder: &TempDir, files: [&std::path::Path; 2]) -> std::path::PathBuf {
    let [east, west] = files.map(|file| serde_json::from_slice::<Value>(&std::fs::read(file).unwrap()).unwrap());
    let mut all = json!({"users": east["users"], "clusters": [], "contexts": []});
    for (name, file) in [("east", &east), ("west", &west)] {
        let cluster = json!({"name": name, "cluster": file["clusters"][0]["cluster"]});
        all["clusters"].as_array_mut().unwrap().push(cluster);
        all["contexts"]
            .as_array_mut()
            .unwrap()
            .push(json!({"name": name, "context": {"cluster": name, "user": "admin"}}));
    }
    let path = folder.path().join(unique_name());
    std::fs::write(&path, all.to_string()).unwrap();
    path
}

async fn an_identity_in_one_cluster_grants_nothing_in_another(database: Database) {
    let (east, west, folder) =
        (ControlPlane::shared().await, ControlPlane::second_shared().await, TempDir::new().unwrap());
    let namespace = east.namespace().await;
    west.create("/api/v1/namespaces", json!({"metadata": {"name": namespace}})).await;
    for (plane, name) in [(&east, "eastern"), (&west, "western")] {
        plane.create(&format!("/api/v1/namespaces/{namespace}/configmaps"), json!({"metadata": {"name": name}})).await;
    }
    east.grant("alice", &namespace, &["list"], &["configmaps"]).await;
    let (link, through_link) = east.behind_proxy("admin").await;
    let config = folder.path().join("config.toml");
    std::fs::write(&config, format!("[applications]\nwrites = true\nhelm = {:?}", tool("helm"))).unwrap();
    let kubetables = Kubetables::new(&database)
        .with_kubeconfig(merged(&folder, [&through_link, &west.kubeconfig("admin")]))
        .with_env("KUBETABLES_CONFIG", config.to_str().unwrap())
        .with_env("KUBETABLES_LOG", "trace");
    kubetables.ok(&["sync", "--once", "--all-contexts", "--kinds", "configmaps", "--namespaces", &namespace]).await;
    let server = kubetables.listen(&["serve", "--auth", "kubernetes", "--all-contexts"]).await;
    let alice = |cluster| Caller { cluster, ..Caller::new(&server, "alice-token") };

    for (cluster, cause) in [("", "needs its cluster's name"), ("north", "not valid")] {
        let (status, body) = alice(cluster).get(MAPS).await;
        assert!(status == 401 && body.contains(cause) && !body.contains("east"), "{body}");
    }
    assert_eq!(alice("west").each(MAPS, "name").await, "");
    assert_eq!(alice("west").status(&format!("{MAPS}?namespace={namespace}")).await, 403);
    assert_eq!(alice("east").each(MAPS, "name").await, "eastern");
    for path in [MAPS, "/v1/status", "/v1/usage", "/v1/changes", "/v1/reports/images", "/v1/caller", "/openapi.json"] {
        assert!(!alice("east").json(path).await.to_string().contains("\"west"), "{path}");
    }
    let clusters = alice("east").json("/v1/clusters").await;
    assert_eq!((&clusters["items"][0]["identity"], &clusters["items"][1]), (&Value::Null, &Value::Null));
    assert!(server.json("/v1/clusters").await["items"][0]["identity"].is_string());
    let remote =
        kubetables.clone().with_env("KUBETABLES_SERVER", &server.url).with_env("KUBETABLES_TOKEN", "alice-token");
    assert!(remote.fails(&["get", "configmaps"]).await.contains("--token-cluster"));
    assert_eq!(remote.ok(&["get", "configmaps", "-o", "name", "--token-cluster", "east"]).await, "configmap/eastern\n");
    for named in ["west", "north"] {
        let (status, body) = alice("east").get(&format!("{MAPS}?cluster={named}")).await;
        assert!(status == 403 && body.contains(r#""choices":["east"]"#), "{body}");
    }

    // The server's own credentials would be allowed these, and Alice's are not.
    let remove = async |caller: Caller<'_>, cluster: &str| {
        let path = format!("/v1/applications/shop?namespace={namespace}&cluster={cluster}");
        caller.request(Method::DELETE, &path).send().await.unwrap().status().as_u16()
    };
    west.grant("bob", &namespace, &["*"], &["*"]).await;
    let bob = Caller { token: "bob-token", ..alice("west") };
    let reader = kubetables.ok(&["token", "create", "reader"]).await;
    assert_eq!([remove(alice("west"), "").await, remove(bob, "east").await, remove(bob, "").await], [403, 403, 200]);
    eventually("the token is known", async || Caller::new(&server, reader.trim()).status(MAPS).await == 200).await;
    assert_eq!(remove(Caller::new(&server, reader.trim()), "west").await, 403);
    let record = "SELECT actor || ' ' || cluster || ' ' || outcome FROM actions ORDER BY 1";
    assert_eq!(Tables::of(&database).await.lines(record).await, ["alice west failed", "bob west succeeded"]);

    let crossed = kubetables.listen(&["serve", "--auth", "kubernetes", "--context", "east=west"]).await;
    // The wrong cluster is not asked, or it would refuse the second.
    for token in ["bob-token", "wrong"] {
        assert_eq!(Caller::new(&crossed, token).status(MAPS).await, 503);
    }
    eventually("the log says why", async || crossed.process.stderr().contains("is not the cluster that")).await;

    let watch = alice("east").open("/v1/watch?kind=configmaps").await;
    link.stall();
    let stranger = Caller { cluster: "east", ..bob };
    let (ending, status) = tokio::join!(until_cut_off(watch), stranger.status(MAPS));
    assert!(status == 503 && ending.contains("cannot be checked"), "{status} {ending}");
    assert_eq!(Caller::new(&server, TOKEN).each(MAPS, "name").await, "eastern western");
    assert_eq!(alice("west").status(MAPS).await, 200);
    link.resume();
    eventually("the cluster vouches again", async || alice("east").status(MAPS).await == 200).await;
    assert!(!server.process.stderr().contains("alice-token"));
}

async fn a_stopped_stream_hides_an_earlier_namespace(database: Database) {
    let plane = ControlPlane::shared().await;
    let namespace = plane.namespace().await;
    let path = format!("/api/v1/namespaces/{namespace}");
    plane.create(&format!("{path}/configmaps"), json!({"metadata": {"name": "earlier"}})).await;
    let kubetables = Kubetables::new(&database).with_kubeconfig(plane.kubeconfig("admin"));
    kubetables.ok(&["sync", "--once", "--kinds", "configmaps", "--namespaces", &namespace]).await;
    let stopped_at = time::now();

    // No controller runs, so this does its work.
    plane.delete(&format!("{path}/configmaps/earlier")).await;
    let mut ending = plane.delete(&path).await;
    ending["spec"]["finalizers"] = json!([]);
    plane.request(Method::PUT, &format!("{path}/finalize"), Some(ending)).await.unwrap();
    eventually("a new second has begun", async || time::now() / 1000 > stopped_at / 1000).await;
    plane.create("/api/v1/namespaces", json!({"metadata": {"name": namespace}})).await;
    let later = json!({"metadata": {"name": "later"}});
    let maps = format!("{path}/configmaps");
    eventually("it takes objects", async || plane.request(Method::POST, &maps, Some(later.clone())).await.is_ok())
        .await;
    plane.grant("alice", &namespace, &["list"], &["configmaps"]).await;

    let server = kubetables.listen(&["serve", "--auth", "kubernetes"]).await;
    assert_eq!(Caller::new(&server, TOKEN).each(MAPS, "name").await, "earlier");
    assert_eq!(Caller::new(&server, "alice-token").each(MAPS, "name").await, "");
}
