//! The databases' own shells, psql and sqlite3.

use std::path::Path;
use std::process::Command;

use super::process::tool;
use super::setting;

/// What the shell prints, with a space between cells and `-` for null, or else its error.
pub fn stock_client(url: &str, args: &[&str]) -> Result<String, String> {
    let (program, format) = match url.starts_with("postgres:") {
        true => (Path::new(&setting("KUBETABLES_TEST_POSTGRES_BIN")).join("psql"), ["-XAt", "-F", " ", "-P", "null=-"]),
        false => (tool("sqlite3"), ["-readonly", "-separator", " ", "-nullvalue", "-"]),
    };
    let output = Command::new(program).args(format).arg(url).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

pub fn stock_query(url: &str, query: &str) -> Result<String, String> {
    if url.starts_with("postgres:") { stock_client(url, &["-c", query]) } else { stock_client(url, &[query]) }
}
