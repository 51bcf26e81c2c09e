//! Committed files that follow from the declarations must match them. `UPDATE_GENERATED=1` rewrites them.

use std::collections::{BTreeMap, BTreeSet};

use kubetables::kinds::builtin;
use kubetables::render::reference;
use kubetables::store::Dialect;
use kubetables::store::schema::draft_migration;

#[track_caller]
fn assert_generated(path: &str, expected: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        assert!(std::fs::write(&path, expected).is_ok(), "cannot write {}", path.display());
    }
    let is_current = std::fs::read_to_string(&path).is_ok_and(|committed| committed == expected);
    assert!(is_current, "{} is stale; run `UPDATE_GENERATED=1 cargo test --test generated`", path.display());
}

#[test]
fn migrations_match_the_declarations() {
    for dialect in [Dialect::Sqlite, Dialect::Postgres] {
        assert_generated(&format!("migrations/{}/0001_schema.sql", dialect.name()), &draft_migration(dialect));
    }
}

#[test]
fn the_schema_reference_matches_the_declarations() {
    assert_generated("docs/schema.md", &reference::schema());
}

/// RBAC rules to list and watch the declared kinds that are Secrets, or those that are not.
fn rules_to_read(secrets: bool) -> String {
    let mut groups: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for kind in builtin::all().iter().filter(|kind| (&*kind.name == "secrets") == secrets) {
        groups.entry(&kind.resource.group).or_default().insert(&kind.resource.plural);
    }
    let rule = |(group, plurals): (&str, BTreeSet<&str>)| {
        let plurals: String = plurals.iter().map(|plural| format!("      - {plural}\n")).collect();
        format!("  - apiGroups: [{group:?}]\n    verbs: [list, watch]\n    resources:\n{plurals}")
    };
    groups.into_iter().map(rule).collect()
}

const SURVEY_RULES: &str = r#"  # The cluster's identity.
  - apiGroups: [""]
    verbs: [get]
    resources: [namespaces]
    resourceNames: [kube-system]
  # Printer columns, and whether a kind is gone for good.
  - apiGroups: [apiextensions.k8s.io]
    verbs: [get, list, watch]
    resources: [customresourcedefinitions]
"#;

#[test]
fn the_rights_to_sync_match_the_declarations() {
    let notice = "# Drafted from the kinds by `UPDATE_GENERATED=1 cargo test --test generated`.";
    let (kinds, secrets) = (rules_to_read(false), rules_to_read(true));
    let for_the_chart = format!("{notice}\nkinds:\n{kinds}secrets:\n{secrets}survey:\n{SURVEY_RULES}");
    assert_generated("deploy/chart/rules.yaml", &for_the_chart);
    let manifest = format!(
        "# An account that can sync the cluster which this is applied to; see docs/deployment.md.
{notice}
apiVersion: v1
kind: ServiceAccount
metadata: {{name: kubetables-reader, namespace: kubetables}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {{name: kubetables-reader}}
roleRef: {{apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubetables-reader}}
subjects:
  - {{kind: ServiceAccount, name: kubetables-reader, namespace: kubetables}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{name: kubetables-reader}}
rules:
{kinds}{SURVEY_RULES}---
# Nothing binds this role, since whoever can list Secrets can read their values.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{name: kubetables-secrets-reader}}
rules:
{secrets}"
    );
    assert_generated("deploy/rbac.yaml", &manifest);
}
