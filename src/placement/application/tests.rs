//! What a file is read as, and how its mistakes are named.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;

const FILE: &str = "\
name: cart
namespace: shop
components:
  - name: web
    manifests:
      - apiVersion: v1
        kind: Secret
        metadata: {name: login}
        stringData: {word: hunter2, other: kept, old: gone}
environments:
  - name: staging
    cluster: lab
  - name: prod
    labels: {gpu: true, version: 1.10}
    patches:
      - kind: Secret
        name: login
        merge: {stringData: {word: new, old: null}}
";

fn read(text: &str) -> Result<Application, String> {
    Application::read(text.as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn a_patch_changes_its_own_environment_alone() {
    for text in [FILE.into(), FILE.replace('\n', "\r\n"), format!("---\n{FILE}---\n")] {
        let environments = read(&text).unwrap().environments;
        let data = |at: usize| &environments[at].components[0].manifests[0]["stringData"];
        assert_eq!(data(0)["word"], "hunter2");
        assert_eq!(*data(1), json!({"word": "new", "other": "kept"}));
        let Choice::Labels { labels, count: 1 } = &environments[1].choice else { unreachable!() };
        assert_eq!(json!(labels), json!({"gpu": "true", "version": "1.10"}));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let twin = "      - {apiVersion: v2, kind: Secret, metadata: {name: login}}\nenvironments:";
    let environments = &FILE[FILE.find("environments:").unwrap()..];
    let mut wrong = Vec::new();
    for (old, new, expected) in [
        ("name: cart", "name: Cart", "line 1: \"Cart\" is not a name"),
        ("name: web", &format!("name: {}", "w".repeat(64)), "line 4: \"www"),
        ("kind: Secret\n        meta", "type: Secret\n        meta", "line 6: the manifest needs text as its kind"),
        ("word: hunter2,", "word: hunter2, word: hunter2,", "line 9: a key is repeated"),
        ("environments:", twin, "line 10: this is the same object as in line 6"),
        (environments, "environments:\n", "line 10: there are no environments"),
        (environments, "", "line 3: the key \"environments\" is missing"),
        ("    cluster: lab\n", "", "line 11: this environment needs a cluster"),
        ("cluster: lab", "labels: {}", "line 11: this environment needs a cluster"),
        ("cluster: lab", "clutser: lab", "line 12: unknown key \"clutser\"; the keys here are name, cluster"),
        ("cluster: lab", "cluster: ../lab", "line 12: \"../lab\" is not a name"),
        ("cluster: lab", "cluster: lab\n    count: 2", "line 12: give either"),
        ("cluster: lab", "count: 0", "line 12: count must be"),
        ("cluster: lab", "count: two", "line 12: expected a whole number"),
        ("name: prod", "name: staging", "line 13: two environments are named"),
        ("gpu: true", "gpu: 'a,b=c'", "line 14: \"gpu=a,b=c\" is not one label"),
        ("        name: login", "        name: other", "line 17: no component has the Secret \"other\""),
        ("merge: {", "merge: {kind: ConfigMap, ", "line 17: a patch cannot change"),
        (FILE, &format!("{FILE}---\n{FILE}"), "line 20: a further application"),
        (FILE, "# nothing\n", "it is empty"),
        (FILE, &" ".repeat(9 << 20), "it is larger than 8 MiB"),
    ] {
        let error = read(&FILE.replace(old, new)).err().unwrap_or_default();
        wrong.extend((!error.starts_with(expected)).then(|| format!("{error:?} in place of {expected:?}")));
    }
    assert_eq!(wrong, [""; 0]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_error_quotes_a_secret_value(
        at in any::<Index>(),
        cut in 0..4_usize,
        junk in select(&["", " ", "\t", "\n", ": ", "- ", "'", "{", "[", "*", "&", "!!int "][..]),
    ) {
        let start = at.index(FILE.len());
        let text = [&FILE[..start], junk, FILE.get(start + cut..).unwrap_or_default()].concat();
        let error = read(&text).err().unwrap_or_default();
        prop_assert!(!error.contains("unter"), "{error}");
    }
}
