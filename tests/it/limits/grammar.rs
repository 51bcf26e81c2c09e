//! Selectors and quantities, made at random, against what an API server makes of them.

use fastrand::Rng;
use http::Method;
use kubetables::model::Quantity;
use kubetables::query::{Field, selector};
use serde_json::{Value, json};

use crate::http_api::client::encode;
use crate::support::tenant::Tenant;

/// One of the alternatives, which `|` separates, of each part.
fn compose(random: &mut Rng, parts: &[&str]) -> String {
    parts.iter().map(|part| random.choice(part.split('|').collect::<Vec<_>>()).unwrap()).collect()
}

#[tokio::test]
async fn selectors_and_quantities_are_read_as_an_api_server_reads_them() {
    let (tenant, random) = (Tenant::new().await, &mut Rng::with_seed(1));
    let mut accepted = [0, 0];
    for _ in 0..300 {
        let (keys, operators) = ("a|a|A.b|in|x.io/a|X.io/a|a/|_a", "|=|==|!=| = |>|<| in | notin|in");
        let values = "||b|7|07|+7|-7|b-|notin|()|(b)|(b,,7)|( b , in )|(b c)|(b";
        let text = compose(random, &["||||!| ", keys, operators, values, "|||,|,c|, !c| "]);
        let path = tenant.path(&format!("configmaps?labelSelector={}", encode(&text)));
        let is_valid = tenant.plane.request(Method::GET, &path, None).await.is_ok();
        assert_eq!(selector::parse(&text, Field::Label).is_ok(), is_valid, "{text:?}");
        accepted[0] += usize::from(is_valid);
    }
    for _ in 0..150 {
        let suffixes = "|n|u|m|k|K|M|G|Ki|Mi|Gi|ki|i|e2|E2|e-4|e+1|e|e1.5|mi| Mi";
        let text = compose(random, &["||+| ", "0|1|012|999|.5|1.|1.0001|0.0000000001|1.2.3", suffixes]);
        let quota = json!({"metadata": {"name": "a"}, "spec": {"hard": {"cpu": text}}});
        let answer = tenant.plane.request(Method::POST, &tenant.path("resourcequotas?dryRun=All"), Some(quota)).await;
        let canonical = answer.ok().map(|quota| quota.parse::<Value>().unwrap()["spec"]["hard"]["cpu"].take());
        // The server rounds a quota up to thousandths.
        let millis = |text: &str| text.parse::<Quantity>().ok()?.millis();
        assert_eq!(millis(&text), canonical.map(|text| millis(text.as_str().unwrap()).unwrap()), "{text:?}");
        accepted[1] += usize::from(millis(&text).is_some());
    }
    assert!(accepted.iter().all(|count| (20..130).contains(count)), "{accepted:?}");
}
