//! What a batch adds to, and takes from, one tally.

use foldhash::HashMap;

use crate::db::{OnConflict, Shape, Tx};
use crate::kinds::{Kind, Row, Table, Tally};
use crate::model::{Value, digest64};
use crate::store::Error;

pub struct Deltas {
    cluster_id: i64,
    by: Vec<Cell>,
    /// The positions of the summed columns.
    sums: Vec<usize>,
    /// By the bytes of their `by` values.
    groups: HashMap<Vec<u8>, Group>,
    key: Vec<u8>,
}

enum Cell {
    Column(usize),
    Constant(Value),
}

struct Group {
    by: Row,
    /// The number of rows, then each sum.
    amounts: Vec<i64>,
}

impl Cell {
    fn of<'a>(&'a self, row: &'a Row) -> &'a Value {
        match self {
            Cell::Column(position) => &row[*position],
            Cell::Constant(value) => value,
        }
    }
}

impl Deltas {
    pub fn new(cluster_id: i64, kind: &Kind, table: &Table, tally: &Tally) -> Deltas {
        let cell = |name: &&str| match table.position(name) {
            Some(position) => Cell::Column(position),
            None => Cell::Constant((*name == "resource").then_some(&kind.name).into()),
        };
        let sums = tally.sums.iter().filter_map(|name| table.position(name)).collect();
        Deltas {
            cluster_id,
            by: tally.by.iter().map(cell).collect(),
            sums,
            groups: HashMap::default(),
            key: Vec::new(),
        }
    }

    pub fn replace(&mut self, old: Option<&Row>, new: Option<&Row>) {
        if let (Some(old), Some(new)) = (old, new)
            && self.by.iter().all(|cell| cell.of(old) == cell.of(new))
            && self.sums.iter().all(|position| old[*position] == new[*position])
        {
            return;
        }
        old.into_iter().for_each(|row| self.add(row, -1));
        new.into_iter().for_each(|row| self.add(row, 1));
    }

    fn add(&mut self, row: &Row, sign: i64) {
        self.key.clear();
        self.key.extend(self.cluster_id.to_be_bytes());
        for cell in &self.by {
            match cell.of(row) {
                Value::Int(number) => {
                    self.key.push(1);
                    self.key.extend(number.to_be_bytes());
                }
                Value::Text(text) => {
                    self.key.push(2);
                    self.key.extend_from_slice(text.as_bytes());
                }
                _ => {}
            }
            self.key.push(0);
        }
        let add_to = |group: &mut Group| {
            let amounts = std::iter::once(1).chain(self.sums.iter().map(|position| row[*position].int().unwrap_or(0)));
            group.amounts.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum = sum.wrapping_add(sign * amount));
        };
        match self.groups.get_mut(&self.key) {
            Some(group) => add_to(group),
            None => {
                let by = self.by.iter().map(|cell| cell.of(row).clone()).collect();
                add_to(
                    self.groups.entry(self.key.clone()).or_insert(Group { by, amounts: vec![0; 1 + self.sums.len()] }),
                );
            }
        }
    }

    pub async fn write(self, tx: &mut Tx, shape: &Shape) -> Result<(), Error> {
        let (mut rows, mut shrunk) = (Vec::<Row>::new(), Vec::new());
        for (key, group) in self.groups.into_iter().filter(|(_, group)| group.amounts.iter().any(|amount| *amount != 0))
        {
            let id = digest64(&key);
            if group.amounts[0] < 0 {
                shrunk.push(Value::Int(id));
            }
            rows.push([id, self.cluster_id].into_iter().chain(group.amounts).map(Value::Int).chain(group.by).collect());
        }
        // In key order, each statement touches few pages.
        rows.sort_unstable_by_key(|row| row[0].int());
        tx.insert(shape, rows, OnConflict::Add).await?;
        super::delete(tx, &shape.name, self.cluster_id, &shrunk, "n = 0").await
    }
}
