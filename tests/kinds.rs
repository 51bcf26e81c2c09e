//! What the built-in kinds make of objects. These tests need no server.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a helper fails its test by panicking")]

use std::collections::HashSet;
use std::path::PathBuf;

use kubetables::kinds::image::Image;
use kubetables::kinds::pod_resources::PodResources;
use kubetables::kinds::{Catalog, Kind, Row, Rows, Table, Visibility, builtin};
use kubetables::model::{Json, Type, Value, time};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value as Object, json};

fn fixtures() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn fixture(plural: &str) -> Object {
    let text = std::fs::read_to_string(fixtures().join(format!("objects/{plural}.json")));
    serde_json::from_str(&text.unwrap_or_else(|_| panic!("{plural} has no fixture"))).unwrap()
}

fn kind(plural: &str) -> &'static Kind {
    builtin::all().iter().find(|kind| kind.resource.plural == plural).unwrap()
}

fn project(kind: &Kind, object: &Object) -> Rows {
    kind.layout.rows(&Json::parse(&object.to_string()).unwrap())
}

fn show(value: &Value, ty: Type) -> String {
    match (value, ty) {
        (Value::Null, _) => "NULL".into(),
        (Value::Int(millis), Type::Time) => time::format_seconds(*millis),
        (Value::Int(flag), Type::Bool) => (*flag == 1).to_string(),
        (Value::Int(number), _) => number.to_string(),
        (other, _) => other.text().unwrap().into(),
    }
}

/// The named cells of an object's main row, joined by spaces.
fn cells(plural: &str, object: &Object, columns: &str) -> String {
    let (table, row) = (&kind(plural).layout.table, project(kind(plural), object).main);
    let positions = columns.split(' ').map(|name| table.position(name).unwrap());
    positions.map(|at| show(&row[at], table.columns[at].ty)).collect::<Vec<_>>().join(" ")
}

fn every_row(kind: &Kind, rows: Rows) -> impl Iterator<Item = (&Table, Row)> {
    let tables = kind.layout.tables().zip([vec![rows.main]].into_iter().chain(rows.parts));
    tables.flat_map(|(table, rows)| rows.into_iter().map(move |row| (table, row)))
}

#[test]
fn every_kind_has_a_fixture_and_projects_it() {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(fixtures().join("rows"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for kind in builtin::all() {
        let object = fixture(&kind.resource.plural);
        assert_eq!(object["apiVersion"], kind.resource.api_version());
        assert_eq!(object["kind"], kind.resource.kind);
        let rows = project(kind, &object);
        assert_eq!(rows.problem, None, "{}", kind.name);
        let mut text = String::new();
        for (table, row) in every_row(kind, rows) {
            text += &format!("[{}]\n", table.name);
            for (column, value) in table.columns.iter().zip(row) {
                if column.visibility != Visibility::Hidden && !value.is_null() {
                    text += &format!("{} = {}\n", column.name, show(&value, column.ty));
                }
            }
        }
        settings.bind(|| insta::assert_snapshot!(kind.resource.plural.as_str(), text));
    }
}

#[test]
fn kinds_go_by_the_names_that_kubectl_takes() {
    let catalog = Catalog::builtin();
    let found = |name| catalog.find(name).map(|kind| &*kind.name);
    for name in ["deploy", "Deployment", "deployments.apps", "deploy.apps", "deployments.v1.apps"] {
        assert_eq!(found(name), Some("deployments.apps"), "{name}");
    }
    assert_eq!(["po", "pods.", "pods.v1."].map(found), [Some("pods"); 3]);
    assert_eq!(["pods.apps", "deployments.v1", "deployments.v2.apps"].map(found), [None; 3]);
}

#[test]
fn columns_have_distinct_names_that_carry_their_units() {
    const OF_THE_STORE: &str =
        "id cluster cluster_id ordinal n resource since_id since_at until_at valid_from valid_to";
    for table in builtin::all().iter().flat_map(|kind| kind.layout.tables()) {
        let mut taken: HashSet<_> = OF_THE_STORE.split(' ').collect();
        for column in &table.columns {
            let place = format!("{}.{}", table.name, column.name);
            assert!(taken.insert(column.name), "{place} is taken");
            for (ty, unit) in [(Type::Millis, "_millis"), (Type::Bytes, "_bytes"), (Type::Time, "_at")] {
                assert_eq!(column.ty == ty, column.name.ends_with(unit), "{place}");
            }
        }
    }
}

#[test]
fn pods_read_as_kubectl_shows_them() {
    let text = std::fs::read_to_string(fixtures().join("pod-statuses.yaml")).unwrap();
    let spec = json!({
        "initContainers": [{"name": "side", "restartPolicy": "Always"}, {"name": "init"}],
        "containers": [{"name": "a"}, {"name": "b"}],
    });
    for case in serde_saphyr::from_str::<Vec<Object>>(&text).unwrap() {
        let deleted = case.get("deleted").map(|_| "2026-05-01T09:00:00Z");
        let pod = json!({"metadata": {"deletionTimestamp": deleted}, "spec": spec, "status": case["status"]});
        assert_eq!(cells("pods", &pod, "ready status restarts"), case["shows"]);
    }
}

fn requesting(cpu: &str) -> Object {
    json!({"name": "a", "resources": {"requests": {"cpu": cpu}}})
}

fn limited(cpu: &str) -> Object {
    json!({"name": "a", "resources": {"limits": {"cpu": cpu, "memory": "1"}}})
}

#[test]
fn pod_totals_follow_the_scheduler() {
    let sidecar = json!({"restartPolicy": "Always", "resources": {"requests": {"cpu": "100m"}}});
    let (init, app, overhead) = (requesting("200m"), requesting("100m"), json!({"cpu": "10m"}));
    let own = json!({"requests": {"cpu": "2"}, "limits": {"cpu": "3", "memory": "1"}});
    for (spec, expected) in [
        (json!({"containers": [{}]}), "NULL NULL true"),
        (json!({"containers": [app, app], "ephemeralContainers": [init]}), "200 NULL true"),
        (json!({"initContainers": [sidecar, init], "containers": [app]}), "300 NULL true"),
        (json!({"initContainers": [init, sidecar], "containers": [app]}), "200 NULL true"),
        (json!({"initContainers": [limited("500m")], "containers": [{}]}), "500 500 true"),
        (json!({"containers": [app], "overhead": overhead}), "110 NULL true"),
        (json!({"containers": [limited("1")], "overhead": overhead}), "1010 1010 false"),
        (json!({"containers": [limited("0")], "overhead": overhead}), "10 0 true"),
        (json!({"containers": [app], "resources": own, "overhead": overhead}), "2010 3010 false"),
        (json!({"containers": [{}], "resources": {"limits": own["limits"]}}), "3000 3000 false"),
        (json!({"containers": [app], "resources": {"limits": own["limits"]}}), "100 3000 false"),
        (json!({"containers": [requesting("400u"), requesting("400u")]}), "1 NULL true"),
    ] {
        let totals = cells("pods", &json!({"spec": spec}), "cpu_request_millis cpu_limit_millis unbounded");
        assert_eq!(totals, expected, "{spec}");
    }
}

#[test]
fn a_resized_pod_holds_the_larger_amount_unless_the_resize_is_infeasible() {
    for (wanted, actual, allocated, reason, expected) in [
        ("3", "1", "2", "Deferred", "3000"),
        ("3", "1", "2", "Infeasible", "2000"),
        ("1", "2", "1", "Deferred", "2000"),
    ] {
        let mut status = requesting(actual);
        status["allocatedResources"] = json!({"cpu": allocated});
        let by_container = json!({
            "spec": {"containers": [requesting(wanted)]},
            "status": {"containerStatuses": [{"name": "z"}, status]},
        });
        let as_a_whole = json!({"spec": requesting(wanted), "status": status});
        for mut pod in [by_container, as_a_whole] {
            pod["status"]["conditions"] = json!([{"type": "PodResizePending", "reason": reason}]);
            assert_eq!(cells("pods", &pod, "cpu_request_millis"), expected, "{pod}");
        }
    }
}

#[test]
fn any_resource_can_be_totalled() {
    let container = |name: &str| json!({"resources": {"limits": {name: "2"}}});
    let containers = ["amd.com/gpu", "nvidia.com/gpu", "example.com/dongle"].map(container);
    let pod = json!({"spec": {"containers": containers}});
    assert_eq!(cells("pods", &pod, "gpu_request"), "4");
    let text = pod.to_string();
    let pod = Json::parse(&text).unwrap();
    assert_eq!(PodResources::of(&pod).request("example.com/dongle"), Ok("2".parse().ok()));
}

#[test]
fn a_node_runs_only_if_it_is_ready_and_untroubled() {
    let ready = json!({"type": "Ready", "status": "True"});
    let beside = |ty, status| json!([ready, {"type": ty, "status": status}]);
    for (cordoned, conditions, expected) in [
        (false, beside("MemoryPressure", "False"), "running true NULL"),
        (false, beside("EtcdIsVoter", "True"), "running true NULL"),
        (false, beside("PIDPressure", "Unknown"), r#"warning true ["PIDPressure"]"#),
        (false, beside("KernelDeadlock", "True"), r#"warning true ["KernelDeadlock"]"#),
        (false, json!([]), r#"warning false ["NotReady"]"#),
        (true, json!([{"type": "Ready", "status": "Unknown"}]), r#"unschedulable false ["NotReady"]"#),
    ] {
        let node = json!({"spec": {"unschedulable": cordoned}, "status": {"conditions": conditions}});
        assert_eq!(cells("nodes", &node, "status ready problems"), expected);
    }
}

#[test]
fn workloads_have_status_words() {
    let complete = json!([{"type": "Failed", "status": "False"}, {"type": "Complete", "status": "True"}]);
    for (plural, spec, status, expected) in [
        ("deployments", json!({"replicas": 0}), json!({}), "stopped 0 0"),
        ("deployments", json!({"replicas": 0}), json!({"readyReplicas": 1}), "updating 1 0"),
        ("deployments", json!({}), json!({"readyReplicas": 1}), "running 1 1"),
        ("daemonsets", json!({}), json!({}), "stopped 0 0"),
        ("jobs", json!({}), json!({"failed": 1}), "running 0 1"),
        ("jobs", json!({}), json!({"failed": 1, "succeeded": 1, "conditions": complete}), "completed 1 1"),
        ("cronjobs", json!({}), json!({}), "running NULL NULL"),
    ] {
        let object = json!({"spec": spec, "status": status});
        assert_eq!(cells(plural, &object, "status ready desired"), expected, "{plural} {object}");
    }
}

#[test]
fn node_ports_count_as_quotas_count_them() {
    for (ty, expected) in [("ClusterIP", "0"), ("NodePort", "2"), ("LoadBalancer", "2")] {
        let service = json!({"spec": {"type": ty, "ports": [{"port": 80}, {"port": 81}]}});
        assert_eq!(cells("services", &service, "node_ports"), expected, "{ty}");
    }
}

#[test]
fn images_split_as_runtimes_normalise_them() {
    for (reference, expected) in [
        ("nginx", "docker.io library/nginx latest -"),
        ("nginx:1.29", "docker.io library/nginx 1.29 -"),
        ("index.docker.io/nginx", "docker.io library/nginx latest -"),
        ("grafana/loki:3", "docker.io grafana/loki 3 -"),
        ("localhost/app", "localhost app latest -"),
        ("registry:5000/a/b", "registry:5000 a/b latest -"),
        ("[::1]:5000/app:2", "[::1]:5000 app 2 -"),
        ("ghcr.io/a/b@sha256:ab", "ghcr.io a/b - sha256:ab"),
        ("redis:8@sha256:ab", "docker.io library/redis 8 sha256:ab"),
    ] {
        let Image { registry, repository, tag, digest } = Image::parse(reference);
        let parts = [registry, &repository, tag.unwrap_or("-"), digest.unwrap_or("-")];
        assert_eq!(parts.join(" "), expected);
    }
}

#[test]
fn odd_but_legal_objects_are_projected_whole() {
    let (image, key) = ("i".repeat(300), format!("{}/{}", "d".repeat(253), "k".repeat(63)));
    let pod = json!({
        "metadata": {"annotations": {&key: "v", "displayName": "a\0b"}},
        "spec": {"containers": [{"image": image, "resources": {"limits": {"memory": "2415919104"}}}]},
    });
    assert_eq!(cells("pods", &pod, "memory_limit_bytes display_name"), "2415919104 a\u{fffd}b");
    assert!(cells("pods", &pod, "annotations").contains(&key));
    assert!(project(kind("pods"), &pod).parts[0][0].contains(&image.into()));
    for kind in builtin::all() {
        assert_eq!(project(kind, &json!({"metadata": {"name": "bare"}})).problem, None);
    }
}

#[test]
fn a_malformed_field_is_reported_and_spoils_no_other() {
    let pod = json!({"spec": {"nodeName": "node-1", "containers": [requesting("lots")]}});
    assert_eq!(cells("pods", &pod, "cpu_request_millis node"), "NULL node-1");
    assert_eq!(project(kind("pods"), &pod).problem.unwrap(), "cpu_request_millis: not a quantity");
}

/// The JSON pointer of every value in an object.
fn pointers(object: &Object) -> Vec<String> {
    let children: Vec<(String, &Object)> = match object {
        Object::Object(map) => map.iter().map(|(key, child)| (key.replace('/', "~1"), child)).collect(),
        Object::Array(list) => list.iter().enumerate().map(|(at, child)| (at.to_string(), child)).collect(),
        _ => Vec::new(),
    };
    let below = children
        .into_iter()
        .flat_map(|(key, child)| pointers(child).into_iter().map(move |rest| format!("/{key}{rest}")));
    below.chain([String::new()]).collect()
}

fn junk() -> impl Strategy<Value = Object> {
    let awkward = json!([
        null,
        true,
        {},
        [],
        [null],
        [[]],
        -1,
        0.5,
        1e300,
        i64::MAX,
        i64::MIN,
        u64::MAX,
        "",
        "\0",
        "/:@",
        "1e29",
        "-1e29",
        "9Ei",
        "9999-12-31T23:59:60Z",
        "é".repeat(700)
    ]);
    prop_oneof![3 => select(awkward.as_array().unwrap().clone()), 1 => ".{0,6}".prop_map(Object::from)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn mangled_objects_give_rows_that_fit_their_tables(
        edits in prop::collection::vec((any::<Index>(), junk()), 1..12),
    ) {
        for kind in builtin::all() {
            let mut object = fixture(&kind.resource.plural);
            let pointers = pointers(&object);
            for (index, junk) in &edits {
                if let Some(field) = object.pointer_mut(index.get::<String>(&pointers)) {
                    *field = junk.clone();
                }
            }
            for (table, row) in every_row(kind, project(kind, &object)) {
                prop_assert_eq!(row.len(), table.columns.len());
                for (column, value) in table.columns.iter().zip(row) {
                    let fits = match value {
                        Value::Null => !column.required,
                        Value::Text(text) => column.ty.is_text() && !text.contains('\0'),
                        _ => !column.ty.is_text(),
                    };
                    prop_assert!(fits, "{}.{} of {object}", table.name, column.name);
                }
            }
        }
    }
}
