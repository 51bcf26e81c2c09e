//! `kubetables place`, and the tables of Open Cluster Management.

mod hub;

use serde_json::json;

use crate::on_both_databases;
use crate::secrets::{logged_bodies, raw_contents};
use crate::support::control_plane::ControlPlane;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::tables::Tables;
use hub::{Hub, MARK, condition, name};

const APPLY: &[&str] = &["--apply"];
/// Long enough for one look at the hub on a busy machine.
const HASTY: &[&str] = &["--apply", "--timeout", "6s"];
const ACTIONS: &str = "SELECT actor, verb, outcome, count(*) FROM actions GROUP BY 1, 2, 3 ORDER BY 2, 3";

async fn an_application_is_previewed_applied_and_removed(database: Database) {
    let hub = Hub::new(&database).await;
    let patch = "{kind: ConfigMap, name: look, merge: {data: {colour: blue}}}";
    hub.want(&format!(
        "{{name: lab, cluster: @c, namespace: trial, patches: [{patch}]}}, {{name: prod, labels: {{region: eu}}, count: 2}}"
    ));
    let dry = [
        "lab placed [c]",
        "prod undecided deciding needs its Placement on the hub",
        "planned create c/cart-lab-web",
        "planned create c/cart-lab-login",
        "planned create placements/cart-prod",
    ];
    assert_eq!(hub.place(&["--apply", "--dry-run"], true).await, dry);
    assert!(hub.items(&hub.path("placements")).await.is_empty());
    hub.kubetables.fails(&["sql", "SELECT 1"]).await;

    let preview = hub.start(&[]);
    hub.decide(&hub.placement("prod", 1).await, &["b", "a"]).await;
    let report = hub.finish(preview, true).await;
    assert_eq!([&report[1], &report[4]], ["prod placed [a,b]", "done create placements/cart-prod"]);
    let printed = hub.kubetables.ok(&hub.args(&[])).await;
    assert_eq!(printed.matches("kind: ManifestWork").count(), 6, "{printed}");
    assert!(printed.contains("word: REDACTED") && !printed.contains(MARK), "{printed}");
    assert!(hub.works().await.is_empty());

    // A worker holds the store from here on.
    let _worker = hub.kubetables.listen(&["run", "--kinds", "mcl,placements,placementdecisions,manifestworks"]).await;
    hub.place(APPLY, true).await;
    assert_eq!(hub.works().await.len(), 6);
    let works = hub.items(&hub.works_path("c")).await;
    let [login, web] = [0, 1].map(|at| &works[at]["spec"]["workload"]["manifests"]);
    assert_eq!(login[0]["stringData"]["word"], MARK);
    assert_eq!([&web[0]["data"]["colour"], &web[0]["metadata"]["namespace"]], ["blue", "trial"]);
    assert_eq!(web[1]["metadata"], json!({"name": "shop"}));
    assert_eq!(hub.place(APPLY, true).await, ["lab placed [c]", "prod placed [a,b]"]);
    assert_eq!(hub.items(&hub.works_path("c")).await, works);

    let feedback = json!({"values": [{"name": "word", "fieldValue": {"type": "String", "string": MARK}}]});
    let resource =
        json!({"resourceMeta": {"ordinal": 0, "kind": "Secret"}, "conditions": [], "statusFeedback": feedback});
    let status =
        json!({"conditions": [condition("Applied", "True", "Done")], "resourceStatus": {"manifests": [resource]}});
    hub.plane.patch_status(&format!("{}/{}", hub.works_path("c"), name(&works[0])), status).await;
    let (tables, namespace, lab) = (Tables::of(&database).await, &hub.namespace, hub.cluster("c"));
    for (query, expected) in [
        (
            format!("status, manifests FROM manifestworks WHERE namespace = '{lab}' ORDER BY name"),
            &["applied 1", "pending 2"][..],
        ),
        (format!("status FROM managedclusters WHERE name = '{lab}' AND accepted"), &["joining"]),
        (format!("status, selected, desired FROM placements WHERE namespace = '{namespace}'"), &["satisfied 2 2"]),
        (format!("selected FROM placementdecisions WHERE namespace = '{namespace}'"), &["1", "1"]),
    ] {
        tables.wait_for(&format!("SELECT {query}"), expected).await;
    }

    hub.want("{name: lab, cluster: @c}");
    assert!(hub.place(&[], true).await.contains(&"planned delete placements/cart-prod".into()));
    assert_eq!((hub.works().await.len(), hub.items(&hub.path("placements")).await.len()), (6, 1));
    assert_eq!(hub.place(APPLY, true).await[1], "done update c/cart-lab-web");
    assert_eq!(hub.works().await, ["c/cart-lab-login", "c/cart-lab-web"]);
    hub.want("");
    hub.place(APPLY, true).await;
    assert!(hub.works().await.is_empty() && hub.items(&hub.path("placements")).await.is_empty());
    let actions = ["admin create succeeded 7", "admin delete succeeded 7", "admin update succeeded 2"];
    assert_eq!(tables.lines(ACTIONS).await, actions);
    for text in [raw_contents(&database).await, logged_bodies(&tables).await] {
        assert!(text.contains("cart-lab-login") && !text.contains(MARK));
    }
}

async fn an_environment_moves_only_on_a_decision_that_fits(database: Database) {
    let hub = Hub::new(&database).await;
    hub.want("{name: prod, labels: {region: eu, tier: gold}}");
    let run = hub.start(APPLY);
    hub.decide(&hub.placement("prod", 1).await, &["a"]).await;
    hub.finish(run, true).await;
    let settled = ["a/cart-prod-login", "a/cart-prod-web"];

    hub.want("{name: prod, labels: {region: us}}");
    let report = hub.place(HASTY, false).await;
    assert_eq!(
        report[0],
        "prod unplaceable no decision in 6s: the hub still chooses a, which does not have the labels"
    );
    let placement = hub.placement("prod", 2).await;
    let selector = &placement["spec"]["predicates"][0]["requiredClusterSelector"]["labelSelector"];
    assert_eq!(selector["matchLabels"], json!({"region": "us"}));
    assert_eq!(hub.works().await, settled);

    hub.decide(&placement, &[]).await;
    assert_eq!(hub.place(APPLY, false).await, ["prod unplaceable NoMatch: said the hub"]);
    assert_eq!(hub.works().await, settled);

    // That refusal was for the earlier labels.
    hub.want("{name: prod, labels: {tier: gold}}");
    assert!(hub.place(HASTY, false).await[0].contains("answer from before the update stands"));
    hub.decide(&hub.placement("prod", 3).await, &["c"]).await;
    let moved = ["done create c/cart-prod-web", "done create c/cart-prod-login"];
    assert_eq!(hub.place(APPLY, true).await[1..3], moved);
    assert_eq!(hub.works().await, ["c/cart-prod-login", "c/cart-prod-web"]);

    // With no garbage collector here, the decision outlives its Placement.
    hub.plane.delete(&hub.path(&format!("placements/{}", name(&placement)))).await;
    assert!(hub.place(HASTY, false).await[0].contains("the hub has chosen no cluster"));
}

async fn one_environment_does_not_hold_up_the_others(database: Database) {
    let hub = Hub::new(&database).await;
    hub.want("{name: slow, labels: {region: mars}}, {name: typo, cluster: @z}, {name: lab, cluster: @c}");
    let mut run = hub.start(&["--apply", "--timeout", "10m"]);
    eventually("the lab has its works", async || hub.works().await.len() == 2).await;
    run.assert_running();
    hub.decide(&hub.placement("slow", 1).await, &[]).await;
    let report = hub.finish(run, false).await;
    assert_eq!([&report[0], &report[2]], ["slow unplaceable NoMatch: said the hub", "lab placed [c]"]);
    assert!(report[1].starts_with("typo unplaceable the hub has no managed cluster z"), "{report:?}");
}

async fn objects_of_others_are_left_alone(database: Database) {
    let hub = Hub::new(&database).await;
    hub.want("{name: lab, cluster: @c}, {name: prod, labels: {region: eu}}");
    let run = hub.start(APPLY);
    let placement = hub.placement("prod", 1).await;
    hub.decide(&placement, &["a"]).await;
    hub.finish(run, true).await;

    let mut copy = hub.items(&hub.works_path("c")).await.remove(0);
    let disown = json!({"metadata": {"labels": {"app.kubernetes.io/managed-by": "other"}}});
    let paths =
        [format!("{}/{}", hub.works_path("c"), name(&copy)), hub.path(&format!("placements/{}", name(&placement)))];
    let foreign = [hub.plane.patch(&paths[0], disown.clone()).await, hub.plane.patch(&paths[1], disown).await];
    copy["metadata"] = json!({"name": "copy-1", "labels": copy["metadata"]["labels"]});
    hub.plane.create(&hub.works_path("c"), copy).await;

    hub.want("{name: lab, cluster: @c, namespace: other}, {name: prod, labels: {region: us}}");
    let errors = hub.kubetables.fails(&hub.args(APPLY)).await;
    assert_eq!(errors.matches("does not belong to this application").count(), 2, "{errors}");
    hub.want("");
    hub.place(APPLY, true).await;
    assert_eq!(hub.works().await, ["c/cart-lab-login", "c/copy"]);
    assert_eq!([hub.plane.get(&paths[0]).await, hub.plane.get(&paths[1]).await], foreign);
}

async fn a_refused_write_is_recorded_and_removes_nothing(database: Database) {
    let hub = Hub::new(&database).await;
    hub.want("{name: lab, cluster: @c}");
    hub.place(APPLY, true).await;
    hub.plane.delete(&format!("/api/v1/namespaces/{}", hub.cluster("a"))).await;
    let probe = hub.items(&hub.works_path("c")).await.remove(0);
    let probe =
        json!({"apiVersion": probe["apiVersion"], "kind": "ManifestWork", "metadata": {"name": "probe"}, "spec": {}});
    let path = format!("{}?dryRun=All", hub.works_path("a"));
    eventually("the namespace takes no more", async || {
        hub.plane.request(http::Method::POST, &path, Some(probe.clone())).await.is_err()
    })
    .await;

    hub.want("{name: lab, cluster: @a}");
    assert_eq!(hub.place(APPLY, false).await[1..], ["failed create a/cart-lab-web", "failed create a/cart-lab-login"]);
    assert_eq!(hub.works().await, ["c/cart-lab-login", "c/cart-lab-web"]);
    assert_eq!(Tables::of(&database).await.lines(ACTIONS).await, ["admin create failed 2", "admin create succeeded 2"]);
}

#[tokio::test]
async fn a_wrong_file_cluster_or_user_is_named() {
    let database = Database::sqlite().await;
    let hub = Hub::new(&database).await;
    hub.want("{name: lab}");
    assert!(hub.kubetables.fails(&hub.args(APPLY)).await.contains("line 11: this environment needs a cluster"));
    hub.want("{name: lab, cluster: @c}");
    for (kubeconfig, expected) in [
        (ControlPlane::shared().await.kubeconfig("admin"), "is not an Open Cluster Management hub"),
        (hub.plane.kubeconfig("alice"), "cannot list resource \"manifestworks\""),
    ] {
        let error = hub.kubetables.clone().with_kubeconfig(kubeconfig).fails(&hub.args(APPLY)).await;
        assert!(error.contains(expected), "{error}");
    }
}

on_both_databases!(
    an_application_is_previewed_applied_and_removed,
    an_environment_moves_only_on_a_decision_that_fits,
    one_environment_does_not_hold_up_the_others,
    objects_of_others_are_left_alone,
    a_refused_write_is_recorded_and_removes_nothing,
);
