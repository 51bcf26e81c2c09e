//! Chargeback and usage over time, against figures worked out by hand.

use kubetables::model::time::{DAY, HOUR};
use serde_json::json;

use super::{T0, iso, lines, prune, refusal, requesting};
use crate::on_both_databases;
use crate::reports::{answer, shell};
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, namespace, object};

/// | Hours    | What                                                               |
/// |----------|--------------------------------------------------------------------|
/// | 0 to 60  | `shop/web` holds 2 cores and 4 GiB; `shop` is red, and from 30 blue |
/// | 6 to 20  | `lab/train` waits until 10, then holds 1 core and 2 GPUs; `lab` is red |
/// | 20 to 26 | nobody watches                                                     |
async fn three_days(database: &Database) -> Feeder {
    let at = |hours: i64| T0 + hours * HOUR;
    let web = requesting("shop", "web", json!({"cpu": "2", "memory": "4Gi"}));
    let train = requesting("lab", "train", json!({"cpu": "1", "nvidia.com/gpu": "2"}));
    let done = train.clone().with(json!({"status": {"phase": "Succeeded"}}));
    let lab = namespace("lab").labelled("team", "red").with(json!({"metadata": {"annotations": {"a.io/centre": "7"}}}));
    let quota = |name, spec| object("v1", "ResourceQuota", "shop", name).with(json!({"spec": spec}));
    let mut feeder = Feeder::new(database, "east").await;
    feeder.list(T0, "pods", [web.clone()]).list(T0, "namespaces", [namespace("shop").labelled("team", "red"), lab]);
    feeder.put(T0, quota("wide", json!({"hard": {"cpu": "8", "pods": "10"}})));
    feeder.put(T0, quota("scoped", json!({"hard": {"pods": "1"}, "scopes": ["BestEffort"]})));
    feeder.put(at(6), train.clone().with(json!({"spec": {"nodeName": null}}))).put(at(10), train);
    feeder.put(at(20), done).list(at(26), "pods", [web.clone()]);
    feeder.put(at(30), namespace("shop").labelled("team", "blue"));
    feeder.put(at(31), quota("tight", json!({"hard": {"requests.cpu": "2500m"}})));
    feeder.delete(at(60), web).put(at(72), requesting("lab", "late", json!({}))).commit().await;
    feeder
}

async fn chargeback_bills_the_team_of_the_time_and_outlives_the_history(database: Database) {
    let feeder = three_days(&database).await;
    let store = feeder.store();
    let path = |from, to, rest| {
        format!("/v1/reports/chargeback?from={}&to={}&{rest}", iso(T0 + from * HOUR), iso(T0 + to * HOUR))
    };
    let bill = async |from, to, rest| {
        let columns = "cluster namespace value core_hours gib_hours gpu_hours cost observed_percent estimated";
        lines(&answer(store, &path(from, to, rest)).await["items"], columns)
    };
    assert_eq!(bill(12, 36, "by=cluster").await, ["east - - 56 96 16 - 75 false"]);
    assert_eq!(bill(72 - 96, 72, "namespace=lab").await, ["east lab - 10 0 20 - 68.8 false"]);
    assert_eq!(bill(0, 32, "namespace=lab").await, ["east lab - 10 0 20 - 81.3 false"], "a half rounds up");
    for stage in ["exact", "sealed", "rebuilt"] {
        assert_eq!(bill(0, 72, "").await, ["east shop - 120 240 0 - 91.7 false", "east lab - 10 0 20 - 91.7 false"]);
        assert_eq!(
            bill(0, 48, "by=label.team&core_rate=0.5&gpu_rate=2").await,
            ["- - red 70 120 20 75 87.5 false", "- - blue 36 72 0 18 87.5 false"],
            "{stage}"
        );
        assert_eq!(
            bill(0, 24, "by=annotation.a.io/centre").await,
            ["- - - 48 96 0 - 83.3 false", "- - 7 10 0 20 - 83.3 false"]
        );
        // The last day is sealed only up to 23:45, and `shop` holds nothing in the rest of it.
        let days = "SELECT namespace, labels ->> 'team', CAST(sum(core_hours) AS INTEGER), \
                    CAST(round(sum(observed_hours)) AS INTEGER) FROM daily_usage GROUP BY day, 1, 2 ORDER BY min(started_at), 1";
        let expected = ["lab red 10 20", "shop red 48 20", "shop red 12 4", "shop blue 36 18", "shop blue 24 24"];
        assert_eq!(shell(&database, days), expected, "{stage}");
        match stage {
            "exact" => prune(&feeder, "11h", "unlimited", T0 + 3 * DAY).await,
            _ => drop(store.rebuild(|_, _| {}).await.unwrap()),
        }
    }
    // Half of the first day's total, although `train` ran for 2 of those hours and not 5.
    assert_eq!(bill(0, 12, "namespace=lab").await, ["east lab - 5 0 10 - 83.3 true"]);
    assert_eq!(answer(store, &path(0, 12, "")).await["notes"].as_array().unwrap().len(), 2);
    for (by, is_noted) in [("by=label.team", false), ("by=label.teem", true)] {
        assert_eq!(answer(store, &path(0, 48, by)).await["notes"].to_string().contains("lacked the key"), is_noted);
    }
    assert_eq!(shell(&database, "SELECT count(*) FROM chargeback"), ["0"]);
    for (rest, cause) in [("by=team", "label.KEY"), ("by=label.a'b", "by:"), ("core_rate=-1", "at least 0")] {
        assert!(refusal(store, &path(0, 1, rest)).await.contains(cause), "{rest}");
    }
    assert!(refusal(store, &path(2, 1, "")).await.contains("is not before the end"));
}

async fn the_series_has_requests_and_limits_as_they_were(database: Database) {
    let feeder = three_days(&database).await;
    let path = format!("/v1/usage/series?from={}&to={}", iso(T0 - DAY), iso(T0 + 32 * HOUR));
    let series = async |rest| {
        let columns = "pods cpu_request_millis gpu_request hard/cpu_request_millis hard/pods observed";
        lines(&answer(feeder.store(), &format!("{path}&step=8h&{rest}")).await["items"], columns)
    };
    let (alone, both) = ("1 2000 0 - - true", "2 3000 2 - - true");
    assert_eq!(series("").await, [alone, both, both, "1 2000 0 - - false", alone]);
    let (wide, unseen, tight) = ("1 2000 0 8000 10 true", "1 2000 0 8000 10 false", "1 2000 0 2500 10 true");
    assert_eq!(series("namespace=shop").await, [wide, wide, wide, unseen, tight]);
    assert_eq!(series("namespace=shop,lab").await, [wide, both, both, unseen, tight]);
    assert!(refusal(feeder.store(), &format!("{path}&step=1s")).await.contains("more than 2000 points"));
}

on_both_databases!(
    chargeback_bills_the_team_of_the_time_and_outlives_the_history,
    the_series_has_requests_and_limits_as_they_were
);
