//! Keeping the ledger of requests. Most changes to a pod, such as restarts, leave it alone.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Book;
use crate::db::{OnConflict, Tx, args};
use crate::kinds::{Row, builtin};
use crate::model::Value;
use crate::model::time::Millis;
use crate::store::Error;
use crate::store::log::{Change, Op};
use crate::store::schema::ledger::{self, HELD, REQUESTED, TOTALS};

/// Each of [`REQUESTED`], and then each of [`HELD`].
type Amounts = [i64; REQUESTED.len() + HELD.len()];

pub struct Requests {
    /// Where a pod's row has its phase, its node and its three requests.
    positions: [Option<usize>; 5],
    /// What was added to a namespace at a time, in the order of the log.
    moves: Vec<(Arc<str>, Millis, Amounts)>,
}

/// A row of the ledger.
#[derive(Clone, Copy, Default)]
struct Level {
    since_at: Millis,
    amounts: Amounts,
    totals: [f64; TOTALS.len()],
}

fn add(sums: &mut Amounts, amounts: Amounts) {
    sums.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum = sum.wrapping_add(amount));
}

impl Requests {
    pub fn new() -> Requests {
        let names = ["phase", "node", REQUESTED[1], REQUESTED[2], REQUESTED[3]];
        Requests { positions: names.map(|name| builtin::pods().layout.table.position(name)), moves: Vec::new() }
    }

    /// Takes note of a change that is about to be applied to the book.
    pub fn note(&mut self, book: &mut Book, change: &Change) {
        let object = &change.object;
        if object.kind.name != builtin::pods().name {
            return;
        }
        let mut moved = if change.op == Op::Deleted { Amounts::default() } else { self.of(&object.rows.main) };
        if !change.is_first
            && let Some(old) = book.sheets(&object.kind)[0].row(change.object_id)
        {
            add(&mut moved, self.of(old).map(i64::wrapping_neg));
        }
        match self.moves.last_mut() {
            _ if moved == Amounts::default() => {}
            Some((namespace, at, sums)) if *at == change.at && *namespace == object.namespace => add(sums, moved),
            _ => self.moves.push((object.namespace.clone(), change.at, moved)),
        }
    }

    fn of(&self, pod: &Row) -> Amounts {
        let [phase, node, requests @ ..] = self.positions.map(|position| position.and_then(|index| pod.get(index)));
        let [cpu, memory, gpus] = requests.map(|request| request.and_then(Value::int).unwrap_or(0));
        match (phase.and_then(Value::text), node.and_then(Value::text)) {
            (Some("Succeeded" | "Failed"), _) => Amounts::default(),
            (_, None) => [1, cpu, memory, gpus, 0, 0, 0, 0],
            (_, Some(_)) => [1, cpu, memory, gpus, 1, cpu, memory, gpus],
        }
    }

    pub async fn write(self, tx: &mut Tx, cluster_id: i64) -> Result<(), Error> {
        if self.moves.is_empty() {
            return Ok(());
        }
        let namespaces = self.moves.iter().map(|(namespace, ..)| &**namespace).chain([""]).collect();
        let mut latest = load(tx, cluster_id, namespaces).await?;
        let mut levels = BTreeMap::new();
        for (namespace, at, moved) in &self.moves {
            for place in std::iter::once("").chain(Some(&**namespace).filter(|own| !own.is_empty())) {
                let level = latest.entry(place).or_default();
                level.advance(*at, *moved);
                levels.insert((place, *at), *level);
            }
        }
        let row = |((namespace, at), level): ((&str, Millis), Level)| {
            let key = [namespace.into(), cluster_id.into(), at.into()];
            key.into_iter().chain(level.amounts.map(Value::Int)).chain(level.totals.map(Value::Real)).collect()
        };
        Ok(tx.insert(&ledger::requests(), levels.into_iter().map(row).collect(), OnConflict::Replace).await?)
    }
}

impl Level {
    fn advance(&mut self, at: Millis, moved: Amounts) {
        for (total, held) in self.totals.iter_mut().zip(&self.amounts[REQUESTED.len()..]) {
            *total += *held as f64 * (at - self.since_at) as f64;
        }
        self.since_at = at;
        add(&mut self.amounts, moved);
    }

    fn read(row: &[Value]) -> Option<Level> {
        let (since_at, rest) = row.split_first()?;
        let (amounts, totals) = rest.split_first_chunk()?;
        Some(Level {
            since_at: since_at.int()?,
            amounts: amounts.each_ref().map(|amount| amount.int().unwrap_or(0)),
            totals: totals.first_chunk()?.each_ref().map(|total| total.real().unwrap_or(0.0)),
        })
    }
}

/// The last row of each of these namespaces that has any.
async fn load<'n>(tx: &mut Tx, cluster_id: i64, names: BTreeSet<&'n str>) -> Result<BTreeMap<&'n str, Level>, Error> {
    let (dialect, latest) = (tx.dialect(), ledger::in_force("r.since_at", "$2", "k.value ->> 0", "$3"));
    let key = format!("t.namespace = k.value ->> 0 AND t.cluster_id = $2 AND t.since_at = {latest}");
    let sql =
        format!("SELECT t.* FROM {} {}", dialect.json_elements("$1", "k"), dialect.look_up("kt_requests", "t", &key));
    let keys: Vec<[&str; 1]> = names.iter().map(|name| [*name]).collect();
    let rows = tx.rows(&sql, &args![Value::json(&keys), cluster_id, Millis::MAX]).await?;
    let level = |row: &Vec<Value>| {
        let [name, _, level @ ..] = &row[..] else { return None };
        Some((*names.get(name.text()?)?, Level::read(level)?))
    };
    Ok(rows.iter().filter_map(level).collect())
}
