//! The properties of what reads whole objects: the JSON tree, Helm's payloads and redaction.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::kinds::helm::SUMMARY;
use crate::model::{Json, Resource, diff};
use crate::redact::{MASK, Rules};

const PLANTED: &str = "a-planted-value-0123456789";

/// It takes all that `serde_json` does and nothing but JSON, and writes the same value.
pub fn json(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let theirs = text.parse::<Value>().ok();
    let Ok(ours) = Json::parse(&text) else { return assert_eq!(theirs, None) };
    serde_json::from_str::<IgnoredAny>(&text).unwrap();
    let written = ours.to_string();
    assert_eq!(written, serde_json::to_string(&ours).unwrap());
    assert_eq!(diff::between(&ours, &Json::parse(&written).unwrap()), "[]");
    if let Some(theirs) = theirs.filter(|theirs| !theirs.to_string().contains("fieldsV1")) {
        assert_eq!(written.parse::<Value>().unwrap(), theirs);
    }
}

fn redacted(kind: &str, object: &str) -> Option<String> {
    let mut object = Json::parse(object).ok()?;
    Rules::default().apply(&Resource { kind: kind.into(), ..Resource::default() }, &mut object);
    Some(object.to_string())
}

/// Any payload is masked and summarized, and no manifest brings out the values beside it.
pub fn helm(input: &[u8]) {
    let manifest = String::from_utf8_lossy(input);
    let release = json!({"name": "a", "version": 1, "info": {}, "manifest": manifest, "config": {"a": PLANTED}});
    for payload in [input, release.to_string().as_bytes()] {
        let data = json!({"release": BASE64_STANDARD.encode(payload)});
        let object = json!({"metadata": {"labels": {"owner": "helm"}}, "data": data});
        let stored = redacted("ConfigMap", &object.to_string()).unwrap();
        let kept = Json::parse(&stored).unwrap();
        assert!(kept["data"]["release"] == MASK && (data["release"] == MASK || !kept[SUMMARY].is_null()));
        assert!(!stored.contains(PLANTED) || manifest.contains(PLANTED));
    }
}

/// Nothing that comes before a credential keeps it from being masked, and a second pass changes nothing.
pub fn redaction(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    if text.contains(PLANTED) {
        return;
    }
    let in_a_file = |text: &str| redacted("ConfigMap", &json!({"data": {"file": text}}).to_string()).unwrap();
    for credential in [format!("\npassword: {PLANTED}\n"), format!(" x://user:{PLANTED}@host")] {
        let stored = in_a_file(&format!("{text}{credential}"));
        assert!(!stored.contains(PLANTED), "{stored}");
    }
    let secret = redacted("Secret", &format!(r#"{{"data":{{"a":"{PLANTED}"}},"metadata":{text}}}"#));
    assert!(secret.is_none_or(|stored| !stored.contains(PLANTED)));
    let once = in_a_file(&text);
    assert_eq!(redacted("ConfigMap", &once).unwrap(), once);
}
