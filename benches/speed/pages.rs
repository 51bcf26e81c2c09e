//! Figures of the side that reads. Requests draw their values from the cluster itself, and no two are alike.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cluster::Churn;
use crate::program::Server;
use crate::report::{Report, percentile};

pub const PODS: &str = "/v1/resources/pods";
pub const ROUNDS: usize = 200;
pub const SLOW_ROUNDS: usize = 7;
const CLIENTS: usize = 8;

/// What the dashboard's pages ask for, beyond lists and reports.
const DASHBOARD: [&str; 7] = [
    "/v1/resources/pods?facets=status",
    "/v1/resources/pods?facets=status&search=api",
    "/v1/usage?sort=-quota_percent&limit=50",
    "/v1/usage/series",
    "/v1/changes?order=newest",
    "/v1/status",
    "/v1/applications",
];

pub type Draw = fn(&mut Requests) -> String;

/// Each kind of page, its parameters, and its targets on SQLite and Postgres.
pub const PAGES: [(&str, Draw, [f64; 2]); 6] = [
    ("Page of all pods", |_| String::new(), [1.0, 2.0]),
    ("One namespace, of the largest", |from| format!("namespace={}", from.namespace()), [0.7, 1.4]),
    ("Two labels", |from| format!("labelSelector={}", from.labels(2, "=")), [1.0, 2.0]),
    (
        "One phase",
        |from| format!("where=phase={}", from.random.choice(&from.phases).map_or("", |phase| phase)),
        [1.0, 2.0],
    ),
    ("Name contains", Requests::part_of_a_name, [2.0, 4.0]),
    (
        "Page at 80% depth, by cursor",
        |from| format!("cursor={}", from.random.choice(&from.cursors).map_or("", |cursor| cursor)),
        [1.0, 2.0],
    ),
];

pub struct Requests {
    random: fastrand::Rng,
    total: u64,
    pods: Vec<Value>,
    namespaces: Vec<String>,
    phases: Vec<String>,
    cursors: Vec<String>,
    columns: Vec<String>,
}

fn elements(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

impl Requests {
    pub async fn learn(server: &Server, seed: u64) -> Result<Requests> {
        let sample =
            server.json(&format!("{PODS}?limit=1000&fields=namespace,name,labels,node&facets=namespace,phase")).await?;
        let values = |facet: &str| {
            sample["facets"][facet].as_object().into_iter().flatten().map(|(value, _)| value.clone()).take(5).collect()
        };
        let total = sample["total"].as_u64().context("no total")?;
        let deep = total * 8 / 10 / 50;
        ensure!(deep > 0, "the cluster has too few pods");
        let mut cursors = Vec::new();
        for page in deep..deep + deep.div_ceil(40) {
            cursors.extend(
                server.json(&format!("{PODS}?page={page}&fields=name")).await?["next_cursor"]
                    .as_str()
                    .map(String::from),
            );
        }
        let kinds = server.json("/v1/kinds?kind=pods").await?;
        let columns = elements(&kinds["items"][0]["columns"]).filter(|column| column["type"] != "json");
        Ok(Requests {
            random: fastrand::Rng::with_seed(seed),
            total,
            pods: elements(&sample["items"]).cloned().collect(),
            namespaces: values("namespace"),
            phases: values("phase"),
            cursors,
            columns: columns.filter_map(|column| column["name"].as_str().map(String::from)).collect(),
        })
    }

    /// One of the largest.
    pub fn namespace(&mut self) -> String {
        self.random.choice(&self.namespaces).cloned().unwrap_or_default()
    }

    /// The number of the page of 50 at this share of the depth.
    pub fn page_at(&mut self, percent: u64) -> u64 {
        self.total * percent / 100 / 50 + self.random.u64(1..=2)
    }

    pub fn pod(&mut self) -> Value {
        self.random.choice(&self.pods).cloned().unwrap_or_default()
    }

    /// Some of one pod's labels, each with `operator` between its key and value.
    pub fn labels(&mut self, count: usize, operator: &str) -> String {
        let pod = self.pod();
        let labels = pod["labels"].as_object().into_iter().flatten();
        let pairs = labels.map(|(key, value)| format!("{key}{operator}{}", value.as_str().unwrap_or_default()));
        self.random.choose_multiple(pairs, count).join(",")
    }

    fn part_of_a_name(&mut self) -> String {
        let pod = self.pod();
        let words: Vec<&str> = pod["name"].as_str().unwrap_or_default().split('-').collect();
        format!("where=name~{}", self.random.choice(words).unwrap_or_default())
    }

    /// A page of about 50 whole pods.
    pub fn page(&mut self, draw: Draw) -> String {
        format!("{PODS}?view=object&limit={}&{}", self.random.u32(45..=55), draw(self))
    }
}

pub async fn median(server: &Server, rounds: usize, mut path: impl FnMut() -> String) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..rounds {
        times.push(server.time(&path()).await?);
    }
    Ok(percentile(&mut times, 50))
}

/// Reports the median and the slowest of some requests' medians.
async fn spread(server: &Server, report: &Report, name: &str, paths: Vec<(String, String)>, target: f64) -> Result<()> {
    let mut medians = Vec::new();
    for (label, path) in paths {
        medians.push((median(server, SLOW_ROUNDS, || path.clone()).await?, label));
    }
    medians.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (rank, (time, label)) in [("median", medians.get(medians.len() / 2)), ("slowest", medians.last())]
        .into_iter()
        .filter_map(|(rank, found)| Some((rank, found?)))
    {
        report.millis(&format!("{name}: {rank} ({label})"), *time, target);
    }
    Ok(())
}

pub async fn idle(server: &Server, requests: &mut Requests, report: &Report) -> Result<()> {
    for (name, draw, targets) in PAGES {
        report.millis(name, median(server, ROUNDS, || requests.page(draw)).await?, report.pick(targets));
    }
    let sorts = requests.columns.iter().map(|column| (column.clone(), format!("{PODS}?view=object&sort=-{column}")));
    spread(server, report, "Sorted by another column", sorts.collect(), 10.0).await?;
    let facets = ["status", "phase", "namespace", "node", "qos"]
        .map(|column| (column.into(), format!("{PODS}?view=object&facets={column}")));
    spread(server, report, "Page with a facet", facets.into(), 10.0).await?;
    usage(server, requests, report).await?;

    let answer = server.request(PODS).send().await?;
    let (etag, mut times) = (answer.headers().get("etag").context("no ETag")?.clone(), Vec::new());
    for _ in 0..ROUNDS {
        let started = Instant::now();
        let status = server.request(PODS).header("if-none-match", &etag).send().await?.status();
        times.push(started.elapsed().as_secs_f64() * 1000.0);
        ensure!(status == 304, "pods are changing, so 304 cannot be measured");
    }
    report.millis("304 Not Modified", percentile(&mut times, 50), 0.4);
    Ok(())
}

async fn usage(server: &Server, requests: &mut Requests, report: &Report) -> Result<()> {
    for (name, path) in
        [("Page of 50 namespaces with usage", "/v1/resources/namespaces"), ("Usage of 50 namespaces", "/v1/usage")]
    {
        let page = || format!("{path}?limit=50&page={}", requests.random.u32(1..=5));
        report.millis(name, median(server, ROUNDS / 5, page).await?, 10.0);
    }
    Ok(())
}

pub async fn under_churn(server: &Server, churn: &Churn, requests: &mut Requests, report: &Report) -> Result<()> {
    let (requests, times, is_over) = (RefCell::new(requests), RefCell::new(Vec::new()), Cell::new(false));
    let start = server.position().await?;
    let client = async |first: usize| {
        while server.position().await? == start && !is_over.get() {
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        }
        for (_, draw, _) in PAGES.iter().cycle().skip(first).take_while(|_| !is_over.get()) {
            let path = requests.borrow_mut().page(*draw);
            let time = server.time(&path).await?;
            times.borrow_mut().push(time);
        }
        anyhow::Ok(())
    };
    let clients = futures::future::try_join_all((0..CLIENTS).map(client));
    tokio::try_join!(clients, async { churn.run(8000, 1000).await.map(|()| is_over.set(true)) })?;
    report.millis("Page p99 at 1,000 changes a second, 8 clients", percentile(&mut times.borrow_mut(), 99), 25.0);
    report.figure("Peak memory with those clients", server.peak_mib()?, 128.0, "MiB");
    Ok(())
}

pub async fn history(server: &Server, midway: &str, requests: &mut Requests, report: &Report) -> Result<()> {
    usage(server, requests, report).await?;
    let past =
        PAGES[..5].iter().map(|(name, draw, _)| (name.to_lowercase(), format!("{}&at={midway}", requests.page(*draw))));
    spread(server, report, "Page at a past time", past.collect(), 100.0).await?;
    spread(server, report, "Dashboard", DASHBOARD.map(|path| (path.into(), path.into())).into(), 100.0).await?;
    let reports = server.json("/v1/reports").await?;
    let names: BTreeSet<&str> = elements(&reports["items"]).filter_map(|report| report["name"].as_str()).collect();
    spread(
        server,
        report,
        "Report",
        names.into_iter().map(|name| (name.into(), format!("/v1/reports/{name}"))).collect(),
        100.0,
    )
    .await
}
