//! Random histories, against a model that simply remembers every state.

use std::collections::BTreeMap;

use kubetables::model::time::{DAY, HOUR, Millis};
use kubetables::store::Store;
use serde_json::{Value, json};

use super::{T0, iso, lines, prune, refusal, requesting, walk};
use crate::on_both_databases;
use crate::reports::answer;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder, deployment, namespace, replicaset};
use crate::support::tables::Tables;

const STEPS: usize = 400;

#[derive(Clone, Default)]
struct State {
    /// By name, each with its request in millicores.
    pods: BTreeMap<String, (Value, i64)>,
    teams: BTreeMap<&'static str, &'static str>,
}

/// Each state, from its time on.
struct Model(BTreeMap<Millis, State>);

impl Model {
    fn feed(feeder: &mut Feeder, random: &mut fastrand::Rng) -> Model {
        let (mut at, mut state) = (T0, State { teams: [("a", "red"), ("b", "red")].into(), ..State::default() });
        feeder.list(at, "pods", []).list(
            at,
            "namespaces",
            ["a", "b"].map(|name| namespace(name).labelled("team", "red")),
        );
        let mut states = BTreeMap::from([(at, state.clone())]);
        for step in 0..STEPS {
            at += [0, 1, random.i64(1..HOUR)][random.usize(..3)] + i64::from(step == 0);
            // The first pod changes so often that it is logged whole several times, and is never deleted.
            let index = if random.bool() { 0 } else { random.usize(1..6) };
            let (name, place) = (format!("pod-{index}"), ["a", "b"][index % 2]);
            let set = replicaset(place, "set");
            match (random.u8(..12), state.pods.get(&name)) {
                (0, _) => {
                    let team = ["red", "blue", "green"][random.usize(..3)];
                    state.teams.insert(place, team);
                    feeder.put(at, namespace(place).labelled("team", team))
                }
                (1, _) if random.bool() => feeder.delete(at, set),
                (1, _) => feeder.put(at, set.owned_by(&deployment(place, "app"))),
                (2..5, Some(_)) if index > 0 => feeder.delete(at, state.pods.remove(&name).unwrap().0),
                (_, old) => {
                    let uid = old.map_or(json!(step.to_string()), |old| old.0["metadata"]["uid"].clone());
                    let (millis, phase) = (random.i64(1..4) * 250, ["Running", "Running", "Failed"][random.usize(..3)]);
                    let pod =
                        requesting(place, &name, json!({"cpu": format!("{millis}m")})).owned_by(&set).with(json!({
                            "metadata": {"uid": uid, "resourceVersion": format!("v{step}")},
                            "spec": {"nodeName": (random.u8(..5) > 0).then_some("node-1")},
                            "status": {"phase": phase},
                        }));
                    state.pods.insert(name, (pod.clone(), millis));
                    feeder.put(at, pod)
                }
            };
            states.insert(at, state.clone());
        }
        Model(states)
    }

    fn at(&self, at: Millis) -> &State {
        self.0.range(..=at).next_back().unwrap().1
    }

    async fn check_state(&self, store: &Store, at: Millis) {
        let (path, pods) = (format!("/v1/resources/pods?sort=name&limit=4&at={}", iso(at)), &self.at(at).pods);
        let objects: Value = pods.values().map(|pod| pod.0.clone()).collect();
        assert_eq!(walk(store, &format!("{path}&view=object")).await, objects, "at {at}");
        let rows = lines(&walk(store, &path).await, "name phase resource_version");
        assert_eq!(rows, lines(&objects, "metadata/name status/phase metadata/resourceVersion"));
        let requested: i64 = pods.values().filter(|pod| pod.0["status"]["phase"] != "Failed").map(|pod| pod.1).sum();
        let series = answer(store, &format!("/v1/usage/series?from={}&to={}&step=1d", iso(at - 1), iso(at))).await;
        assert_eq!(lines(&series["items"], "cpu_request_millis"), [requested.to_string()]);
    }

    async fn check_diff(&self, store: &Store, from: Millis, to: Millis) {
        let specs = |at| -> BTreeMap<String, Value> {
            let pods = self.at(at).pods.values();
            pods.map(|(pod, _)| (pod["metadata"]["uid"].as_str().unwrap().into(), pod["spec"].clone())).collect()
        };
        let (old, new) = (specs(from), specs(to));
        let mut expected: Vec<String> = Vec::new();
        for uid in old.keys().chain(new.keys().filter(|uid| !old.contains_key(*uid))) {
            let op = match (old.get(uid), new.get(uid)) {
                (None, _) => "added",
                (_, None) => "deleted",
                (old, new) if old != new => "modified",
                _ => continue,
            };
            expected.push(format!("{uid} {op}"));
        }
        let path = format!("/v1/diff?kind=pods&limit=3&from={}&to={}", iso(from), iso(to));
        let mut found = lines(&walk(store, &path).await, "uid op");
        [&mut found, &mut expected].into_iter().for_each(|lines| lines.sort());
        assert_eq!(found, expected, "{path}");
    }

    async fn check_bill(&self, store: &Store, from: Millis, to: Millis) {
        let mut expected: BTreeMap<&str, f64> = BTreeMap::new();
        for ((since, state), until) in self.0.iter().zip(self.0.keys().skip(1)) {
            let hours = (to.min(*until) - from.max(*since)) as f64 / HOUR as f64;
            for (pod, millis) in state.pods.values() {
                if hours > 0.0 && pod["status"]["phase"] != "Failed" && !pod["spec"]["nodeName"].is_null() {
                    let team = state.teams[pod["metadata"]["namespace"].as_str().unwrap()];
                    *expected.entry(team).or_default() += hours * *millis as f64 / 1000.0;
                }
            }
        }
        let path = format!("/v1/reports/chargeback?by=label.team&sort=value&from={}&to={}", iso(from), iso(to));
        let found = answer(store, &path).await["items"].take();
        assert_eq!(lines(&found, "value"), expected.keys().copied().collect::<Vec<_>>(), "{path}");
        for (row, hours) in found.as_array().unwrap().iter().zip(expected.values()) {
            assert!((row["core_hours"].as_f64().unwrap() - hours).abs() < 1e-6, "{path}: {row}, not {hours}");
        }
    }

    /// Asks about times from `first` on, and about whole days before it.
    async fn check(&self, store: &Store, first: Millis, random: &mut fastrand::Rng) {
        let times: Vec<Millis> = self.0.range(first..).map(|(at, _)| *at).collect();
        let last = *times.last().unwrap();
        for round in 0..4 {
            let from =
                if round == 0 { first } else { times[random.usize(..times.len())].min(last - 2) + random.i64(0..2) };
            let to = random.i64(from + 1..=last);
            self.check_state(store, from).await;
            self.check_diff(store, from, to).await;
            self.check_bill(store, from, to).await;
        }
        self.check_bill(store, T0, last).await;
        self.check_bill(store, T0, T0 + DAY).await;
    }
}

async fn views(tables: &Tables<'_>) -> Vec<Vec<String>> {
    let mut views = Vec::new();
    for name in
        "objects changes pods pods_history containers_history replicasets_history namespaces_history daily_usage"
            .split(' ')
    {
        let mut rows = tables.lines(&format!("SELECT * FROM {name}")).await;
        rows.sort();
        views.push(rows);
    }
    views
}

async fn every_answer_is_the_models_before_and_after_retention_and_rebuild(database: Database) {
    let store = Feeder::new(&database, "0").await.store().clone();
    let tables = Tables::of(&database).await;
    for seed in 0..3 {
        let (mut feeder, mut random) = (Feeder::on(&store, &seed.to_string()).await, fastrand::Rng::with_seed(seed));
        let model = Model::feed(&mut feeder, &mut random);
        let mut ends = random.fork();
        feeder.commit_in(|| random.usize(1..40), || ends.bool()).await;
        model.check(&store, T0, &mut random).await;

        let times: Vec<Millis> = model.0.keys().copied().collect();
        for horizon in [times[times.len() / 4], times[times.len() * 3 / 4]] {
            prune(&feeder, "1d", "unlimited", horizon + DAY).await;
            let early = refusal(&store, &format!("/v1/resources/pods?at={}", iso(horizon - 1))).await;
            assert!(early.ends_with(&iso(horizon)), "{early}");
            model.check(&store, horizon, &mut random).await;
            let before = views(&tables).await;
            store.rebuild(|_, _| {}).await.unwrap();
            assert_eq!(views(&tables).await, before, "seed {seed}");
            model.check(&store, horizon, &mut random).await;
        }
        let kept = tables.rows("SELECT count(*) FROM kt_log").await[0][0].as_u64().unwrap();
        assert!(kept < STEPS as u64 / 2, "{kept}");
        // The next seed has the store to itself.
        tables.execute("DELETE FROM kt_log; DELETE FROM kt_sealed_usage; DELETE FROM kt_clusters").await;
        store.rebuild(|_, _| {}).await.unwrap();
    }
}

on_both_databases!(every_answer_is_the_models_before_and_after_retention_and_rebuild);
