//! The dashboard in a real browser. It reads only the API, whose own tests cover both databases.

mod browser;

use kubetables::model::stream::StreamState;
use kubetables::model::time;
use reqwest::Method;
use serde_json::{Value, json};

use crate::reports::HOUR;
use crate::support::binary::{Kubetables, Server, TOKEN};
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Feeder, deployment, namespace, object, pod};
use crate::support::tenant::{Tenant, pod_requesting};
use browser::{Browser, ENTER};

const MARKUP: &str = "<img src=x onerror=alert(1)>";
const FIRST_ROW: &str = "main tbody tr";

/// A cluster as it has been for two days, but for a pod `gone`, which was deleted half an hour ago.
struct Scene {
    server: Server,
    feeder: Feeder,
    _database: Database,
}

fn numbered_pod(number: usize) -> Value {
    let mut pod = pod("shop", &format!("web-{number:02}"));
    pod["status"]["containerStatuses"][0]["restartCount"] = json!(number);
    pod
}

impl Scene {
    async fn new() -> Scene {
        let (database, then) = (Database::sqlite().await, time::now() - 48 * HOUR);
        let mut feeder = Feeder::new(&database, "prod").await;
        let (mut node, mut odd) = (object("v1", "Node", "", "node-1"), object("v1", "ConfigMap", "shop", MARKUP));
        node["status"] = json!({"allocatable": {"cpu": "12", "memory": "16Gi", "pods": "110"}});
        node["status"]["conditions"] = json!([{"type": "Ready", "status": "True"}]);
        odd["metadata"]["labels"] = json!({"note": MARKUP});
        odd["metadata"]["annotations"] = json!({"note": MARKUP});
        let mut quota = object("v1", "ResourceQuota", "shop", "compute");
        quota["spec"] = json!({"hard": {"requests.cpu": "8"}});
        let mut web = deployment("shop", "web");
        web["metadata"]["annotations"] =
            json!({"meta.helm.sh/release-name": "store", "meta.helm.sh/release-namespace": "shop"});
        feeder.list(then, "pods", (0..60).map(numbered_pod).chain([pod("shop", "gone")]));
        feeder.list(then, "nodes", [node]).list(then, "namespaces", [namespace("shop")]);
        feeder.list(then, "configmaps", [odd]).list(then, "resourcequotas", [quota]);
        feeder.list(then, "deployments.apps", [web]).label(&[("env", "prod")]).await;
        feeder.delete(time::now() - HOUR / 2, pod("shop", "gone")).catch_up().await;
        Scene { server: Kubetables::new(&database).listen(&["serve"]).await, feeder, _database: database }
    }

    async fn visit(&self, path: &str) -> Browser {
        let browser = Browser::start().await;
        browser.open(&format!("{}{path}#token={TOKEN}", self.server.url)).await;
        browser
    }
}

#[tokio::test]
async fn the_link_and_the_form_sign_in() {
    let scene = Scene::new().await;
    let browser = scene.visit("/").await;
    browser.shows("h1", "Overview").await;
    let traces = browser.evaluate("[location.href, document.cookie, localStorage.length]").await;
    assert_eq!(traces, json!([format!("{}/", scene.server.url), "", 0]));

    // A request that is still on its way would be refused after signing out.
    browser.shows(".gauges", "requests.cpu").await;
    browser.click(".side footer button:last-child").await;
    browser.shows("h1", "Sign in").await;
    assert_eq!(browser.errors().await, json!([]));
    browser.type_in("[name=token]", &format!("wrong{ENTER}")).await;
    browser.shows(".failure", "not valid").await;
    assert!(browser.errors().await.to_string().contains("401"));
    browser.evaluate("document.forms[0].reset()").await;
    browser.type_in("[name=token]", &format!("{TOKEN}{ENTER}")).await;
    browser.shows("h1", "Overview").await;
}

#[tokio::test]
async fn the_cookie_reads_but_does_not_write_for_other_sites() {
    let scene = Scene::new().await;
    let login = scene.server.request(Method::POST, "/v1/login").header("origin", "https://example.org");
    let login = login.send().await.unwrap();
    let (cookie, attributes) = login.headers()["set-cookie"].to_str().unwrap().split_once(';').unwrap();
    assert!(attributes.ends_with("HttpOnly; SameSite=Strict; Secure"), "{attributes}");
    let with_cookie = |method, path| scene.server.anonymous(method, path).header("cookie", cookie);
    assert_eq!(with_cookie(Method::GET, "/v1/status").send().await.unwrap().status(), 200);
    let write = || with_cookie(Method::POST, "/v1/sql").body("SELECT 1");
    assert_eq!(write().send().await.unwrap().status(), 403);
    assert_eq!(write().header("x-requested-with", "a page").send().await.unwrap().status(), 200);

    // A token that is no longer valid can be put away, but not by another site.
    let logout = || scene.server.anonymous(Method::POST, "/v1/logout");
    let stale = || logout().header("cookie", format!("{cookie}-stale"));
    for (request, removes) in
        [(stale().header("x-requested-with", "a page"), true), (stale(), false), (logout(), false)]
    {
        assert_eq!(request.send().await.unwrap().headers().contains_key("set-cookie"), removes);
    }

    let page = scene.server.anonymous(Method::GET, "/").send().await.unwrap();
    assert!(page.headers()["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'"));
}

#[tokio::test]
async fn a_list_sorts_pages_filters_and_stays_live() {
    let mut scene = Scene::new().await;
    let browser = scene.visit("/ui/resources/pods").await;
    browser.click("th[data-key=restarts] a").await;
    browser.shows(FIRST_ROW, "web-59").await;
    browser.click("a[rel=next]").await;
    browser.shows(".range", "51–60 of 60").await;
    browser.shows(FIRST_ROW, "web-09").await;
    browser.type_in("input.search", "web-1").await;
    browser.shows(".range", "1–10 of 10").await;
    browser.type_in("[name=where]", &format!("restarts<13{ENTER}")).await;
    browser.shows(".range", "1–3 of 3").await;
    browser.open(browser.evaluate("location.href").await.as_str().unwrap()).await;
    browser.shows(FIRST_ROW, "web-12").await;

    browser.open(&format!("{}/ui/resources/pods?sort=-restarts", scene.server.url)).await;
    browser.shows(FIRST_ROW, "web-59").await;
    let choose = "(link => (link.focus(), getSelection().selectAllChildren(link)))";
    browser.evaluate(&format!("{choose}(document.querySelector('a[title=web-30]'))")).await;
    let mut risen = numbered_pod(30);
    risen["status"]["containerStatuses"][0]["restartCount"] = json!(99);
    scene.feeder.put(time::now(), risen).catch_up().await;
    browser.shows(FIRST_ROW, "web-30").await;
    let kept = browser.evaluate("[document.activeElement.title, String(getSelection())]").await;
    assert_eq!(kept, json!(["web-30", "web-30"]));

    scene.feeder.state(time::now(), "pods", StreamState::Forbidden, Some("no right")).commit().await;
    browser.shows(".banner.stale", "pods in prod (forbidden)").await;
    assert_eq!(browser.errors().await, json!([]));
}

#[tokio::test]
async fn the_time_control_shows_the_past() {
    let scene = Scene::new().await;
    let browser = scene.visit("/ui/resources/pods?search=gone").await;
    browser.shows("main .state", "Nothing matches").await;
    browser.click(".top .menu summary").await;
    browser.click(".presets button:nth-child(2)").await;
    browser.shows(".banner.past", "viewing the past").await;
    browser.click("a[title=gone]").await;
    browser.shows("h1", "goneRunning").await;
    browser.click(".banner.past a").await;
    browser.shows("main .state", "does not exist now").await;
    browser.click("main .state a").await;
    browser.shows(".timeline li", "deleted").await;
    assert_eq!(browser.errors().await, json!([]));
}

#[tokio::test]
async fn every_page_shows_its_data_and_markup_stays_text() {
    let scene = Scene::new().await;
    let browser = scene.visit("/").await;
    browser.shows(".figures", "6 cores of 12 cores").await;
    browser.shows(".gauges", "requests.cpu 6 of 8").await;
    let odd = format!("objects/prod/configmaps/shop/{MARKUP}");
    for (path, selector, text) in [
        ("reports/capacity", ".bars", "50%"),
        ("namespaces", FIRST_ROW, "75%"),
        ("namespaces/prod/shop", ".gauges", "6 of 8"),
        ("nodes", ".node", "60 pods"),
        ("applications", FIRST_ROW, "store"),
        ("applications/prod/shop/store", "[data-key=Deployments]", "web"),
        ("objects/prod/deployments.apps/shop/web", ".facts", "Desired"),
        ("objects/prod/pods/shop/web-01", "[data-key=Containers]", "cpu 100m"),
        ("changes", ".feed", "gone"),
        ("status?clusterSelector=env%3Dprod", "main .tags", "env=prod"),
        ("resources/pods?clusterSelector=env%3Dtest", "main .state", "No pods"),
        ("resources/configmaps", FIRST_ROW, MARKUP),
        (&odd, ".tags", MARKUP),
        (&format!("{odd}?tab=yaml"), ".yaml", MARKUP),
    ] {
        browser.open(&format!("{}/ui/{path}", scene.server.url)).await;
        browser.shows(selector, text).await;
        assert_eq!(browser.evaluate("document.querySelectorAll('main img').length").await, 0, "{path}");
    }
    browser.click(".side a[href='/ui/sql']").await;
    browser.type_in("textarea", "SELECT name FROM configmaps").await;
    browser.click("main .primary").await;
    browser.shows(FIRST_ROW, MARKUP).await;
    assert_eq!(browser.errors().await, json!([]));
}

#[tokio::test]
async fn a_tenant_signs_in_and_every_page_works() {
    let (tenant, database) = (Tenant::new().await, Database::sqlite().await);
    let namespace = &tenant.namespace;
    tenant.create("pods", "web", pod_requesting("100m", "64Mi")).await;
    tenant.plane.grant("alice", namespace, &["list"], &["pods"]).await;
    let command = ["run", "--auth", "kubernetes", "--context", "east=test", "--context", "west=test"];
    let server = tenant.kubetables(&database).listen(&tenant.narrow(&command, "pods,configmaps")).await;
    eventually("both clusters are synced", async || server.json("/v1/resources/pods").await["total"] == 2).await;
    let browser = Browser::start().await;
    browser.open(&server.url).await;
    browser.type_in("[name=token]", "alice-token").await;
    browser.type_in("[name=cluster]", &format!("east{ENTER}")).await;
    browser.shows(".side .caller", "alice").await;
    let offered = browser.evaluate("document.querySelector('.side nav').textContent").await.to_string();
    assert!(offered.contains("Pods") && !["SQL", "Capacity", "Nodes"].iter().any(|page| offered.contains(page)));
    for (path, selector, text) in [
        ("", ".figures", "Pods1"),
        ("?cluster=east", ".figures", "by these pods"),
        ("namespaces", FIRST_ROW, namespace),
        (&format!("namespaces/east/{namespace}"), ".figures", "Servicesunknown"),
        (&format!("objects/east/pods/{namespace}/web"), "[data-key=Containers]", "cpu 100m"),
        ("resources/pods", ".range", "1–1 of 1"),
        ("resources/configmaps", "main .state", "may not list"),
        ("applications", ".notice", "only what alice may list"),
        ("reports/pending_pods", "main", "counts only what alice may list"),
        ("nodes", "main .state", "No nodes"),
        ("changes", ".feed", "web"),
        ("status", "main", "1 stream"),
    ] {
        browser.open(&format!("{}/ui/{path}", server.url)).await;
        browser.shows(selector, text).await;
    }
    assert_eq!(browser.errors().await, json!([]));
    browser.open(&format!("{}/ui/sql", server.url)).await;
    browser.shows("main .state", "Your token does not allow this").await;
}
