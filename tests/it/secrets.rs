//! A planted secret value reaches neither the store nor the logs.

use std::collections::HashMap;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;
use zstd::bulk::Decompressor;

use crate::on_both_databases;
use crate::support::binary::TOKEN;
use crate::support::database::Database;
use crate::support::feeder::Build;
use crate::support::process::Process;
use crate::support::setting;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;

/// Every planted value begins with this. Its length is a multiple of nine, so two rounds of base64 keep it a prefix.
pub const MARK: &str = "plantedplantedplantedplant1";
/// An ordinary value, which shows that each search can find what is there.
const ORDINARY: &str = "an-ordinary-value";

on_both_databases!(planted_values_appear_nowhere);

/// Plants values in the ways that clusters hold them. A second round changes those that can change.
async fn plant(tenant: &Tenant, round: u8) {
    let value = format!("{MARK}-{round}");
    let manifest = |kind: &str, name: &str| json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": tenant.namespace}});
    let secret = manifest("Secret", "login").with(json!({"stringData": {"plain-name": value}}));
    let payload = BASE64_STANDARD.encode(&value);
    let helm = |kind| manifest(kind, "sh.helm.release.v1.cart.v1").labelled("owner", "helm").labelled("name", "cart");
    let settings = json!({
        "DB_PASSWORD": value,
        "url": format!("postgres://app:{value}@db/shop"),
        "manifest.json": secret.to_string(),
        "greeting": format!("{ORDINARY}-{round}"),
    });
    let container = json!({
        "name": "app", "image": "app:1",
        "env": [{"name": "API_TOKEN", "value": value}], "args": [format!("--password={value}")],
    });
    let items = [
        secret.with(json!({"metadata": {"annotations": {"copy": value}}})),
        helm("Secret").with(json!({"type": "helm.sh/release.v1", "stringData": {"release": payload}})),
        helm("ConfigMap").with(json!({"data": {"release": payload}})),
        manifest("ConfigMap", "settings").with(json!({"data": settings})),
        manifest("Pod", &format!("app-{round}")).with(json!({"spec": {"containers": [container]}})),
    ];
    tenant.plane.apply(json!({"apiVersion": "v1", "kind": "List", "items": items})).await;
}

/// All that the database holds, as its files or a dump show it.
pub async fn raw_contents(database: &Database) -> String {
    if database.is_postgres() {
        let program = Path::new(&setting("KUBETABLES_TEST_POSTGRES_BIN")).join("pg_dump");
        let mut dump = Process::start(program, |command| _ = command.args(["--data-only", database.url()]));
        assert!(dump.wait().await.success(), "{}", dump.stderr());
        return dump.stdout();
    }
    let files = Path::new(database.url()).parent().unwrap().read_dir().unwrap();
    String::from_utf8_lossy(&files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect::<Vec<_>>())
        .into_owned()
}

/// Every body in the log, unpacked here rather than by the code under test.
pub async fn logged_bodies(tables: &Tables<'_>) -> String {
    let (mut latest, mut all) = (HashMap::new(), Vec::new());
    for row in tables.rows("SELECT object_id, depth, body FROM kt_log WHERE body IS NOT NULL ORDER BY id").await {
        let hex = row[2].as_str().unwrap();
        let packed: Vec<u8> =
            (2..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect();
        let previous = latest.remove(&row[0]).filter(|_| row[1] != 0);
        let base = previous.unwrap_or_else(|| include_bytes!("../../src/store/dictionary.txt").to_vec());
        let body = Decompressor::with_dictionary(&base).unwrap().decompress(&packed, 1 << 20).unwrap();
        all.extend(&body);
        latest.insert(row[0].clone(), body);
    }
    String::from_utf8(all).unwrap()
}

async fn planted_values_appear_nowhere(database: Database) {
    let tenant = Tenant::new().await;
    plant(&tenant, 1).await;
    let kubetables = tenant.kubetables(&database);
    let mut server = kubetables.listen(&tenant.narrow(&["run"], "secrets,configmaps,pods")).await;
    let tables = Tables::of(&database).await;
    plant(&tenant, 2).await;
    tables.wait_for("SELECT count(*) FROM changes", &["10"]).await;
    let served = server.json("/v1/resources/secrets/login").await;
    assert_eq!(served["data"], json!({"plain-name": "REDACTED"}));
    tenant.plane.delete(&tenant.path("secrets/login")).await;
    tables.wait_for("SELECT name FROM changes WHERE op = 'deleted'", &["login"]).await;
    // A crash leaves the write-ahead log to be searched too.
    server.process.kill9();

    let once = BASE64_STANDARD.encode(MARK);
    let needles = [MARK, &once, &BASE64_STANDARD.encode(&once), TOKEN, "admin-token"];
    for (place, text, present) in [
        ("the database", raw_contents(&database).await, ORDINARY),
        ("the log's bodies", logged_bodies(&tables).await, ORDINARY),
        ("the worker's logs", server.process.stderr(), "DEBUG"),
    ] {
        assert!(text.contains(present), "{place} has no {present}");
        for needle in needles {
            assert!(!text.contains(needle), "{place} has {needle}");
        }
    }
}
