//! Syncing with few rights, and narrowed to some kinds and namespaces.

use http::Method;
use serde_json::json;

use super::{CHANGES, ONCE, STATES};
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::tables::Tables;
use crate::support::tenant::Tenant;
use crate::support::unique_name;

on_both_databases!(a_forbidden_kind_is_reported_and_keeps_its_rows, narrowing_needs_rights_in_those_namespaces_alone);

async fn grant_to_alice(tenant: &Tenant, plural: &str) {
    tenant.plane.grant("alice", &tenant.namespace, &["list", "watch"], &[plural]).await;
}

async fn a_forbidden_kind_is_reported_and_keeps_its_rows(database: Database) {
    let tenant = Tenant::new().await;
    tenant.create("secrets", "kept", json!({})).await;
    tenant.kubetables(&database).ok(&tenant.narrow(ONCE, "cm,secrets")).await;
    let tables = Tables::of(&database).await;

    let alice = tenant.kubetables(&database).with_kubeconfig(tenant.plane.kubeconfig("alice"));
    let log_of_a_sync = async || {
        let output = alice.run(&tenant.narrow(ONCE, "cm,secrets")).await;
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let log = log_of_a_sync().await;
    assert!(log.contains("nothing is synced: every stream is forbidden") && !log.contains("caught up"), "{log}");

    grant_to_alice(&tenant, "configmaps").await;
    tenant.plane.request(Method::DELETE, &tenant.path("secrets/kept"), None).await.unwrap();
    tenant.add_map("a").await;
    let log = log_of_a_sync().await;
    assert!(log.contains("but for 1 of 2 streams"), "{log}");
    assert_eq!(tables.lines(STATES).await, ["live", "forbidden"]);
    assert_eq!(tables.lines(CHANGES).await, ["added kept", "added a"]);
    assert!(alice.ok(&["status"]).await.contains(r#"User "alice" cannot list resource "secrets""#));
    assert_eq!(alice.ok(&["verify"]).await, "The store agrees on all 1 objects.\n");

    let server = alice.listen(&tenant.narrow(&["run"], "cm,secrets")).await;
    let secrets = server.json(&format!("/v1/resources/secrets?namespace={}", tenant.namespace)).await;
    assert_eq!((&secrets["total"], &secrets["freshness"]["current"]), (&json!(1), &json!(false)));
    assert_eq!(secrets["freshness"]["behind"][0]["state"], "forbidden");

    grant_to_alice(&tenant, "secrets").await;
    tables.wait_for(CHANGES, &["added kept", "added a", "deleted kept"]).await;
    tables.wait_for(STATES, &["live", "live"]).await;
}

async fn narrowing_needs_rights_in_those_namespaces_alone(database: Database) {
    let tenants = [Tenant::new().await, Tenant::new().await, Tenant::new().await];
    for (tenant, name) in tenants.iter().zip(["first", "second", "third"]) {
        grant_to_alice(tenant, "*").await;
        tenant.add_map(name).await;
    }
    let [first, second, _] = &tenants;
    let alice = first.kubetables(&database).with_kubeconfig(first.plane.kubeconfig("alice"));
    alice.ok(&["sync", "--once", "--namespaces", &format!("{},{}", first.namespace, second.namespace)]).await;
    let tables = Tables::of(&database).await;
    assert_eq!(tables.lines("SELECT name FROM configmaps ORDER BY name").await, ["first", "second"]);
    let troubled = "SELECT DISTINCT resource, state FROM sync_status WHERE state <> 'live'";
    assert_eq!(tables.lines(troubled).await, ["namespaces forbidden"]);

    // What is no longer followed stays, and is marked.
    first.kubetables(&database).ok(&first.narrow(ONCE, "configmaps,namespaces")).await;
    assert_eq!(tables.lines("SELECT count(*) FROM configmaps").await, ["2"]);
    let followed = "SELECT resource FROM sync_status WHERE state <> 'stopped' ORDER BY resource";
    assert_eq!(tables.lines(followed).await, ["configmaps", "namespaces"]);
    let status = alice.ok(&["status", "-o", "csv"]).await;
    assert!(status.contains(&format!("test,namespaces,{},stopped,1,", first.namespace)), "{status}");

    let unsynced = alice.run(&["get", "configmaps", "-n", &unique_name()]).await;
    assert!(String::from_utf8_lossy(&unsynced.stderr).contains("not among the kinds and namespaces that are synced"));
}
