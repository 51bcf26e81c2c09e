//! The examples, errors in a configuration, and completions.

#[expect(dead_code, reason = "its `main` only reads the arguments")]
#[path = "../../../examples/list_pods.rs"]
mod list_pods;

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::json;

use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, pod};

const CONFIGURATION: &str = include_str!("../../../examples/kubetables.toml");

on_both_databases!(the_library_example_lists_pods);

async fn the_library_example_lists_pods(database: Database) {
    let restarted = |count: u32| {
        let container = json!({"name": "app", "restartCount": count, "state": {"running": {}}});
        pod("shop", &format!("web-{count}")).with(json!({"status": {"containerStatuses": [container]}}))
    };
    Feeder::new(&database, "east").await.list(1, "pods", (0..60).map(restarted)).commit().await;
    let mut out = Vec::new();
    list_pods::list_pods(database.url(), "restarts>0", &mut out).await.unwrap();
    let expected: String = (1..60).rev().map(|count| format!("east/shop/web-{count} Running {count}\n")).collect();
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

/// The error of a command that reads the configuration, and then finds no store.
async fn error_for(configuration: &str) -> String {
    let (database, file) = (Database::sqlite().await, tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, configuration).unwrap();
    let path = file.path().to_str().unwrap();
    Kubetables::new(&database).fails(&["purge", "--config", path]).await.replace(path, "FILE")
}

#[tokio::test]
async fn the_example_configuration_is_valid_and_has_every_key() {
    assert!(error_for(CONFIGURATION).await.contains("there is no store"));
    let headers: BTreeSet<&str> = CONFIGURATION.lines().filter(|line| line.starts_with('[')).collect();
    let mut keys = 0;
    for header in headers.into_iter().chain([""]) {
        // The refusal of an unknown key lists those that the table takes.
        let error = error_for(&CONFIGURATION.replacen(header, &format!("{header}\nunheard_of = 1\n"), 1)).await;
        let Some((_, expected)) = error.split_once("`unheard_of`, expected") else { continue };
        for key in expected.split('`').skip(1).step_by(2) {
            let forms = [format!("\n{key} = "), format!("# {key} = "), format!("{key}]")];
            assert!(forms.iter().any(|form| CONFIGURATION.contains(form)), "the example lacks {key} in {header}");
            keys += 1;
        }
    }
    assert!(keys >= 36, "{keys}");
}

#[tokio::test]
async fn an_error_in_the_configuration_names_its_line() {
    // A column's error is at its `[[columns]]`, some lines above.
    for (good, bad, above, cause) in [
        ("age = \"35d\"", "age = 35d", 0, "quoted"),
        ("age = \"35d\"", "age = \"soon\"", 0, "not a duration"),
        ("'.status.conditions", "'status.conditions", 4, "does not begin with a dot"),
        ("name = \"scheduled_at\"", "name = \"team\"", 2, "configured twice"),
        ("\"spec/password\"", "\"spec.password\"", 0, "is not a path"),
        ("\"https://charts", "\"charts", 0, "must begin with"),
        ("managed=true", "managed true", 0, "not a requirement"),
        ("\"platform/registry-pull\"", "\"a/pull\", \"b/pull\"", 0, "two of the secrets"),
        ("https://inventory", "https://me:hunter2@inventory", 0, "no user or password"),
    ] {
        let line = CONFIGURATION.lines().position(|line| line.contains(good)).unwrap() + 1 - above;
        let error = error_for(&CONFIGURATION.replacen(good, bad, 1)).await;
        assert!(error.contains(&format!("FILE, line {line}: ")) && error.contains(cause), "{bad}: {error}");
        assert!(!error.contains("hunter2"), "{error}");
    }
}

#[test]
fn bash_completes_commands_options_and_values() {
    let script = r#"source <("$0" completions bash)
        COMP_WORDS=(kubetables "$@") COMP_CWORD=$#
        _kubetables kubetables "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}""#;
    for (typed, offered) in
        [("pur", "purge"), ("cluster rem", "remove"), ("get --cluster-s", "--cluster-selector"), ("get -o y", "yaml")]
    {
        let mut bash = Command::new("bash");
        let output =
            bash.args(["-c", script, env!("CARGO_BIN_EXE_kubetables")]).args(typed.split(' ')).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), offered, "{output:?}");
    }
}
