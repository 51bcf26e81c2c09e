//! Committed files that follow from the declarations must match them. `UPDATE_GENERATED=1` rewrites them.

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
