//! Random pods and random questions about them, each with its answer worked out plainly from the rows.

use std::cmp::Ordering;

use fastrand::Rng;
use kubetables::model::time;
use kubetables::query::conditions::quote;
use serde_json::{Value, json};

use super::client::{Api, encode, items};
use crate::support::feeder::{Build, pod};

pub const NAMESPACES: [&str; 3] = ["a", "a-b", "ab"];
pub const STEMS: [&str; 4] = ["pod", "cart-5d9c", "Web_1", "db"];
const LABELS: [(&str, &[&str]); 3] = [
    ("app", &["cart", "Cart", "cart-2", "cart_2", ""]),
    ("example.com/app", &["cart", "web"]),
    ("rank", &["1", "02", "10", "9", "x"]),
];
const TEXTS: [&str; 18] = [
    "100%",
    "100x",
    "a_b",
    "axb",
    "Émile",
    "émile",
    "ÉMILE [1]",
    "Жук^2",
    "жук*",
    "straße?",
    "a\\b",
    "é\\]",
    "x\"y",
    "y",
    ",",
    "a|b=c!",
    "Zebra",
    "",
];

pub fn pick<'a, T>(random: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[random.usize(..choices.len())]
}

pub fn random_pod(random: &mut Rng, namespace: &str, name: &str) -> Value {
    let sometimes = |random: &mut Rng, choices: &[&str]| json!(random.bool().then(|| *pick(random, choices)));
    let moment = |random: &mut Rng| time::format_seconds(1_767_225_600_000 + random.i64(0..12) * 3_600_000);
    let volume = |claim: &str| json!({"name": "v", "persistentVolumeClaim": {"claimName": claim}});
    let volumes: Vec<Value> = (0..random.usize(..3)).map(|_| volume(TEXTS[random.usize(..17)])).collect();
    let amounts =
        json!({"cpu": pick(random, &["100m", "1", "1500m"]), "memory": pick(random, &["64Mi", "1Gi", "5Gi"])});
    let resources = json!({"requests": random.bool().then_some(&amounts), "limits": random.bool().then_some(&amounts)});
    let mut pod = pod(namespace, name).with(json!({
        "metadata": {
            "creationTimestamp": moment(random),
            "annotations": {"displayName": sometimes(random, &TEXTS), "example.com/note": sometimes(random, &TEXTS)},
        },
        "spec": {
            "nodeName": sometimes(random, &["node-1", "node-10", "Node-2"]),
            "containers": [{"name": "app", "image": "app:1", "resources": resources}],
            "volumes": volumes,
        },
        "status": {
            "phase": pick(random, &["Running", "Running", "Pending", "Failed"]),
            "startTime": random.bool().then(|| moment(random)),
            "containerStatuses": [{"name": "app", "ready": random.bool(), "restartCount": random.u8(..12)}],
        },
    }));
    for (key, values) in LABELS {
        pod = pod.with(json!({"metadata": {"labels": {key: sometimes(random, values)}}}));
    }
    pod
}

/// Something to filter, sort or count by, and its type.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    ty: String,
}

impl Field {
    /// The fields of pods. Those that have few values in `rows` make poor questions, and are left out.
    pub async fn all(api: &Api, rows: &[Value]) -> Vec<Field> {
        let kinds = api.json("/v1/kinds?kind=pods").await;
        let columns = items(&kinds)[0]["columns"].as_array().unwrap().iter();
        let columns =
            columns.map(|column| Field::new(column["name"].as_str().unwrap(), column["type"].as_str().unwrap()));
        let keys = LABELS.iter().map(|(key, _)| format!("label.{key}")).chain(["annotation.example.com/note".into()]);
        let fields = columns.chain(keys.map(|name| Field::new(&name, "text")));
        fields.filter(|field| rows.iter().any(|row| field.of(row) != field.of(&rows[0]))).collect()
    }

    pub fn new(name: &str, ty: &str) -> Field {
        Field { name: name.into(), ty: ty.into() }
    }

    pub fn of<'a>(&self, row: &'a Value) -> &'a Value {
        match self.name.split_once('.') {
            Some((map, key)) => &row[format!("{map}s")][key],
            None => &row[&self.name],
        }
    }
}

pub fn plain(value: &Value) -> String {
    if value.is_null() { String::new() } else { value.as_str().map_or_else(|| value.to_string(), String::from) }
}

fn compare(a: &Value, b: &Value) -> Ordering {
    (a.as_i64(), plain(a)).cmp(&(b.as_i64(), plain(b)))
}

fn contains(value: &Value, needle: &str) -> bool {
    !value.is_null() && plain(value).to_lowercase().contains(&needle.to_lowercase())
}

/// A few characters of a text, in another case.
fn fragment(random: &mut Rng, text: &str) -> String {
    let start = random.usize(..text.chars().count().max(1));
    let fragment: String = text.chars().skip(start).take(random.usize(1..5)).collect();
    if random.bool() || fragment.contains('ß') { fragment.to_lowercase() } else { fragment.to_uppercase() }
}

type Test = Box<dyn Fn(&Value) -> bool + Send + Sync>;

#[derive(Default)]
pub struct Filter {
    /// As a query string, which begins with `&`.
    pub query: String,
    tests: Vec<Test>,
}

impl Filter {
    /// With values that occur in `rows`.
    pub fn random(random: &mut Rng, fields: &[Field], rows: &[Value]) -> Filter {
        let mut filter = Filter::default();
        for _ in 0..*pick(random, &[0, 1, 1, 1, 1, 2, 2, 3]) {
            match random.u8(..10) {
                0 => filter.add_selection(random, rows),
                1 => filter.add_search(random),
                2..5 => filter.add_selector(random),
                _ => {
                    let field = pick(random, fields).clone();
                    filter.add_condition(random, field, rows);
                }
            }
        }
        filter
    }

    pub fn add(&mut self, name: &str, value: &str, test: impl Fn(&Value) -> bool + Send + Sync + 'static) {
        self.query += &format!("&{name}={}", encode(value));
        self.tests.push(Box::new(test));
    }

    pub fn matches(&self, row: &Value) -> bool {
        self.tests.iter().all(|test| test(row))
    }

    fn add_selection(&mut self, random: &mut Rng, rows: &[Value]) {
        let name = *pick(random, &["cluster", "namespace"]);
        let wanted: Vec<String> = (0..random.u8(1..3)).map(|_| plain(&pick(random, rows)[name])).collect();
        if !self.query.contains(&format!("&{name}=")) {
            self.add(name, &wanted.join(","), move |row| wanted.contains(&plain(&row[name])));
        }
    }

    fn add_search(&mut self, random: &mut Rng) {
        let source =
            if random.bool() { format!("{}-12", pick(random, &STEMS)) } else { pick(random, &TEXTS[..17]).to_string() };
        let text = fragment(random, &source);
        if !self.query.contains("&search=") {
            self.add("search", &text.clone(), move |row| {
                contains(&row["name"], &text) || contains(&row["display_name"], &text)
            });
        }
    }

    fn add_selector(&mut self, random: &mut Rng) {
        let (key, values) = *pick(random, &LABELS);
        let (a, b) = (*pick(random, values), *pick(random, values));
        let form = random.usize(..8);
        let terms = [
            format!("{key}={a}"),
            format!("{key}!={a}"),
            format!("{key} in ({a},{b})"),
            format!("{key} notin ({a},{b})"),
            key.to_owned(),
            format!("!{key}"),
            format!("{key}>2"),
            format!("{key}<10"),
        ];
        self.add("labelSelector", &terms[form], move |row| {
            let label = row["labels"][key].as_str();
            let (is_either, number) =
                (label == Some(a) || label == Some(b), label.and_then(|text| text.parse::<u8>().ok()));
            let (is_above, is_below) = (number.is_some_and(|n| n > 2), number.is_some_and(|n| n < 10));
            [
                label == Some(a),
                label != Some(a),
                is_either,
                !is_either,
                label.is_some(),
                label.is_none(),
                is_above,
                is_below,
            ][form]
        });
    }

    fn add_condition(&mut self, random: &mut Rng, field: Field, rows: &[Value]) {
        let operators: &[&str] = match field.ty.as_str() {
            "text" => &["=", "!=", "~", "!~", "~", "<", "<=", ">", ">="],
            "list" | "json" => &["=", "!=", "~", "!~"],
            _ => &["=", "!=", "<", "<=", ">", ">="],
        };
        let operator = *pick(random, operators);
        let mut values = Vec::new();
        for _ in 0..random.u8(1..3) {
            values.push(match field.of(pick(random, rows)) {
                value if operator.ends_with('~') => fragment(random, &plain(value)).into(),
                Value::Array(elements) => pick(random, elements).clone(),
                Value::Null if operator.starts_with(['<', '>']) => return,
                value => value.clone(),
            });
        }
        let typed = |value: &Value| match (field.ty.as_str(), value.as_i64()) {
            ("bytes", Some(bytes)) => format!("{}Mi", bytes >> 20),
            ("millis", Some(millis)) => format!("{millis}m"),
            _ => quote(&plain(value)),
        };
        let text = format!("{}{operator}{}", field.name, values.iter().map(typed).collect::<Vec<_>>().join("|"));
        self.add("where", &text, move |row| {
            let own = field.of(row);
            let holds = |value: &Value| match (operator.trim_start_matches('!'), own) {
                ("=", Value::Array(elements)) => elements.contains(value),
                ("=", _) => plain(own) == plain(value),
                ("~", _) => contains(own, &plain(value)),
                (_, Value::Null) => false,
                (_, _) => match compare(own, value) {
                    Ordering::Less => operator.starts_with('<'),
                    Ordering::Equal => operator.ends_with('='),
                    Ordering::Greater => operator.starts_with('>'),
                },
            };
            values.iter().any(holds) != operator.starts_with('!')
        });
    }
}

/// Sorts by up to three random keys, and returns them as the `sort` parameter.
pub fn sort_at_random(random: &mut Rng, fields: &[Field], rows: &mut [&Value]) -> String {
    let mut keys: Vec<(Field, bool)> =
        (0..random.u8(..4)).map(|_| (pick(random, fields).clone(), random.bool())).collect();
    let name = |(field, descending): &(Field, bool)| format!("{}{}", if *descending { "-" } else { "" }, field.name);
    let parameter = keys.iter().map(name).collect::<Vec<_>>().join(",");
    if keys.is_empty() {
        keys.push((Field::new("created_at", "time"), true));
    }
    let (last, descending) = keys.last().unwrap();
    let descending = *descending && ["created_at", "namespace", "name"].contains(&last.name.as_str());
    for name in ["namespace", "name"] {
        if keys.iter().all(|(field, _)| field.name != name) {
            keys.push((Field::new(name, "text"), descending));
        }
    }
    keys.push((Field::new("cluster", "text"), keys.last().unwrap().1));
    rows.sort_by(|a, b| {
        let by_key = |(field, descending): &(Field, bool)| {
            let (a, b) = (field.of(a), field.of(b));
            a.is_null().cmp(&b.is_null()).then_with(|| if *descending { compare(b, a) } else { compare(a, b) })
        };
        keys.iter().map(by_key).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    });
    parameter
}
