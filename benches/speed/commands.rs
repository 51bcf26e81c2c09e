//! The command line and SQL, each from the start of the process to its end.

use std::time::Instant;

use anyhow::Result;

use crate::pages::{Requests, SLOW_ROUNDS};
use crate::program::Program;
use crate::report::{Report, percentile};

type Draw = fn(&mut Requests) -> String;

const GETS: [(&str, Draw); 5] = [
    ("50 pods", |_| "get pods --limit 50".into()),
    ("one pod", |from| {
        let pod = from.pod();
        let [name, namespace] = ["name", "namespace"].map(|column| pod[column].as_str().unwrap_or_default());
        format!("get pod {name} -n {namespace} -o yaml")
    }),
    ("pods by two labels", |from| format!("get pods --limit 50 -l {}", from.labels(2, "="))),
    ("every node", |_| "get nodes".into()),
    ("every pod of a large namespace", |from| format!("get pods -n {}", from.namespace())),
];

const QUERIES: [(&str, &str); 5] = [
    ("pods by status", "SELECT status, count(*) FROM pods GROUP BY 1"),
    ("requests by namespace", "SELECT namespace, sum(cpu_request_millis) FROM pods GROUP BY 1"),
    ("containers by image", "SELECT image, count(*) FROM containers GROUP BY 1 ORDER BY 2 DESC LIMIT 20"),
    ("pods by a label", "SELECT count(*) FROM pods WHERE labels ->> 'app' = 'api'"),
    ("fullest quotas", "SELECT * FROM quota_usage ORDER BY used / NULLIF(hard, 0) DESC NULLS LAST LIMIT 20"),
];

pub fn time(program: &Program, requests: &mut Requests, report: &Report) -> Result<()> {
    for (name, draw) in GETS {
        let arguments = || draw(requests).split(' ').map(String::from).collect();
        report.figure(&format!("`get`: {name}"), median(program, arguments)?, 50.0, "ms");
    }
    for (name, query) in QUERIES {
        report.millis(&format!("`sql`: {name}"), median(program, || vec!["sql".into(), query.into()])?, 100.0);
    }
    Ok(())
}

fn median(program: &Program, mut arguments: impl FnMut() -> Vec<String>) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..SLOW_ROUNDS {
        let (arguments, started) = (arguments(), Instant::now());
        program.output(&arguments.iter().map(String::as_str).collect::<Vec<_>>())?;
        times.push(started.elapsed().as_secs_f64() * 1000.0);
    }
    Ok(percentile(&mut times, 50))
}
