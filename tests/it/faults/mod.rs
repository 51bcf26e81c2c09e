//! The guarantees under faults.

mod churn;
mod drift;
mod field;
mod inject;
mod oracle;
mod run;

use serde_json::Value;

const ONCE: &[&str] = &["sync", "--once"];
const CHANGES: &str = "SELECT op, name FROM changes ORDER BY seq";

fn version(object: &Value) -> u64 {
    object["metadata"]["resourceVersion"].as_str().unwrap().parse().unwrap()
}
