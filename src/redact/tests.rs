//! Plants a value where each rule should find it, and checks that ordinary values stay.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;

const PLANTED: &str = "hunter2-planted";

fn base64(text: &str) -> String {
    BASE64_STANDARD.encode(text)
}

/// Redacts an object of a core kind, and checks that a second pass changes nothing.
fn redact_with(rules: &Rules, kind: &str, object: &Value) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    let resource = Resource { kind: kind.into(), plural, ..Resource::default() };
    let pass = |text: &str| {
        let mut object = Json::parse(text).unwrap();
        rules.apply(&resource, &mut object);
        object.to_string()
    };
    let once = pass(&object.to_string());
    assert_eq!(pass(&once), once, "a second pass changed it");
    serde_json::from_str(&once).unwrap()
}

#[track_caller]
fn redact(kind: &str, object: Value) -> Value {
    let redacted = redact_with(&Rules::default(), kind, &object);
    let text = redacted.to_string();
    assert!(!text.contains(PLANTED) && !text.contains(&base64(PLANTED)), "leaked: {text}");
    redacted
}

#[track_caller]
fn redact_text(text: &str) -> String {
    redact("ConfigMap", json!({"data": {"file": text}}))["data"]["file"].as_str().unwrap().into()
}

fn manifest() -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "data": {"a": base64(PLANTED)}})
}

fn configured(toml: &str) -> Result<Rules, Error> {
    Rules::new(&toml::from_str(toml).unwrap())
}

#[test]
fn secrets_keep_key_names_only() {
    let secret = json!({"type": "Opaque", "data": {"a": base64(PLANTED), "b": ""}, "stringData": {"c": PLANTED}});
    let expected = json!({"type": "Opaque", "data": {"a": MASK, "b": MASK}, "stringData": {"c": MASK}});
    assert_eq!(redact("Secret", secret), expected);
    assert_eq!(redact("Secret", json!({"data": [PLANTED]})), json!({"data": MASK}));
}

#[test]
fn annotations_of_a_secret_do_not_give_it_away() {
    let annotations = json!({
        "plain": format!("was {PLANTED}!"),
        "encoded": base64(&format!("{PLANTED}\n")),
        "encoded-string": base64("from-string-data"),
        "short": "42",
        "older-copy": r#"{"data":{"a":"b2xk"}}"#,
        "example.com/data-hash": "9f86d081",
        "openshift.io/token-secret.value": "eyJhbGci",
        "note": "rotated on day 42",
    });
    let secret = json!({
        "metadata": {"annotations": annotations},
        "data": {"a": base64(&format!("{PLANTED}\n")), "pin": base64("42")},
        "stringData": {"b": "from-string-data"},
    });
    for (key, value) in redact("Secret", secret)["metadata"]["annotations"].as_object().unwrap() {
        assert_eq!(value, if key == "note" { "rotated on day 42" } else { MASK }, "{key}");
    }
}

#[test]
fn drops_managed_fields_and_applied_copies() {
    for key in [
        "kubectl.kubernetes.io/last-applied-configuration",
        "apps.kubeedge.io/last-applied-template",
        "banzaicloud.com/last-applied",
        "kapp.k14s.io/original",
        "kapp.k14s.io/original-diff-md5",
        "objectset.rio.cattle.io/applied",
        "kopf.zalando.org/last-handled-configuration",
    ] {
        let metadata = json!({"name": "a", "managedFields": [{}], "annotations": {key: PLANTED}});
        let redacted = redact("Pod", json!({"metadata": metadata, "template": {"metadata": metadata}}));
        assert_eq!(redacted, json!({"metadata": {"name": "a"}, "template": {"metadata": {"name": "a"}}}));
    }
}

#[test]
fn masks_helm_releases_in_config_maps() {
    let labelled = json!({"metadata": {"labels": {"owner": "helm"}}, "data": {"release": PLANTED}});
    assert_eq!(redact("ConfigMap", labelled)["data"]["release"], MASK);
    redact("ConfigMap", json!({"data": {"release": format!("H4sI{PLANTED}")}}));
    assert_eq!(redact("ConfigMap", json!({"data": {"release": "v2"}}))["data"]["release"], "v2");
}

#[test]
fn finds_embedded_manifests() {
    let config_map = json!({"kind": "ConfigMap", "data": {"password": PLANTED}});
    let list = json!({"kind": "SecretList", "items": [{"data": {"a": base64(PLANTED)}}]});
    let template = json!({"stringData": {"a": PLANTED}});
    let work = redact("ManifestWork", json!({"spec": {"manifests": [manifest(), config_map, list, template]}}));
    assert_eq!(work["spec"]["manifests"][0]["data"], json!({"a": MASK}));
}

#[test]
fn finds_manifests_within_strings() {
    let kept: Value = serde_json::from_str(&redact_text(&format!("{:#}", manifest()))).unwrap();
    assert_eq!(kept["data"], json!({"a": MASK}));
    let mut nested = manifest().to_string();
    for _ in 0..8 {
        nested = json!({"inner": nested}).to_string();
        redact_text(&nested);
    }
    let encoded = base64(PLANTED);
    for text in [
        format!("kind: Service\n---\ndata:\n  a: {encoded}\nkind: Secret\n"),
        format!("{{{{ if .on }}}}\nkind: \"Secret\"\ndata: {{a: {encoded}}}\n{{{{ end }}}}"),
        format!("stringData:\n  a: {PLANTED}"),
        format!("echo '{}' | kubectl apply -f -", manifest()),
    ] {
        assert_eq!(redact_text(&text), MASK);
    }
    let binary = json!({"binaryData": {"a": base64(&manifest().to_string()), "b": base64("hello there")}});
    assert_eq!(redact("ConfigMap", binary)["binaryData"], json!({"a": MASK, "b": base64("hello there")}));
}

#[test]
fn masks_what_is_too_deep_to_parse() {
    for depth in 95..105 {
        let variable = json!({"name": "PASSWORD", "value": PLANTED});
        redact("Widget", (0..depth).fold(json!([manifest(), variable]), |inner, _| json!({"a": inner})));
    }
}

#[test]
fn masks_settings_with_the_names_of_credentials() {
    let names = "PASSWORD PGPASSWORD db.passwd DB_PASS dbPass MYSQL_PWD AWS_SECRET_ACCESS_KEY GITHUB_TOKEN \
        TOKEN_VALUE apiKey STRIPE_KEY tls.key client-secret SENTRY_DSN Authorization credentials.json \
        VAULT_SECRET_ID SLACK_WEBHOOK_URL client-key-data API_TOKENS";
    for name in names.split_whitespace() {
        let containers = json!([{"env": [{"name": name, "value": PLANTED}]}]);
        let workload = redact("Widget", json!({"spec": {"steps": [{"initContainers": containers}]}}));
        let variable = &workload["spec"]["steps"][0]["initContainers"][0]["env"][0];
        assert_eq!(variable, &json!({"name": name, "value": MASK}));
        redact("Widget", json!({"env": {name: PLANTED}}));
        redact("ConfigMap", json!({"data": {name: PLANTED}, "binaryData": {name: base64(PLANTED)}}));
    }
}

#[test]
fn masks_flags() {
    let args = json!([format!("--password={PLANTED}"), "--api-key", PLANTED, "--token", "--port", "80"]);
    let expected = json!(["--password=REDACTED", "--api-key", MASK, "--token", "--port", "80"]);
    assert_eq!(redact("Pod", json!({"args": args}))["args"], expected);
}

#[test]
fn masks_only_the_credential_in_text() {
    for template in [
        "postgres://app:§@db:5432/shop",
        "redis://:§@cache, amqp://a:§@queue",
        "app:§@tcp(db:3306)/shop",
        "https://example.com/hook?token=§&page=2",
        "run --password § --port 80",
        "run --password=§ -Dapi.key=§ now",
        "export DB_PASSWORD=\"§\"; run",
        "host = db\npassword = §\nport = 1",
        "db:\n  password: §\n  host: db",
        "db: {user: a, password: '§'}",
        "- name: API_TOKEN\n  value: §\n- name: A\n  value: b",
        "Server=db;Pwd=§",
        "curl -H 'Authorization: §' localhost",
        r#"{"db":{"password":"§","host":"db"}}"#,
        r#"config = {"password": "§", "host": "db"}"#,
    ] {
        assert_eq!(redact_text(&template.replace('§', PLANTED)), template.replace('§', MASK));
    }
}

#[test]
fn masks_the_whole_of_an_awkward_value() {
    for (template, expected) in [
        ("a\n-----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY-----\nb", "a\n§\nb"),
        ("-----BEGIN PRIVATE KEY-----\n§", "§"),
        ("mysql://a:p@§@db/x", "mysql://a:§@db/x"),
        (&format!("oci://a:§@r/x@sha256:{:064}", 0), &format!("oci://a:§@r/x@sha256:{:064}", 0)),
        ("mysql://a:p/§@db/x", "mysql://a:§@db/x"),
        ("mysql://a:p/q@§@db/x", "mysql://a:§@db/x"),
        ("https://ghp_0123§@example.com/a.git", "https://§@example.com/a.git"),
        ("a:\n  token: |\n    §\n\n    §\n  b: c", "a:\n  token: §\n  b: c"),
        (r#"password: "a \" §" # note"#, r#"password: "§" # note"#),
        ("password: two §\r\nb: c", "password: §\r\nb: c"),
        ("password:\n  §\nb: c", "password:\n  §\nb: c"),
        ("run -H \"Authorization: Bearer §\" now", "run -H \"Authorization: §\" now"),
    ] {
        assert_eq!(redact_text(&template.replace('§', PLANTED)), expected.replace('§', MASK));
    }
}

#[test]
fn keeps_ordinary_values() {
    let settings = json!({
        "API_URL": "http://api.shop:8080/v1?user=a@example.com",
        "LOG_LEVEL": "debug",
        "secretName": "tls",
        "TOKEN_URL": "https://login/token",
        "PASSWORD_FILE": "/run/secrets/db",
        "DB_PASSWORD": "$(FROM_SECRET)",
        "USE_TOKEN": "true",
        "MAX_TOKENS": "4096",
        "TOKENIZER": "bpe",
        "KEYCLOAK_REALM": "shop",
        "PUBLIC_KEY": "ssh-ed25519 AAAA",
        "ca.crt": "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n",
        "app.json": "{ \"port\": 80,\n  \"secretName\": \"tls\" }",
        "app.yaml": "secret:\n  secretName: tls\nkind: Secret\nmetadata:\n  name: a",
        "message": "cannot fetch token: timed out",
        "image": "docker-pullable://nginx:stable@sha256:0123",
    });
    let env: Vec<_> =
        settings.as_object().unwrap().iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
    let reference = json!({"name": "TOKEN", "valueFrom": {"secretKeyRef": {"name": "a", "key": "token"}}});
    let object = json!({
        "metadata": {"name": "token=a"},
        "data": settings,
        "containers": [{"env": env}, {"env": [reference], "args": ["--token-file", "/t", "-v=2"]}],
        "volumes": [{"name": "token", "secret": {"secretName": "tls"}}],
        "involvedObject": {"kind": "Secret", "name": "tls"},
    });
    assert_eq!(redact("ConfigMap", object.clone()), object);
}

#[test]
fn users_can_mask_more() {
    let rules = configured("keys = ['acme*']\nfields.widget = ['spec/users/*/pin', 'spec/a?b']").unwrap();
    let object = |value: &str| {
        json!({
            "metadata": {"annotations": {"acme.io/x": value, "note": "kept"}},
            "env": [{"name": "ACME_ID", "value": value}],
            "spec": {"a/b": value, "users": [{"name": "a", "pin": value}]},
        })
    };
    assert_eq!(redact_with(&rules, "Widget", &object(PLANTED)), object(MASK));
    assert_eq!(redact_with(&rules, "Pod", &object(PLANTED))["spec"], object(PLANTED)["spec"]);
    let config_map = json!({"data": {"acme.conf": PLANTED}});
    assert_eq!(redact_with(&rules, "ConfigMap", &config_map)["data"]["acme.conf"], MASK);
}

#[test]
fn refuses_paths_that_would_not_work() {
    let settings = |path: &str| Settings { fields: [("pods".into(), vec![path.into()])].into(), keys: Vec::new() };
    let error = |path| Rules::new(&settings(path)).unwrap_err();
    for path in ["", "spec.password", "/spec", "spec/users[0]"] {
        assert_eq!(error(path), Error::Syntax(path.into()));
    }
    for path in ["*", "metadata", "metadata/n*"] {
        assert!(matches!(error(path), Error::Identity(..)), "{path}");
    }
    assert!(toml::from_str::<Settings>("key = []").is_err());
}

#[test]
fn the_version_follows_the_settings() {
    let version = |toml| configured(toml).unwrap().version();
    assert_eq!(version(""), Rules::default().version());
    assert_eq!(version("keys = ['a', 'b']"), version("keys = ['b', 'a']"));
    assert_ne!(version("keys = ['a']"), version(""));
    assert_ne!(version("fields.pods = ['spec']"), version("fields.nodes = ['spec']"));
}

#[test]
fn the_manager_is_the_one_that_wrote_last() {
    let text = json!({"metadata": {"managedFields": [
        {"manager": "kubelet", "time": "2026-05-01T10:00:01Z"},
        {"manager": "helm", "time": "2026-05-01T10:00:00Z"},
        {"manager": "untimed"},
    ]}})
    .to_string();
    assert_eq!(manager(&Json::parse(&text).unwrap()), Some("kubelet"));
    assert_eq!(manager(&Json::Null), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_redacted_in_one_pass(
        text in r#"(password|--token|name: |value:|x://|a|é|[ :=@"'\\|&?{},/\n-]){0,14}"#,
    ) {
        redact_text(&text);
    }
}
