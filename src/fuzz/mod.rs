//! What must hold of each parser for any input. `cargo test` tries mutations of the samples, and `scripts/fuzz` lets
//! coverage guide it.

#![allow(clippy::unwrap_used)]

mod documents;
mod terms;

use crate::cluster::properties;

pub struct Target {
    pub name: &'static str,
    /// Panics if a property does not hold.
    pub check: fn(&[u8]),
    /// Valid inputs, and then those that once failed.
    pub samples: &'static [&'static str],
}

const fn target(name: &'static str, check: fn(&[u8]), samples: &'static [&'static str]) -> Target {
    Target { name, check, samples }
}

#[rustfmt::skip]
pub const TARGETS: &[Target] = &[
    target("quantity", terms::quantity, &["500m", "-1.5Gi", "+.25e-3", "9223372036854775807Ei", "12E"]),
    target("selector", terms::selector, &["a=1,x.io/b!=c-d,!e", "a in (b, c),d notin (),e>5,f<07,g==h"]),
    target("conditions", terms::conditions, &[
        r#"status=Pending|Failed,name!~"a,\"|",label.a/b='c'"#,
        "restarts>=5,memory_request_bytes<1.5Gi,cpu_request_millis>1e3,created_at>-1h,unbounded=true,claims!=",
    ]),
    target("query", terms::query, &[
        "sort=-name,label.a&limit=10&page=3&facets=node&fields=name&at=-1h&search=%C3%A9",
        "view=object&cluster=a,b&labelSelector=a&where=name~b&ancestor=deploy/web&service=c&node=d",
    ]),
    target("cursor", terms::cursor, &[r#"[1,2,["a",null,3,1.5]]"#, r#"[7,{"1":20},{"1":3}]"#, "1f-2a"]),
    target("image", terms::image, &["nginx", "index.docker.io/a/b:1", "localhost:5000/a:b@sha256:0f"]),
    target("time", terms::time, &["2026-05-01T09:30:00.5+02:00", "2026-05-01", "now", "-1h 30m", "-1.5years 20ns"]),
    target("path", terms::path, &[r".a\.b['c'][-1].*", r#"{$.c[?(@.type=="Ready")].n[1:-1]}"#, ".c[?(@.n>=2.5)][*]"]),
    target("sql", terms::sql, &["SELECT 'a;', \"b\", [c], `d` /* ; */ ; -- e\n", "(with a as (values (1-2/3)) table a)"]),
    target("json", documents::json, &[
        r#"{"a":[1,-2.5e3,null,true,"\u00e9\ud83d\ude00\n"],"b":{}}"#,
        r#"{"managedFields":[{"fieldsV1":{"f:a":{}}}],"n":18446744073709551615}"#,
        r#"{"a":-1.4,"":-2.4,"":{}}"#,
    ]),
    target("list", properties::list, &[
        r#"{"kind":"List","metadata":{"resourceVersion":"7","continue":"c"},"items":[{"a":"é"}, {"b":[1e999]}],"n":12}"#,
        r#"{"items":null,"metadata":{"resourceVersion":"7"}}"#,
    ]),
    target("watch", properties::watch, &[
        "{\"type\":\"ADDED\",\"object\":{\"a\":\"é\"}}\n\n{\"type\":\"DELETED\",\"object\":{\"b\":\"\\ud800\"}}\r\n",
        "{\"type\":\"BOOKMARK\",\"object\":{\"metadata\":{\"resourceVersion\":\"7\"}}}\n",
        "{\"type\":\"ERROR\",\"object\":{\"kind\":\"Status\",\"code\":429,\"details\":{\"retryAfterSeconds\":1}}}\n",
    ]),
    target("helm", documents::helm, &[
        r#"{"name":"a","version":1,"info":{"status":"é"},"chart":{"metadata":{"keywords":["b"],"maintainers":[{}]}}}"#,
        "---\nkind: &k Role\nmetadata: {name: *k}\n---\nitems:\n- {kind: A, metadata: {name: 1}}\n- !!map {<<: {a: b}}",
    ]),
    target("redaction", documents::redaction, &[
        "db:\n  password: |\n    a\n  token:\n    b\nurl: x://u:p@h/?api_key=c&d",
        "run --token e --secret='f''g' \"pwd=h é\" {\"auth\": \"i\\\"\"} u:p@tcp(h)",
        "- name: API_KEY\n  value: j\n-----BEGIN PRIVATE KEY-----\nk\n-----END PRIVATE KEY-----",
        r#"{"kind":"Secret","data":{"a":"Yg=="},"metadata":{"annotations":{"c":"b"}},"args":["--token","d"]}"#,
        "x://u:p/q@@h",
        "token:\n token:a: b",
    ]),
];

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const ROUNDS: usize = 1500;

    /// Replaces a few bytes with nothing, any byte, or a piece of some sample.
    fn mutate(input: &mut Vec<u8>, samples: &[&str], random: &mut Rng) {
        let donor = random.choice(samples).unwrap().as_bytes();
        let piece: Vec<u8> = match random.u8(..4) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            _ => donor.iter().skip(random.usize(..donor.len())).take(random.usize(1..12)).copied().collect(),
        };
        let start = random.usize(..=input.len());
        input.splice(start..input.len().min(start + random.usize(..4)), piece);
    }

    #[test]
    fn every_property_holds_for_the_samples_and_their_mutations() {
        for Target { name, check, samples } in TARGETS {
            let random = &mut Rng::with_seed(1);
            for (round, sample) in samples.iter().cycle().take(ROUNDS).enumerate() {
                let mut input = sample.as_bytes().to_vec();
                (0..round / samples.len() % 4).for_each(|_| mutate(&mut input, samples, random));
                let outcome = std::panic::catch_unwind(|| check(&input));
                assert!(outcome.is_ok(), "{name} fails on \"{}\"", input.escape_ascii());
            }
        }
    }
}
