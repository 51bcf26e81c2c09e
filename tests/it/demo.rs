//! `kubetables demo`

use std::path::Path;

use serde_json::json;

use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::eventually;

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn serves_a_live_fleet_with_a_past_and_leaves_nothing_behind() {
    let database = Database::sqlite().await;
    let mut server = Kubetables::new(&database).listen(&["demo"]).await;
    let log = server.process.stderr();
    let path = Path::new(log.split_once("KUBETABLES_DB=").unwrap().1.lines().next().unwrap());
    assert!(path.exists());

    let pods = server.json("/v1/resources/pods?facets=status").await;
    for status in ["Running", "Completed", "Pending", "CrashLoopBackOff", "ImagePullBackOff"] {
        assert!(pods["facets"]["status"][status].is_number(), "{status}: {}", pods["facets"]);
    }
    let status = server.json("/v1/status").await;
    assert_eq!((&status["current"], &status["problems"]), (&json!(true), &json!([])));
    for fact in [
        "(SELECT count(*) FROM pods) > 200",
        "(SELECT min(observed_at) FROM changes) < date('now', '-6 days')",
        "(SELECT count(DISTINCT labels ->> 'team') FROM namespaces_history WHERE name = 'search') = 2",
        "(SELECT count(*) FROM nodes WHERE NOT ready) = 1",
        "EXISTS (SELECT 1 FROM pods WHERE last_termination_reason = 'OOMKilled' AND workload_name = 'indexer')",
        "NOT EXISTS (SELECT 1 FROM objects WHERE body LIKE '%c2FtcGxl%' OR body LIKE '%managedFields%')",
        "NOT EXISTS (SELECT 1 FROM sync_gaps)",
        "(SELECT min(used = reported_used AND used <= hard) FROM quota_usage)",
    ] {
        let answer =
            server.request(reqwest::Method::POST, "/v1/sql?format=csv").body(format!("SELECT {fact} AS holds"));
        assert_eq!(answer.send().await.unwrap().text().await.unwrap(), "holds\n1\n", "{fact}");
    }
    eventually("the fleet changes", async || server.json("/v1/resources/pods").await["position"] != pods["position"])
        .await;

    assert!(server.process.terminate().await.success());
    assert!(!path.parent().unwrap().exists() && !Path::new(database.url()).exists());
}
