//! Modules depend one way.

#![allow(clippy::unwrap_used)]

use std::path::{Path, PathBuf};

use regex::Regex;

/// Each module may use those before it. Any other module sits just below `cli`.
const ORDER: [&str; 13] = [
    "https", "model", "kinds", "query", "db", "store", "metrics", "render", "cluster", "redact", "config", "sync",
    "api",
];

/// The side that reads and the side that watches meet only in the store.
const APART: [(&str, &[&str]); 4] = [
    ("api", &["sync", "cluster"]),
    ("cluster", &["kinds", "query", "store", "render"]),
    ("redact", &["query", "store", "render", "cluster"]),
    ("sync", &["render"]),
];

fn may_use(module: &str, used: &str) -> bool {
    let rank = |name| ORDER.iter().position(|own| *own == name).unwrap_or(ORDER.len() + usize::from(name == "cli"));
    let is_apart = APART.iter().any(|(own, others)| *own == module && others.contains(&used));
    module == used || (rank(used) < rank(module) && !is_apart && (used != "db" || ["store", "fuzz"].contains(&module)))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|extension| *extension == "rs").map(|_| path.into()).into_iter().collect(),
    }
}

#[test]
fn modules_depend_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (paths, innermost) = (Regex::new(r"\bcrate::(\w+|\{[^;]*;)").unwrap(), Regex::new(r"::\{[^{}]*\}").unwrap());
    let (mut uses, mut faults) = (0, Vec::new());
    for file in sources(&root) {
        let (text, file) = (std::fs::read_to_string(&file).unwrap(), file.strip_prefix(&root).unwrap());
        let module = file.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        for found in paths.captures_iter(&text) {
            for path in innermost.replace_all(&found[1], "").split(',') {
                let used = path.trim_matches(|c: char| !c.is_alphabetic()).split("::").next().unwrap();
                uses += 1;
                if !used.is_empty() && !may_use(module, used) {
                    faults.push(format!("{} uses {used}", file.display()));
                }
            }
        }
        if module != "db" && text.contains("sqlx::") {
            faults.push(format!("{} uses a database driver", file.display()));
        }
    }
    assert!(uses > 100);
    assert_eq!(faults, [""; 0]);
}
