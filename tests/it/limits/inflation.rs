//! Small inputs that would become huge, and one that never ends. Each is dealt with before any database sees it.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::{SYNC_MAPS, capped, serving_maps, supervise};
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::feeder::{Build, object};
use crate::support::tables::Tables;

/// The beginning of a gzip stream that has half a GiB of spaces.
fn endless_spaces() -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let ends = [(); 2].map(|()| {
        encoder.write_all(&vec![b' '; 1 << 20]).unwrap();
        encoder.flush().unwrap();
        encoder.get_ref().len()
    });
    let (first, further) = encoder.get_ref().split_at(ends[0]);
    [first, &further.repeat(512)].concat()
}

fn release(manifest: &str, maintainers: &str) -> Vec<u8> {
    let chart = format!(r#"{{"metadata":{{"maintainers":[{maintainers}]}}}}"#);
    format!(r#"{{"name":"a","version":1,"info":{{}},"chart":{chart},"manifest":{}}}"#, json!(manifest)).into()
}

fn revision(name: &str, payload: &[u8]) -> Value {
    let data = json!({"data": {"release": BASE64_STANDARD.encode(payload)}});
    object("v1", "ConfigMap", "shop", name).labelled("owner", "helm").with(data)
}

#[tokio::test]
async fn what_would_inflate_is_refused_and_the_rest_is_read() {
    let aliases: String = (1..30).map(|n| format!("a{n}: &a{n} {{items: [*a{0}, *a{0}]}}\n", n - 1)).collect();
    let aliases = format!("a0: &a0 {{}}\n{aliases}items: [*a29]\n---\n");
    let deep = format!("kind: Deep\nmetadata: {{name: a}}\nspec: {}{}", "[".repeat(90), "]".repeat(90));
    let mut random = fastrand::Rng::with_seed(1);
    let mut value = || BASE64_STANDARD.encode((0..120_000).map(|_| random.u8(..)).collect::<Vec<_>>());
    let data: Value = (0..8).map(|key| (key.to_string(), value())).collect();
    let annotations = json!({"copy": data["7"], "long": "x".repeat(250_000)});
    let objects = [
        revision("aliases", &release(&(aliases.repeat(30) + &deep), "")),
        revision("documents", &release(&"a\n---\n".repeat(100_000), "")),
        revision("maintainers", &release("", &format!(r#"{{"name":"first"}}{}"#, ",{}".repeat(2 << 20)))),
        revision("spaces", &endless_spaces()),
        object("v1", "Secret", "shop", "long").with(json!({"data": data, "metadata": {"annotations": annotations}})),
    ];
    let (database, folder) = (Database::sqlite().await, tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("a.jsonl"), objects.map(|object| format!("{object}\n")).concat()).unwrap();
    std::fs::write(folder.path().join("b.yaml"), aliases).unwrap();

    let kubetables = Kubetables::new(&database);
    let error = capped(&kubetables, &["import", folder.path().to_str().unwrap(), "--cluster", "a"]).await.unwrap_err();
    assert!(error.contains("1 refused") && error.contains("b.yaml:1: its aliases"), "{error}");
    let query = "SELECT name, body ->> '$.helmRelease.problem', body ->> '$.helmRelease.objects[0].kind', \
        body ->> '$.helmRelease.chart.maintainers[0]', body ->> '$.metadata.annotations.copy' FROM objects ORDER BY 1";
    let expected = [
        "aliases null Deep null null",
        "documents too large null null null",
        "long null null null REDACTED",
        "maintainers null null first null",
        "spaces too large null null null",
    ];
    assert_eq!(Tables::of(&database).await.lines(query).await, expected);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn an_endless_watch_line_fails_its_stream() {
    let database = Database::sqlite().await;
    let mock = serving_maps(std::iter::empty(), std::iter::repeat("x".repeat(1 << 20))).await;
    let mut worker = Kubetables::new(&database).with_kubeconfig(&mock.kubeconfig).spawn(SYNC_MAPS);
    supervise(&worker, "sync", async || worker.stderr().contains("an object of more than 32 MiB")).await;
    worker.assert_running();
}
