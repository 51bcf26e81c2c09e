//! Tables are a pure function of the log: under any batching, on either database, and after `rebuild`.

use std::cell::Cell;
use std::collections::BTreeMap;

use fastrand::Rng;
use kubetables::kinds::Catalog;
use kubetables::model::stream::{Arrival, ListCause, Signal};
use serde_json::{Value, json};
use sqlx::{Connection, PgConnection};

use crate::on_both_databases;
use crate::support::binary::Kubetables;
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::feeder::{Build, Feeder, deployment, object, pod, replicaset};
use crate::support::shells::stock_query;
use crate::support::tables::Tables;

const SEEDS: u64 = 4;
const STEPS: i64 = 250;
/// Pods come up most often.
const KINDS: [&str; 5] = ["pods", "pods", "pods", "replicasets.apps", "jobs.batch"];

on_both_databases!(any_batching_and_a_rebuild_give_the_same_tables, rebuild_mends_tables_and_keeps_views);

/// A cluster that changes at random. It has few names and uids, so that objects meet often.
struct World {
    random: Rng,
    objects: BTreeMap<(&'static str, &'static str, usize), Value>,
    version: u64,
}

impl World {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn blank(&mut self, kind: &str, namespace: &str, number: usize) -> Value {
        let name = format!("n{number}");
        let blank = match kind {
            "pods" => pod(namespace, &name),
            "replicasets.apps" => replicaset(namespace, &name),
            _ => object("batch/v1", "Job", namespace, &name),
        };
        blank.with(json!({"metadata": {"uid": format!("{kind}-{namespace}-{name}-{}", self.random.u8(..2))}}))
    }

    fn edited(&mut self, kind: &str, namespace: &str, object: Value) -> Value {
        match self.random.u8(..7) {
            0 => object.labelled("app", self.pick(&["cart", "shop"])),
            1 => object.with(json!({"metadata": {"annotations": {"note": self.version.to_string()}}})),
            2 if kind == "pods" => {
                let (phase, node) = (self.pick(&["Pending", "Running", "Failed"]), self.pick(&[None, Some("node-2")]));
                object.with(json!({"status": {"phase": phase}, "spec": {"nodeName": node}}))
            }
            3 if kind == "pods" => {
                let resources = json!({"requests": {"cpu": self.pick(&["1", "5m", "malformed"])}});
                let container = |index| json!({"name": format!("c{index}"), "image": "app:2", "resources": resources});
                let containers: Vec<Value> = (0..self.random.u8(1..4)).map(container).collect();
                object.with(json!({"spec": {"containers": containers}}))
            }
            4 => object.with(json!({"metadata": {"ownerReferences": null}})),
            _ if kind == "pods" => {
                let (kind, number) = (self.pick(&KINDS[3..]), self.random.usize(..2));
                object.owned_by(&self.blank(kind, namespace, number))
            }
            _ => object.owned_by(&deployment(namespace, self.pick(&["cart", "shop"]))),
        }
    }

    /// Adds, changes or deletes one object.
    fn change(&mut self, kind: &'static str) -> (Arrival, Value) {
        let (namespace, number) =
            (self.pick(&["a", "a", "b"]), self.random.usize(..if kind == "pods" { 4 } else { 2 }));
        self.version += 1;
        let version = json!({"metadata": {"resourceVersion": self.version.to_string()}});
        let object = match self.objects.remove(&(kind, namespace, number)) {
            Some(object) if self.random.u8(..5) == 0 => return (Arrival::Deleted, object.with(version)),
            Some(object) => object,
            None => self.blank(kind, namespace, number),
        };
        let object = self.edited(kind, namespace, object).with(version);
        self.objects.insert((kind, namespace, number), object.clone());
        (Arrival::Changed, object)
    }

    fn all(&self, kind: &str) -> Vec<Value> {
        self.objects.iter().filter(|(key, _)| key.0 == kind).map(|(_, object)| object.clone()).collect()
    }

    fn play(seed: u64, feeder: &mut Feeder) -> World {
        let mut world = World { random: Rng::with_seed(seed), objects: BTreeMap::new(), version: 0 };
        for step in 0..STEPS {
            // The clock stands still and goes back, too.
            let (at, kind) = (1_000_000 + step / 2 * 10 + world.random.i64(-20..20), world.pick(&KINDS));
            if world.random.u8(..15) > 0 {
                match world.change(kind) {
                    (Arrival::Deleted, object) => feeder.delete(at, object),
                    (_, object) => feeder.put(at, object),
                };
                continue;
            }
            if world.random.bool() {
                feeder.signal(at, kind, Signal::ListStarted(ListCause::Expired));
                for object in world.all(kind).into_iter().take(3) {
                    feeder.object(at, Arrival::Listed, object);
                }
            }
            for _unseen in 0..world.random.u8(..12) {
                world.change(kind);
            }
            feeder.list(at, kind, world.all(kind));
        }
        // One object changes often enough to be logged whole again.
        for step in 0..70 {
            feeder.put(2_000_000, deployment("a", "cart").with(json!({"spec": {"replicas": step / 2}})));
        }
        world
    }

    /// Each pod's namespace, name, version and workload, worked out from the objects alone.
    fn pods(&self) -> Vec<Vec<Value>> {
        let owner = |object: &Value| object["metadata"]["ownerReferences"][0].clone();
        let row = |pod: Value| {
            let parent = self.objects.values().find(|parent| parent["metadata"]["uid"] == owner(&pod)["uid"]);
            let top = parent.map(owner).filter(|top| !top.is_null()).unwrap_or(owner(&pod));
            let own = ["namespace", "name", "resourceVersion"].map(|key| pod["metadata"][key].clone());
            own.into_iter().chain([top["kind"].clone(), top["name"].clone()]).collect()
        };
        self.all("pods").into_iter().map(row).collect()
    }
}

/// Plays each seed as a cluster, in batches of at most the size that `largest` gives for it.
async fn fill(database: &Database, largest: impl Fn(u64) -> usize) {
    let first = Feeder::new(database, "idle").await;
    for seed in 0..SEEDS {
        let mut feeder = Feeder::on(first.store(), &format!("seed-{seed}")).await;
        let world = World::play(seed, &mut feeder);
        let (mut sizes, mut commits) = (Rng::with_seed(seed), Rng::with_seed(!seed));
        feeder.commit_in(|| sizes.usize(1..=largest(seed)), || commits.bool()).await;
        let pods = format!(
            "SELECT namespace, name, resource_version, workload_kind, workload_name FROM pods \
             WHERE cluster = 'seed-{seed}' ORDER BY 1, 2"
        );
        assert_eq!(Tables::of(database).await.rows(&pods).await, world.pods(), "seed {seed}");
    }
    first.close().await;
}

async fn assert_tallies_equal_their_tables(tables: &Tables<'_>) {
    let catalog = Catalog::builtin();
    for kind in KINDS[2..].iter().map(|name| catalog.find(name).unwrap()) {
        for (table, tally) in kind.layout.tables().flat_map(|table| table.tallies.iter().map(move |own| (table, own))) {
            let by: Vec<&str> = tally.by.iter().copied().filter(|name| table.column(name).is_some()).collect();
            let by = format!("cluster_id, {}", by.join(", "));
            let own =
                if tally.by.contains(&"resource") { format!("resource = '{}'", kind.name) } else { "TRUE".into() };
            let kept: String = tally.sums.iter().map(|name| format!(", {name}")).collect();
            let summed: String = tally.sums.iter().map(|name| format!(", coalesce(sum({name}), 0)")).collect();
            let kept = format!("SELECT {by}, n{kept} FROM kt_{} WHERE {own} ORDER BY {by}", tally.name);
            let summed = format!("SELECT {by}, count(*){summed} FROM kt_{} GROUP BY {by} ORDER BY {by}", table.name);
            let expected = tables.lines(&summed).await;
            assert!(!expected.is_empty(), "{summed}");
            assert_eq!(tables.lines(&kept).await, expected, "{kept}");
        }
    }
}

async fn any_batching_and_a_rebuild_give_the_same_tables(database: Database) {
    let one_by_one = Database::sqlite().await;
    fill(&one_by_one, |_| 1).await;
    let expected = Tables::of(&one_by_one).await.dump().await;
    for table in ["kt_gaps", "kt_pods_past", "kt_containers_past", "kt_replicasets_past", "kt_totals"] {
        assert!(expected.contains_key(table), "{table} is empty");
    }

    fill(&database, |seed| 4 << (2 * seed)).await;
    let tables = Tables::of(&database).await;
    tables.assert_equal(&expected, "in batches").await;
    assert_tallies_equal_their_tables(&tables).await;
    let backwards = "SELECT a.id FROM kt_log a JOIN kt_log b ON b.id = a.id + 1 WHERE b.observed_at < a.observed_at";
    assert_eq!(tables.lines(backwards).await, [""; 0]);

    Kubetables::new(&database).ok(&["rebuild"]).await;
    tables.assert_equal(&expected, "after a rebuild").await;
}

async fn rebuild_mends_tables_and_keeps_views(database: Database) {
    let mut feeder = Feeder::new(&database, "prod").await;
    World::play(SEEDS, &mut feeder);
    // More entries than a rebuild takes at a time, with changes that build on bodies from before.
    for step in 0..900 {
        feeder.put(3_000_000, replicaset("c", &format!("set-{}", step % 7)));
    }
    feeder.close().await;
    let (kubetables, tables) = (Kubetables::new(&database), Tables::of(&database).await);
    tables.execute("CREATE VIEW mine AS SELECT namespace, name FROM pods").await;
    let (expected, mine) = (tables.dump().await, tables.lines("SELECT * FROM mine ORDER BY 1, 2").await);

    let damage = "DELETE FROM kt_pods WHERE namespace = 'a'; UPDATE kt_containers SET image = 'wrong'; \
        UPDATE kt_objects SET body = 'wrong' WHERE resource = 'pods'; DELETE FROM kt_objects WHERE namespace = 'c'; \
        UPDATE kt_totals SET n = n + 5; INSERT INTO kt_pods_past SELECT * FROM kt_pods_past; DELETE FROM kt_gaps";
    tables.execute(damage).await;
    kubetables.ok(&["rebuild"]).await;
    tables.assert_equal(&expected, "after a rebuild").await;
    assert_eq!(tables.lines("SELECT * FROM mine ORDER BY 1, 2").await, mine);

    tables.execute("UPDATE kt_log SET body = substr(body, 1, 9) WHERE id = (SELECT max(id) FROM kt_log)").await;
    let before = tables.dump().await;
    let refusal = kubetables.fails(&["rebuild"]).await;
    assert!(refusal.contains("is damaged; restore the store from a backup"), "{refusal}");
    tables.assert_equal(&before, "after a rebuild that failed").await;
}

#[tokio::test]
async fn a_cluster_that_is_added_during_a_rebuild_keeps_its_rows() {
    let database = Database::plain_postgres().await;
    let mut east = Feeder::new(&database, "east").await;
    east.put(1, pod("shop", "cart")).commit().await;
    // The rebuild has seen which clusters there are by the time that it waits for this.
    let mut obstacle = PgConnection::connect(database.url()).await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT FROM kt_clusters FOR UPDATE").execute(&mut obstacle).await.unwrap();
    let waiters =
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    let (waiting, is_added) = (|| stock_query(database.url(), waiters).unwrap(), Cell::new(false));

    let add = async {
        eventually("the rebuild waits", async || waiting() == "1\n").await;
        Feeder::on(east.store(), "west").await.put(1, pod("shop", "cart")).commit().await;
        is_added.set(true);
    };
    let make_way = async {
        eventually("the cluster is added, or waits too", async || is_added.get() || waiting() == "2\n").await;
        obstacle.close().await.unwrap();
    };
    tokio::join!(east.store().rebuild(|_, _| {}), add, make_way).0.unwrap();
    assert_eq!(Tables::of(&database).await.lines("SELECT cluster FROM pods ORDER BY 1").await, ["east", "west"]);
}
