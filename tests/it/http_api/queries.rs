//! Random queries give what a plain filter and sort gives, and walks are stable under churn.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use super::client::{Api, column, encode, items};
use super::oracle::{Field, Filter, NAMESPACES, STEMS, pick, plain, random_pod, sort_at_random};
use crate::on_both_databases;
use crate::support::database::Database;
use crate::support::feeder::{Build, Feeder};

on_both_databases!(
    random_queries_equal_a_plain_filter_and_sort,
    any_part_of_a_generated_name_is_found,
    an_unchanged_object_comes_once_in_a_walk
);

const PODS_IN_A_CLUSTER: usize = 300;

fn numbered_pod(random: &mut Rng, number: usize) -> Value {
    let name = format!("{}-{}", STEMS[number / 2 % STEMS.len()], number / 2);
    random_pod(random, NAMESPACES[number % 3], &name)
}

async fn random_queries_equal_a_plain_filter_and_sort(database: Database) {
    let mut random = Rng::with_seed(3);
    let mut east = Feeder::new(&database, "east").await;
    let mut west = Feeder::on(east.store(), "west").await;
    for feeder in [&mut east, &mut west] {
        feeder.list(1, "pods", (0..PODS_IN_A_CLUSTER).map(|number| numbered_pod(&mut random, number))).commit().await;
    }
    let api = Api::new(east.store());
    ask_at_random(&api, 0..150).await;

    // Objects with no creation time change how the default order is compiled.
    for number in 0..40 {
        west.put(2, numbered_pod(&mut random, number).with(json!({"metadata": {"creationTimestamp": null}})));
    }
    west.commit().await;
    ask_at_random(&api, 150..220).await;
}

async fn ask_at_random(api: &Api, seeds: std::ops::Range<u64>) {
    let rows = api.walk("/v1/resources/pods?", || 1000).await;
    assert_eq!(rows.len(), 2 * PODS_IN_A_CLUSTER);
    let (fields, mut totals) = (Field::all(api, &rows).await, Vec::new());
    for seed in seeds {
        let random = &mut Rng::with_seed(seed);
        let filter = Filter::random(random, &fields, &rows);
        let mut matching: Vec<&Value> = rows.iter().filter(|row| filter.matches(row)).collect();
        let sort = encode(&sort_at_random(random, &fields, &mut matching));
        let shown = pick(random, &fields);
        let path = format!("/v1/resources/pods?sort={sort}&fields=cluster,uid,{}{}", shown.name, filter.query);
        let show = |row: &&Value| json!({"cluster": row["cluster"], "uid": row["uid"], &shown.name: shown.of(row)});
        let expected: Vec<Value> = matching.iter().map(show).collect();
        totals.push(expected.len());

        let (facet, limit, number) = (pick(random, &fields), random.usize(1..60), random.usize(1..5));
        let page = api.json(&format!("{path}&limit={limit}&page={number}&facets={}", facet.name)).await;
        assert_eq!(page["total"], expected.len(), "seed {seed}: {path}");
        assert_eq!(items(&page), expected.chunks(limit).nth(number - 1).unwrap_or_default(), "seed {seed}: {path}");
        assert_eq!(page["next_cursor"].is_string(), limit * number < expected.len(), "seed {seed}: {path}");
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        matching.iter().for_each(|row| *counts.entry(plain(facet.of(row))).or_default() += 1);
        assert_eq!(page["facets"][&facet.name], json!(counts), "seed {seed}: {path} by {}", facet.name);

        let walked = api.walk(&path, || random.usize(1..=expected.len() / 3 + 2)).await;
        let first_difference = walked.iter().zip(&expected).find(|(a, b)| a != b);
        assert_eq!((first_difference, walked.len()), (None, expected.len()), "seed {seed}: {path}");
    }
    // A page of many matches is found by one plan, and a page of few by another.
    for sizes in [1..200, 200..rows.len()] {
        assert!(totals.iter().filter(|total| sizes.contains(total)).count() > 10, "{totals:?}");
    }
}

async fn any_part_of_a_generated_name_is_found(database: Database) {
    let random = &mut Rng::with_seed(4);
    let mut part = |length| (0..length).map(|_| *pick(random, &['b', 'd', '2', 'x', '0'])).collect::<String>();
    let mut names: Vec<String> = (0..600).map(|number| format!("db-{}-{}", part(3), part(1 + number % 5))).collect();
    names.sort();
    names.dedup();
    let mut feeder = Feeder::new(&database, "east").await;
    feeder.list(1, "pods", names.iter().map(|name| random_pod(random, "a", name))).commit().await;
    let api = Api::new(feeder.store());
    for _ in 0..80 {
        let name = pick(random, &names);
        let end = name.len() - random.usize(..2);
        let text = &name[end.saturating_sub(random.usize(1..8))..end];
        for (operator, is_kept) in [("~", true), ("!~", false)] {
            let expected: Vec<&String> = names.iter().filter(|name| name.contains(text) == is_kept).collect();
            let path = format!("/v1/resources/pods?sort=name&limit=1000&fields=name&where=name{operator}{text}");
            let page = api.json(&path).await;
            assert_eq!(column(items(&page), "name"), expected, "{path}");
            assert_eq!(page["total"], expected.len(), "{path}");
        }
    }
}

async fn an_unchanged_object_comes_once_in_a_walk(database: Database) {
    let random = &mut Rng::with_seed(5);
    let mut feeder = Feeder::new(&database, "east").await;
    let stable: Vec<Value> = (0..150).map(|number| random_pod(random, "a", &format!("{number}-stable"))).collect();
    feeder.list(1, "pods", stable).commit().await;
    let api = Api::new(feeder.store());
    for sort in ["", "name", "-restarts,label.app", "node"] {
        let (mut seen, mut cursor) = (Vec::new(), Some(String::new()));
        while let Some(after) = cursor {
            let path = format!("/v1/resources/pods?sort={sort}&limit={}&cursor={after}", random.usize(10..40));
            let page = api.json(&path).await;
            seen.extend(
                column(items(&page), "name").into_iter().filter(|name| name.ends_with("stable")).map(String::from),
            );
            cursor = page["next_cursor"].as_str().map(String::from);
            for _ in 0..20 {
                let name = format!("{}-churn", random.u8(..100));
                let pod = random_pod(random, "a", &name);
                if random.u8(..3) == 0 {
                    feeder.delete(2, pod)
                } else {
                    feeder.put(2, pod)
                };
            }
            feeder.commit().await;
        }
        let count = seen.len();
        seen.sort();
        seen.dedup();
        assert_eq!((count, seen.len()), (150, 150), "sorted by {sort}");
    }
}
