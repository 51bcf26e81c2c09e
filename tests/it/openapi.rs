//! `/openapi.json` against what the handlers accept. `scripts/check-openapi` checks their answers.

use std::collections::BTreeSet;

use kubetables::model::time;
use reqwest::StatusCode;
use serde_json::Value;

use crate::on_both_databases;
use crate::support::binary::{Kubetables, Server};
use crate::support::database::Database;
use crate::support::feeder::{Feeder, pod};

/// The parameters that a handler lists when it is given one that it does not know.
async fn accepted(server: &Server, method: &str, path: &str, query: &str) -> BTreeSet<String> {
    let request = server.request(method.parse().unwrap(), &format!("{path}?{query}&unknown=1"));
    let problem: Value = request.send().await.unwrap().json().await.unwrap();
    assert_eq!((&problem["status"], &problem["parameter"]), (&400.into(), &"unknown".into()), "{path}: {problem}");
    serde_json::from_value(problem["choices"].clone()).unwrap()
}

async fn each_route_takes_exactly_its_documented_parameters(database: Database) {
    let mut feeder = Feeder::new(&database, "eu").await;
    feeder.put(time::now(), pod("shop", "web")).catch_up().await;
    let server = Kubetables::new(&database).listen(&["serve"]).await;
    let document = server.json("/openapi.json").await;
    let pods = &document["components"]["schemas"]["pods.Row"]["properties"];
    assert_eq!(pods["restarts"]["type"][0], "integer");

    let mut ids = BTreeSet::new();
    for (template, methods) in document["paths"].as_object().unwrap() {
        let samples =
            [("kind", "pods"), ("resources", "pods"), ("name", "web"), ("cluster", "eu"), ("namespace", "shop")];
        let path =
            samples.iter().fold(template.clone(), |path, (name, sample)| path.replace(&format!("{{{name}}}"), sample));
        for (method, operation) in methods.as_object().unwrap() {
            let method = method.to_uppercase();
            assert!(ids.insert(operation["operationId"].as_str().unwrap()), "{template}");
            let anonymous = server.anonymous(method.parse().unwrap(), &path).send().await.unwrap().status();
            let is_open = operation["security"].is_array();
            assert_eq!(anonymous, if is_open { StatusCode::OK } else { StatusCode::UNAUTHORIZED }, "{template}");
            // Probes and KubeSphere's lists refuse no parameter. A unit test covers the latter.
            if is_open
                || operation["parameters"].to_string().contains("\"paging\"")
                || template.ends_with("{resources}")
            {
                continue;
            }
            let in_query = operation["parameters"].as_array().unwrap().iter().filter(|own| own["in"] == "query");
            let documented: BTreeSet<String> = in_query.map(|own| own["name"].as_str().unwrap().into()).collect();
            let required = if template == "/v1/diff" { "from=-1h" } else { "" };
            let mut taken = accepted(&server, &method, &path, required).await;
            if template == "/v1/watch" {
                taken.extend(accepted(&server, &method, &path, "kind=pods").await);
            }
            assert_eq!(documented, taken, "{template}");
        }
    }
    assert!(ids.contains("get_v1_resources_deployments_apps") && ids.contains("get_openapi_json"));
}
on_both_databases!(each_route_takes_exactly_its_documented_parameters);
