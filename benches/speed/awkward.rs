//! Pages that no index or counter was made for, and pages of tenants.

use anyhow::{Result, ensure};

use crate::pages::{Draw, PAGES, PODS, ROUNDS, Requests, median};
use crate::program::{Program, Server};
use crate::report::Report;

/// They are held to the target of a page that is sorted by another column.
const TARGET_MILLIS: f64 = 10.0;

const OF_PODS: [(&str, Draw); 10] = [
    ("A negative selector", |from| format!("labelSelector={}", from.labels(1, "!="))),
    ("A label that is missing", |_| "labelSelector=!tier".into()),
    ("A label and a phase", |from| format!("labelSelector={}&where=phase=Running", from.labels(1, "="))),
    ("A number above a bound", |_| "where=restarts%3E5".into()),
    ("One node", |from| format!("where=node={}", from.pod()["node"].as_str().unwrap_or("none"))),
    ("Name contains two letters", |_| "where=name~zq".into()),
    ("Page number at 50% depth", |from| format!("page={}", from.page_at(50))),
    ("Page number at 80% depth", |from| format!("page={}", from.page_at(80))),
    ("Sorted by a label", |_| "sort=label.app".into()),
    ("One namespace, sorted by name", |from| format!("namespace={}&sort=name", from.namespace())),
];

const OTHERS: [&str; 7] = [
    "/v1/resources/deployments?view=object",
    "/v1/resources/replicasets?view=object&sort=-replicas",
    "/v1/resources/services?view=object&search=api",
    "/v1/resources/nodes",
    "/kapis/resources.kubesphere.io/v1alpha3/pods?limit=50",
    "/kapis/resources.kubesphere.io/v1alpha3/pods?limit=50&sortBy=name",
    "/kapis/resources.kubesphere.io/v1alpha3/deployments?limit=50",
];

pub async fn pages(server: &Server, requests: &mut Requests, report: &Report) -> Result<()> {
    for (name, draw) in OF_PODS {
        let path = || format!("{PODS}?view=object&{}", draw(requests));
        report.millis(name, median(server, ROUNDS / 10, path).await?, TARGET_MILLIS);
    }
    for path in OTHERS {
        report.millis(path, median(server, ROUNDS / 10, || path.into()).await?, TARGET_MILLIS);
    }
    Ok(())
}

/// The tenant and the admin send the same requests, drawn from what the tenant sees.
pub async fn as_tenant(program: &Program, token: &str, seed: u64, report: &Report) -> Result<()> {
    let mut server = program.serve_with(&["--auth", "kubernetes"]).await?;
    server.settle().await?;
    let mut other = std::mem::replace(&mut server.token, token.into());
    let mut requests = Requests::learn(&server, seed).await?;
    ensure!(!requests.namespace().is_empty(), "the tenant sees no pods");
    // A cursor is one caller's own.
    for (name, draw, _) in &PAGES[..5] {
        let (paths, mut times) = (Vec::from_iter((0..ROUNDS).map(|_| requests.page(*draw))), [0.0; 2]);
        for time in &mut times {
            let mut paths = paths.iter().cloned();
            *time = median(&server, ROUNDS, || paths.next().unwrap_or_default()).await?;
            std::mem::swap(&mut server.token, &mut other);
        }
        let [tenant, admin] = times;
        report.figure(&format!("As a tenant: {name} ({tenant:.2} ms)"), tenant / admin, 2.0, "times the admin's");
    }
    Ok(())
}
