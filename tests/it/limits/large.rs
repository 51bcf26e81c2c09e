//! Objects as large, and as deep, as an API server stores.

use http::Method;
use kubetables::model::time;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{SYNC_MAPS, capped, check_memory, serving_maps, supervise};
use crate::http_api::client::Events;
use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

on_both_databases!(large_objects_take_little_memory, a_deep_object_is_cut_and_stops_nothing);

const OBJECT_BYTES: usize = 1536 << 10;
const CHANGES: usize = 3;

fn large_map(number: usize, version: usize) -> String {
    let metadata = json!({"namespace": "a", "name": format!("m{number:04}"), "resourceVersion": version.to_string()});
    format!(r#"{{"metadata":{metadata},"data":{{"k":"{}{version}"}}}}"#, "x".repeat(OBJECT_BYTES))
}

#[derive(serde::Deserialize)]
struct Page {
    items: Vec<Box<RawValue>>,
    next_cursor: Option<String>,
}

async fn large_objects_take_little_memory(database: Database) {
    let count: usize = std::env::var("KUBETABLES_TEST_LARGE_OBJECTS").map_or(14, |count| count.parse().unwrap());
    let change = |index| format!("{{\"type\":\"MODIFIED\",\"object\":{}}}\n", large_map(0, index + 2));
    let mock = serving_maps((0..count).map(|number| large_map(number, 1)), (0..CHANGES).map(change)).await;
    let kubetables = Kubetables::new(&database).with_kubeconfig(&mock.kubeconfig);
    let (mut worker, tables) = (kubetables.spawn(SYNC_MAPS), Tables::of(&database).await);
    let all = [(count + CHANGES).to_string()];
    supervise(&worker, "sync", async || tables.lines("SELECT count(*) FROM changes").await == all).await;
    assert!(worker.terminate().await.success());
    capped(&kubetables, &["rebuild"]).await.unwrap();

    let server = kubetables.listen(&["serve"]).await;
    let bytes = async |path: &str| server.get(path).await.error_for_status().unwrap().bytes().await.unwrap();
    let list = "/v1/resources/configmaps?view=object&sort=name";
    for path in [format!("{list}&limit=1000"), format!("{list}&at={}", time::format_millis(time::now()))] {
        let (mut cursor, mut seen) = (Some(String::new()), 0);
        while let Some(after) = cursor {
            let page: Page = serde_json::from_slice(&bytes(&format!("{path}&cursor={after}")).await).unwrap();
            assert_eq!(page.items.len(), 6.min(count - seen), "{path}");
            for item in page.items {
                assert!(item.get().len() > OBJECT_BYTES && item.get()[..200].contains(&format!("m{seen:04}")));
                seen += 1;
            }
            cursor = page.next_cursor;
        }
        assert_eq!(seen, count, "{path}");
    }
    for path in [&format!("{list}&format=jsonl"), "/kapis/resources.kubesphere.io/v1alpha3/configmaps"] {
        assert_eq!(bytes(path).await.len() / OBJECT_BYTES, count, "{path}");
    }
    // These have no cursor to go on from, so they are whole.
    for path in [format!("{list}&limit=7&page=2"), format!("{list}&limit=7&format=jsonl")] {
        assert_eq!(bytes(&path).await.len() / OBJECT_BYTES, 7, "{path}");
    }
    let position = server.json(&format!("/v1/changes?limit={count}")).await["position"].take();
    let watch = server.get(&format!("/v1/watch?kind=cm&fields=name&position={}", position.as_str().unwrap())).await;
    assert_eq!(Events::new(watch.bytes_stream()).change().await.summary(), "modified m0000");
    let history = server.json("/v1/history/configmaps/m0000").await;
    assert_eq!(history["items"][0]["diff"][0]["new"], json!({"omitted_bytes": OBJECT_BYTES + 3}));
    assert!(check_memory(&server.process, "serve"));
}

async fn a_deep_object_is_cut_and_stops_nothing(database: Database) {
    let tenant = Tenant::new().await;
    let (plane, group) = (&tenant.plane, format!("{}.deep.test", tenant.namespace));
    plane.define_kind(&group, "Nest", "nests").await;
    let nest = |depth, innermost: Value| (0..depth).fold(innermost, |inner, _| Value::from_iter([("a", inner)]));
    let widget = |name: &str, version: u8| {
        let mut widget = json!({"apiVersion": format!("{group}/v1"), "kind": "Nest", "metadata": {"name": name}});
        // The deepest that is kept, a string at that depth that nests as far again, and far more.
        let in_text = (0..4).fold(json!(version), |inner, _| nest(98, inner).to_string().into());
        let lists = (0..500).fold(json!("innermost"), |inner, _| Value::Array(vec![inner]));
        for (key, value) in [("kept", nest(98, version.into())), ("text", nest(98, in_text)), ("lists", lists)] {
            widget[key] = value;
        }
        widget["maps"] = nest(300, "innermost".into());
        widget
    };
    let path = format!("/apis/{group}/v1/namespaces/{}/nests", tenant.namespace);
    let plain = json!({"apiVersion": format!("{group}/v1"), "kind": "Nest", "metadata": {"name": "plain"}});
    plane.request(Method::POST, &path, Some(widget("deep", 1))).await.unwrap();
    plane.create(&path, plain).await;

    let (kubetables, kind) =
        (tenant.kubetables(&database).with_env("KUBETABLES_LOG", "info"), format!("nests.{group}"));
    let run = async |args: &[&str]| capped(&kubetables, args).await.unwrap();
    run(&["sync", "--once", "--kinds", &kind]).await;
    let between = time::format_millis(time::now());
    plane.request(Method::PATCH, &format!("{path}/deep"), Some(widget("deep", 2))).await.unwrap();
    run(&["sync", "--once", "--kinds", &kind]).await;
    run(&["rebuild"]).await;
    assert_eq!(run(&["verify"]).await, "The store agrees on all 2 objects.\n");

    let stored: Value = run(&["get", &kind, "deep", "-o", "json"]).await.parse().unwrap();
    assert_eq!((&stored["kept"], &stored["maps"]), (&nest(98, 2.into()), &nest(99, "REDACTED".into())));
    let yaml = run(&["get", &kind, "-o", "yaml"]).await;
    assert!(yaml.contains("a: REDACTED") && yaml.contains("name: plain") && !yaml.contains("innermost"));
    for command in [&["history", &kind, "deep"][..], &["diff", "--from", &between, "--kind", &kind]] {
        assert!(run(&[command, &["-o", "yaml"]].concat()).await.contains(&format!("/kept{}", "/a".repeat(98))));
    }
    let query = "SELECT body ->> 'kind' FROM objects";
    assert_eq!(Tables::of(&database).await.lines(query).await, ["Nest", "Nest"]);
}
