//! Cursors, ETags, compression, refusals and limits of lists.

use http::StatusCode;
use kubetables::model::stream::StreamState;
use kubetables::model::time;
use serde_json::json;

use super::client::{Api, bytes, column, encode, items};
use super::oracle::pick;
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, deployment, namespace, pod, replicaset};

on_both_databases!(
    a_cursor_keeps_to_its_query_and_its_time,
    an_etag_changes_with_what_the_answer_rests_on,
    answers_are_compressed_when_asked,
    bad_parameters_are_refused_by_name,
    the_largest_queries_are_answered,
    a_list_column_matches_whole_elements,
    no_garbled_query_is_a_server_error,
);

async fn three_pods(database: &Database) -> (Feeder, Api) {
    let mut feeder = Feeder::new(database, "east").await;
    feeder.list(1, "pods", ["x", "y", "z"].map(|name| pod("a", name).labelled("app", "cart"))).commit().await;
    let api = Api::new(feeder.store());
    (feeder, api)
}

async fn a_cursor_keeps_to_its_query_and_its_time(database: Database) {
    let (mut feeder, api) = three_pods(&database).await;
    let path = "/v1/resources/pods?sort=name&where=created_at%3Cnow";
    let first = api.json(&format!("{path}&limit=1")).await;
    let cursor = first["next_cursor"].as_str().unwrap();

    // This pod is created after the first page's `now`, and before a new list's.
    let created = (time::now() / 1000 + 1) * 1000;
    let late = pod("a", "zz").with(json!({"metadata": {"creationTimestamp": time::format_seconds(created)}}));
    feeder.put(2, late).commit().await;
    eventually("a new list has the pod", async || api.json(path).await["total"] == 4).await;
    assert_eq!(column(items(&api.json(&format!("{path}&cursor={cursor}")).await), "name"), ["y", "z"]);

    let others = ["&namespace=a", "&labelSelector=app", "&search=y", "&sort=node"].map(|more| format!("{path}{more}"));
    for other in others.into_iter().chain([path.replace("pods", "services")]) {
        let problem = api.expect(StatusCode::BAD_REQUEST, &format!("{other}&cursor={cursor}")).await;
        assert!(problem["detail"].as_str().unwrap().starts_with("cursor: it belongs to another query"), "{problem}");
    }
}

/// For each path, whether its last ETag is no longer good. Keeps the new ones.
async fn spoiled<const N: usize>(api: &Api, known: &mut [(&str, String); N]) -> [bool; N] {
    let mut spoiled = [false; N];
    for ((path, etag), spoiled) in known.iter_mut().zip(&mut spoiled) {
        let answer = api.send(path, &[("if-none-match", &format!("\"other\", {etag}"))]).await;
        *spoiled = answer.status() == StatusCode::OK;
        assert!(*spoiled || answer.status() == StatusCode::NOT_MODIFIED);
        *etag = answer.headers()["etag"].to_str().unwrap().into();
        assert!(etag.starts_with("W/\""));
        assert_eq!(bytes(answer).await.is_empty(), !*spoiled);
    }
    spoiled
}

async fn an_etag_changes_with_what_the_answer_rests_on(database: Database) {
    let (mut feeder, api) = three_pods(&database).await;
    let set = replicaset("a", "set");
    feeder.put(1, namespace("a")).put(1, pod("a", "owned").owned_by(&set)).commit().await;
    let paths = ["/v1/resources/pods?namespace=a", "/v1/resources/pods", "/v1/resources/namespaces"];
    let known = &mut paths.map(|path| (path, String::new()));
    assert_eq!(spoiled(&api, known).await, [true; 3]);
    feeder.catch_up().await;
    assert_eq!(spoiled(&api, known).await, [false; 3], "a bookmark");
    feeder.put(2, deployment("a", "web")).put(2, set.clone()).commit().await;
    assert_eq!(spoiled(&api, known).await[..2], [false; 2], "other kinds");
    feeder.put(3, pod("b", "x")).commit().await;
    assert_eq!(spoiled(&api, known).await, [false, true, true], "a pod elsewhere, which counts in usage");
    feeder.put(4, set.owned_by(&deployment("a", "web"))).commit().await;
    assert_eq!(spoiled(&api, known).await[..2], [true; 2], "a pod's workload");
    feeder.state(5, "pods", StreamState::Forbidden, Some("no rights")).commit().await;
    assert_eq!(spoiled(&api, known).await, [true; 3], "the stream's health");

    let etag = known[0].1.clone();
    let others = ["&limit=1", "&view=object", "&format=csv", "&facets=node"].map(|more| format!("{}{more}", paths[0]));
    assert_eq!(spoiled(&api, &mut others.each_ref().map(|path| (path.as_str(), etag.clone()))).await, [true; 4]);

    let relative = &mut [("/v1/resources/pods?where=created_at%3E-1h", String::new())];
    spoiled(&api, relative).await;
    eventually("time spoils it", async || spoiled(&api, relative).await[0]).await;
}

async fn answers_are_compressed_when_asked(database: Database) {
    let (_feeder, api) = three_pods(&database).await;
    for path in ["/v1/resources/pods", "/v1/resources/pods?format=csv", "/v1/changes"] {
        let plain = api.send(path, &[]).await;
        assert!(!plain.headers().contains_key("content-encoding"));
        assert_eq!(api.send(path, &[("accept-encoding", "gzip")]).await.headers()["content-encoding"], "gzip");
        let packed = bytes(api.send(path, &[("accept-encoding", "zstd")]).await).await;
        assert_eq!(zstd::decode_all(&packed[..]).unwrap(), bytes(plain).await);
    }
    // A compressor would hold events back.
    let watch = api.send("/v1/watch", &[("accept-encoding", "gzip")]).await;
    assert!(!watch.headers().contains_key("content-encoding"));
}

fn repeated(term: &str, times: usize, separator: &str) -> String {
    (0..times).map(|number| term.replace('#', &number.to_string())).collect::<Vec<_>>().join(separator)
}

async fn bad_parameters_are_refused_by_name(database: Database) {
    let (_feeder, api) = three_pods(&database).await;
    let (too_many_tests, too_long) = (repeated("name~#", 401, ","), "x".repeat(33 << 10));
    let shared = [
        ("colour", "red", "no such parameter"),
        ("cluster", "west", "no cluster \"west\"; use one of: east"),
        ("where", "restart>1", "no column \"restart\""),
        ("where", "restarts>many", "a whole number"),
        ("where", "restarts>99999999999999999999", "a whole number"),
        ("where", "memory_request_bytes>lots", "such as 512Mi"),
        ("where", "claims>a", "has no order"),
        ("where", "name=a\0", "NUL"),
        ("where", &too_many_tests, "limit of 400 tests"),
        ("where", &format!("name~{}", "_".repeat(2049)), "limit of 2048 bytes"),
        ("search", &"_".repeat(2049), "limit of 2048 bytes"),
        ("labelSelector", "a in b", "not a requirement"),
        ("view", "table", "use one of: row, object"),
        ("fields", "label.-", "not a key"),
        ("fields", &repeated("label.a#", 201, ","), "at most 200"),
    ];
    let of_lists = [
        ("limit", "1001", "from 0 to 1000"),
        ("limit", "-1", "from 0 to 1000"),
        ("page", "0", "from 1 to"),
        ("cursor", "abc", "not a next_cursor"),
        ("sort", "size", "no column"),
        ("sort", &repeated("label.a#", 9, ","), "at most 8"),
        ("facets", "size", "no column"),
        ("at", "yesterday", "not a time"),
        ("format", "xml", "use one of: json, csv, jsonl"),
    ];
    let of_watches = [("sort", "name", "no such"), ("at", "-1h", "no such"), ("position", "abc", "not a position")];
    let of_changes = [
        ("op", "patched", "use one of: added"),
        ("resource", "widgets", "no kind"),
        ("limit", "0", "from 1 to 1000"),
        ("position", "abc", "not a position"),
        ("cursor", "abc", "not a position"),
    ];
    for (path, cases) in [
        ("/v1/resources/pods?", [&shared[..], &of_lists].concat()),
        ("/v1/watch?kind=pods&", [&shared[..], &of_watches].concat()),
        ("/v1/changes?", [&shared[..2], &of_changes].concat()),
        ("/v1/resources/nodes?", vec![("namespace", "a", "not in namespaces")]),
        ("/v1/watch?kind=nodes&", vec![("namespace", "a", "not in namespaces")]),
        ("/v1/resources/pods?format=csv&", vec![("view", "object", "format=jsonl"), ("facets", "node", "only rows")]),
        ("/v1/resources/pods?limit=1&", vec![("limit", "2", "more than once")]),
    ] {
        for (parameter, value, cause) in cases {
            let problem = api.expect(StatusCode::BAD_REQUEST, &format!("{path}{parameter}={}", encode(value))).await;
            assert_eq!(problem["parameter"], parameter, "{path} {problem}");
            assert!(problem["detail"].as_str().unwrap().contains(cause), "{path} {problem}");
        }
    }
    let answer = api.send(&format!("/v1/resources/pods?search={too_long}"), &[]).await;
    assert_eq!(answer.status(), StatusCode::BAD_REQUEST);
    assert_eq!(answer.headers()["content-type"], "application/problem+json");
    for path in ["/v1/resources/widgets", "/v1/watch?kind=widgets"] {
        assert!(api.expect(StatusCode::NOT_FOUND, path).await["choices"].as_array().unwrap().contains(&json!("pods")));
    }
}

async fn the_largest_queries_are_answered(database: Database) {
    let (_feeder, api) = three_pods(&database).await;
    for (query, total) in [
        (format!("where={}", repeated("name!~#", 400, ",")), 3),
        (format!("where=name~{}", repeated("#", 400, "|")), 0),
        (format!("where=name=x|{}", repeated("#", 5000, "|")), 1),
        (format!("labelSelector=app+in+(cart,{})", repeated("#", 199, ",")), 3),
        (format!("labelSelector={}", repeated("a#!=b", 200, ",")), 3),
        (format!("namespace=a,{}", repeated("#", 5000, ",")), 3),
        (format!("fields={}", repeated("label.a#", 200, ",")), 3),
        (format!("search={}", "_".repeat(2048)), 0),
        (format!("search={}{}", encode("é"), "a".repeat(2046)), 0),
        (format!("sort={0}&facets={0}&limit=1&page=1000000", repeated("label.a#", 8, ",")), 3),
    ] {
        assert_eq!(api.json(&format!("/v1/resources/pods?{query}")).await["total"], total, "{query:.40}");
    }
}

async fn a_list_column_matches_whole_elements(database: Database) {
    let (mut feeder, api) = three_pods(&database).await;
    let volumes = ["data-1", "x\"y"].map(|claim| json!({"persistentVolumeClaim": {"claimName": claim}}));
    feeder.put(2, pod("a", "x").with(json!({"spec": {"volumes": volumes}}))).commit().await;
    for (element, total) in [("data-1", 1), ("x\"y", 1), ("data", 0), ("y", 0), (",", 0)] {
        let path = format!("/v1/resources/pods?where=claims={}", encode(&format!("'{element}'")));
        assert_eq!(api.json(&path).await["total"], total, "{element}");
    }
}

async fn no_garbled_query_is_a_server_error(database: Database) {
    let (_feeder, api) = three_pods(&database).await;
    let random = &mut fastrand::Rng::with_seed(7);
    let columns = ["name", "restarts", "created_at", "labels", "claims", "unbounded", "label.app", "cluster", "é"];
    let signs = ["=", "!=", "~", "!~", ">", "<=", ",", " in "];
    let pieces = [
        "1", "-1", "9e99", "1Ei", "-99999y", "now", "é", "[", "]", "^", "\\", "\"", "'", "|", "(", ")", ":", "$1",
        "true",
    ];
    let mut answered = 0;
    for _ in 0..500 {
        let mut text = [*pick(random, &columns), *pick(random, &signs)].concat();
        text.extend((0..random.u8(..4)).map(|_| *pick(random, &pieces)));
        let name = pick(random, &["where", "where", "where", "labelSelector", "search", "sort", "facets"]);
        let status = api.send(&format!("/v1/resources/pods?{name}={}", encode(&text)), &[]).await.status();
        assert!([StatusCode::OK, StatusCode::BAD_REQUEST].contains(&status), "{name}={text}: {status}");
        answered += usize::from(status.is_success());
    }
    assert!((50..450).contains(&answered), "{answered}");
}
