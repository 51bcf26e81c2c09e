//! One version of an object, with all that can be worked out from it alone.

use std::cell::RefCell;
use std::sync::Arc;

use crate::kinds::common::{MAX_INDEXED_BYTES, indexed_text};
use crate::kinds::{Kind, Rows};
use crate::model::{Json, Value, digest64};
use crate::store::codec;
use crate::store::projection::WORKLOAD_COLUMNS;
use crate::store::schema::BOOKKEEPING;

pub struct Observation {
    pub(in crate::store) kind: Arc<Kind>,
    pub(in crate::store) namespace: Arc<str>,
    pub(in crate::store) name: Arc<str>,
    pub(in crate::store) uid: Value,
    pub(in crate::store) version: Value,
    pub(in crate::store) manager: Value,
    pub(in crate::store) body: Arc<str>,
    pub(in crate::store) rows: Rows,
    /// The body as a whole log entry, if that was made ahead.
    pub(super) packed: Option<Vec<u8>>,
}

impl Observation {
    /// `object` must be redacted already. `manager` is the field manager that wrote this version.
    pub fn new(kind: &Arc<Kind>, object: &Json, manager: Value) -> Observation {
        thread_local!(static TEXT: RefCell<String> = const { RefCell::new(String::new()) });
        let body = TEXT.with_borrow_mut(|text| {
            text.clear();
            object.write_to(text);
            text.as_str().into()
        });
        Observation { manager, ..Observation::of(kind, object, body) }
    }

    /// Reads a body that the store holds. None if it is not JSON.
    pub(in crate::store) fn from_stored(kind: &Arc<Kind>, body: Arc<str>) -> Option<Observation> {
        Some(Observation::of(kind, &Json::parse(&body).ok()?, body.clone()))
    }

    fn of(kind: &Arc<Kind>, object: &Json, body: Arc<str>) -> Observation {
        let metadata = &object["metadata"];
        Observation {
            kind: kind.clone(),
            namespace: key_text(metadata["namespace"].text().unwrap_or_default()),
            name: key_text(metadata["name"].text().unwrap_or_default()),
            uid: indexed_text(metadata["uid"].text()),
            version: metadata["resourceVersion"].text().into(),
            manager: Value::Null,
            body,
            rows: kind.rows(object),
            packed: None,
        }
    }

    /// Compresses the body now, which takes the work off the writer for an object that is likely to be new.
    pub fn packed(self) -> Observation {
        Observation { packed: codec::pack(&self.body, None).ok(), ..self }
    }

    /// Roughly the memory that it holds.
    pub fn size(&self) -> usize {
        let cells = self.rows.main.iter().chain(self.rows.parts.iter().flatten().flatten());
        let rows: usize = cells.map(|cell| 2 * size_of::<Value>() + cell.heap_size()).sum();
        self.body.len() + self.packed.as_ref().map_or(0, Vec::len) + rows
    }

    /// Whether a stored row of the kind's table is this object's, as far as that follows from the object alone.
    pub(in crate::store) fn has_row(&self, stored: &[Value]) -> bool {
        let cells = stored.iter().skip(BOOKKEEPING.len()).zip(&self.rows.main);
        let mut cells = self.kind.layout.table.columns.iter().zip(cells);
        cells.all(|(column, (stored, own))| stored == own || WORKLOAD_COLUMNS.contains(&column.name))
    }

    pub(in crate::store) fn key(&self) -> (&str, &str) {
        (&self.namespace, &self.name)
    }

    /// Its resource, namespace, name, uid and version, as the log and `kt_objects` have them.
    pub(in crate::store) fn identity(&self) -> [Value; 5] {
        [
            (&self.kind.name).into(),
            (&self.namespace).into(),
            (&self.name).into(),
            self.uid.clone(),
            self.version.clone(),
        ]
    }
}

/// A name as a unique key: one too long for an index, or with a NUL in it, ends in a digest of the whole.
fn key_text(name: &str) -> Arc<str> {
    if name.len() <= MAX_INDEXED_BYTES && !name.contains('\0') {
        return name.into();
    }
    format!("{}~{:x}", indexed_text(Some(name)).text().unwrap_or_default(), digest64(name.as_bytes())).into()
}
