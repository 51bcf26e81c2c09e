//! Payloads that the installed helm does not write: Helm 3's, and broken ones.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::assert_nothing_leaked;
use crate::on_both_databases;
use crate::secrets::MARK;
use crate::support::binary::Kubetables;
use crate::support::database::Database;

on_both_databases!(a_broken_revision_is_skipped_and_shown);

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn stored(revision: usize, payload: &[u8]) -> Value {
    let metadata = json!({"namespace": "shop", "name": format!("cart.v{revision}"), "labels": {"owner": "helm"}});
    let data = json!({"release": BASE64_STANDARD.encode(BASE64_STANDARD.encode(payload))});
    json!({"apiVersion": "v1", "kind": "Secret", "type": "helm.sh/release.v1", "metadata": metadata, "data": data})
}

fn of_helm_3(revision: usize) -> Vec<u8> {
    let manifest = format!(
        "---\n# Source: a\nkind: Secret\nmetadata:\n  name: 123\n  labels: {{a: b, a: c}}\nstringData: {{k: {MARK}}}\n\
         ---\n# Source: b\n[{MARK}\n---\n# Source: c\n---\nkind: List\nitems: [{{kind: Role, metadata: {{name: r}}}}]\n"
    );
    let info = json!({
        "first_deployed": "2026-05-01T11:00:00.123456789+02:00", "last_deployed": "", "deleted": "",
        "status": "deployed", "description": MARK, "notes": MARK,
    });
    let metadata = json!({"name": "cart", "description": "A shopping cart", "annotations": {"a": MARK}});
    let chart = json!({"metadata": metadata, "lock": null, "values": {"a": MARK}, "files": [{"data": MARK}]});
    let release = json!({
        "name": "cart", "version": revision, "info": info, "chart": chart,
        "config": {"a": MARK}, "manifest": manifest, "hooks": [{"manifest": MARK}],
    });
    release.to_string().into()
}

async fn a_broken_revision_is_skipped_and_shown(database: Database) {
    let whole = gzip(&of_helm_3(3));
    let payloads = [
        gzip(&of_helm_3(1)),
        of_helm_3(2),
        whole[..whole.len() / 2].into(),
        gzip(json!({"name": "cart", "version": MARK}).to_string().as_bytes()),
        gzip(&vec![b' '; 33 << 20]),
    ];
    let lines = payloads.iter().zip(1..).map(|(payload, revision)| format!("{}\n", stored(revision, payload)));
    let (kubetables, file) = (Kubetables::new(&database), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, lines.collect::<String>()).unwrap();
    let imported = kubetables.run(&["import", file.path().to_str().unwrap(), "--cluster", "eu"]).await;
    assert!(imported.status.success());

    let server = kubetables.listen(&["serve"]).await;
    let cart = server.json("/v1/applications/cart").await;
    let cells = ["revision", "created_at", "updated_at"].map(|key| cart["application"][key].clone());
    assert_eq!(json!(cells), json!([2, "2026-05-01T09:00:00Z", null]));
    assert_eq!(super::each(&cart["objects"], "name"), "r 123");
    let problems = &server.json("/v1/status").await["problems"];
    assert_eq!(super::each(problems, "name"), "cart.v3 cart.v4 cart.v5");
    assert!(problems[2]["problem"].as_str().unwrap().contains("too large"));
    assert_nothing_leaked(&database, &String::from_utf8_lossy(&imported.stderr)).await;
}
