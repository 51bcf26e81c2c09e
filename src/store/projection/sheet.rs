//! The rows of one table that a batch touches, with the versions that it ends and the totals that it moves.

use std::collections::BTreeMap;

use super::tally::Deltas;
use crate::db::{OnConflict, Shape, Tx, args};
use crate::kinds::{Kind, Row, Table};
use crate::model::Value;
use crate::model::time::Millis;
use crate::store::Error;
use crate::store::schema::{self, BOOKKEEPING};

/// The log entry at which something happens.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub id: i64,
    pub at: Millis,
}

pub struct Sheet {
    cluster_id: i64,
    kind: Kind,
    /// Which of the kind's tables this is: 0 for the main one, then its parts.
    index: usize,
    shape: Shape,
    /// The positions of the columns that are in an index.
    indexed: Vec<usize>,
    objects: BTreeMap<i64, Slot>,
    past: Vec<Row>,
    tallies: Vec<Deltas>,
}

/// One object's rows.
#[derive(Default)]
struct Slot {
    /// How many rows the database has for it.
    stored: usize,
    versions: Vec<Version>,
}

struct Version {
    since: Stamp,
    row: Row,
    edit: Edit,
}

/// How a row differs from the stored one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edit {
    None,
    OutsideIndexes,
    Any,
}

fn table(kind: &Kind, index: usize) -> &Table {
    index.checked_sub(1).map_or(&kind.layout.table, |part| &kind.layout.parts[part].table)
}

fn bookkeeping(cluster_id: i64, id: i64, since: Stamp, ordinal: usize) -> impl Iterator<Item = Value> {
    [id.into(), cluster_id.into(), since.id.into(), since.at.into(), ordinal.into()].into_iter()
}

impl Sheet {
    pub fn new(cluster_id: i64, kind: &Kind, index: usize) -> Sheet {
        let tallies = table(kind, index)
            .tallies
            .iter()
            .map(|tally| Deltas::new(cluster_id, kind, table(kind, index), tally))
            .collect();
        let shape = schema::current(table(kind, index), kind.resource.namespaced);
        let columns = table(kind, index).columns.iter().enumerate();
        let indexed =
            columns.filter(|(_, column)| shape.is_indexed(column.name)).map(|(position, _)| position).collect();
        Sheet {
            cluster_id,
            kind: kind.clone(),
            index,
            shape,
            indexed,
            objects: BTreeMap::new(),
            past: Vec::new(),
            tallies,
        }
    }

    /// Loads the stored rows, called `t`, that meet `condition` for any element `k.value` of the JSON array `keys`.
    /// Rows that are loaded already stay as they are.
    pub async fn load(&mut self, tx: &mut Tx, keys: Value, condition: &str) -> Result<(), Error> {
        let dialect = tx.dialect();
        let rows = dialect.look_up(&self.shape.name, "t", &format!("{condition} AND t.cluster_id = $2"));
        let sql = format!("SELECT t.* FROM {} {rows}", dialect.json_elements("$1", "k"));
        let mut rows = tx.rows(&sql, &args![keys, self.cluster_id]).await?;
        let bookkeeping_of = |row: &Row| -> [i64; BOOKKEEPING.len()] {
            std::array::from_fn(|position| row[position].int().unwrap_or_default())
        };
        rows.sort_by_key(|row| bookkeeping_of(row).last().copied());
        for mut row in rows {
            let [id, _, since_id, since_at, ordinal] = bookkeeping_of(&row);
            let (since, slot) = (Stamp { id: since_id, at: since_at }, self.objects.entry(id).or_default());
            if ordinal >= slot.stored as i64 {
                slot.stored += 1;
                slot.versions.push(Version { since, row: row.split_off(BOOKKEEPING.len()), edit: Edit::None });
            }
        }
        Ok(())
    }

    /// The first row of an object, if the sheet has it.
    pub fn row(&self, id: i64) -> Option<&Row> {
        Some(&self.objects.get(&id)?.versions.first()?.row)
    }

    pub fn rows(&self) -> impl Iterator<Item = (i64, &Row)> {
        self.objects.iter().filter_map(|(id, slot)| Some((*id, &slot.versions.first()?.row)))
    }

    /// Gives an object these rows from `stamp` on. With none, it is gone.
    pub fn put(&mut self, id: i64, rows: Vec<Row>, stamp: Stamp) {
        let columns = &table(&self.kind, self.index).columns;
        let slot = self.objects.entry(id).or_default();
        let (mut old_versions, mut new_rows) = (std::mem::take(&mut slot.versions).into_iter(), rows.into_iter());
        slot.versions.reserve_exact(new_rows.len());
        for ordinal in 0..old_versions.len().max(new_rows.len()) {
            let (old, new) = match (old_versions.next(), new_rows.next()) {
                (Some(old), Some(new)) if old.row == new => {
                    slot.versions.push(old);
                    continue;
                }
                pair => pair,
            };
            for tally in &mut self.tallies {
                tally.replace(old.as_ref().map(|old| &old.row), new.as_ref());
            }
            let (mut since, mut edit) = (stamp, Edit::Any);
            if let Some(old) = old {
                if new
                    .as_ref()
                    .is_some_and(|new| self.indexed.iter().all(|position| old.row[*position] == new[*position]))
                {
                    edit = old.edit.max(Edit::OutsideIndexes);
                }
                let is_same_version = |new: &Row| {
                    columns.iter().zip(old.row.iter().zip(new)).all(|(column, (a, b))| !column.versioned || a == b)
                };
                if new.as_ref().is_some_and(is_same_version) {
                    since = old.since;
                } else {
                    let kept =
                        columns.iter().zip(old.row).filter(|(column, _)| column.versioned).map(|(_, value)| value);
                    self.past.push(
                        bookkeeping(self.cluster_id, id, old.since, ordinal)
                            .chain([stamp.at.into()])
                            .chain(kept)
                            .collect(),
                    );
                }
            }
            slot.versions.extend(new.map(|row| Version { since, row, edit }));
        }
    }

    pub async fn write(self, tx: &mut Tx) -> Result<(), Error> {
        let (mut cleared, [mut inserted, mut refreshed, mut replaced]) = (Vec::new(), [const { Vec::new() }; 3]);
        for (id, mut slot) in self.objects {
            if slot.versions.len() < slot.stored {
                cleared.push(Value::Int(id));
                slot.stored = 0;
            }
            for (ordinal, version) in slot.versions.into_iter().enumerate() {
                let target = match version.edit {
                    _ if ordinal >= slot.stored => &mut inserted,
                    Edit::None => continue,
                    Edit::OutsideIndexes => &mut refreshed,
                    Edit::Any => &mut replaced,
                };
                target.push(bookkeeping(self.cluster_id, id, version.since, ordinal).chain(version.row).collect());
            }
        }
        let table = table(&self.kind, self.index);
        let current = self.shape;
        super::delete(tx, &current.name, self.cluster_id, &cleared, "TRUE").await?;
        tx.insert(&current, refreshed, OnConflict::Refresh).await?;
        tx.insert(&current, replaced, OnConflict::Replace).await?;
        tx.insert(&current, inserted, OnConflict::Fail).await?;
        tx.insert(&schema::past(table), self.past, OnConflict::Fail).await?;
        for (deltas, tally) in self.tallies.into_iter().zip(&table.tallies) {
            deltas.write(tx, &schema::tally(Some(table), tally)).await?;
        }
        Ok(())
    }
}
