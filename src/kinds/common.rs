//! The columns that every kind has.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::column::Column;
use super::table::{Layout, Tally};
use crate::model::Type::{Int, Json as JsonType, Text, Time};
use crate::model::{Json, Value};

/// Indexed text is cut to this many bytes, since Postgres refuses index entries past 2,704.
pub const MAX_INDEXED_BYTES: usize = 600;

/// The one tally that all kinds share. `status` is null for a kind that has none.
pub const TOTALS: Tally = Tally { name: "totals", by: &["resource", "namespace", "status"], sums: &[] };

pub(super) fn namespace_column() -> Column {
    Column::new("namespace", Text, "The object's namespace").required().brief()
}

/// The values of the `namespace` and `name` columns. An object outside namespaces has an empty one.
pub fn identity(object: &Json) -> [Value; 2] {
    ["namespace", "name"].map(|key| indexed_text(object["metadata"][key].text().or(Some(""))))
}

/// Text for a column that is part of an index or a tally.
pub fn indexed_text(text: Option<&str>) -> Value {
    text.map(|text| &text[..text.floor_char_boundary(MAX_INDEXED_BYTES)]).into()
}

/// The owner that controls the object or, with no controller, its first owner. Null if it has none.
pub fn owner<'j, 'a>(object: &'j Json<'a>) -> &'j Json<'a> {
    let owners = object["metadata"]["ownerReferences"].items();
    owners.iter().find(|owner| owner["controller"].is_true()).or(owners.first()).unwrap_or(&Json::Null)
}

/// An element of the `other_owners` column. What a reference lacks is empty.
#[derive(Serialize, Deserialize)]
pub struct Owner {
    pub kind: String,
    pub name: String,
    pub uid: String,
}

fn other_owners(object: &Json) -> Value {
    let references = object["metadata"]["ownerReferences"].items();
    if references.len() < 2 {
        return Value::Null;
    }
    let first = owner(object);
    let others = references.iter().filter(|other| !std::ptr::eq(*other, first)).map(|other| {
        let [kind, name, uid] =
            ["kind", "name", "uid"].map(|key| indexed_text(other[key].text()).text().unwrap_or_default().into());
        Owner { kind, name, uid }
    });
    Value::json(&others.collect::<Vec<_>>())
}

/// The bits that a label sets in `label_bits`. A row that lacks any of them does not have the label.
pub fn label_bits(key: &str, value: &str) -> i64 {
    let hash = xxhash_rust::xxh3::xxh3_64_with_seed(value.as_bytes(), xxhash_rust::xxh3::xxh3_64(key.as_bytes()));
    (0..3).fold(0, |bits, draw| bits | 1 << ((hash >> (16 * draw) & 0xffff) % 63))
}

/// A map of strings as JSON with sorted keys, so that equal maps are equal text.
pub fn string_map(map: &Json) -> Value {
    let pairs = map.fields().iter().filter_map(|(key, value)| Some((key, value.text()?)));
    Value::json(&pairs.collect::<BTreeMap<_, _>>())
}

pub(super) fn leading(layout: Layout) -> Layout {
    let name = Column::new("name", Text, "The object's name").required().brief();
    layout.group([namespace_column(), name], |object| Ok(identity(object)))
}

pub(super) fn trailing(layout: Layout) -> Layout {
    let annotations = Column::new("annotations", JsonType, "Its annotations, after redaction");
    // Bills are split by the annotations that a namespace had at the time.
    let annotations = if layout.table.name == "namespaces" { annotations } else { annotations.unversioned() };
    layout
        .field(Column::new("created_at", Time, "When it was created").brief(), "metadata/creationTimestamp")
        .computed(Column::new("label_bits", Int, "A Bloom filter of its labels").hidden(), |object| {
            let labels = object["metadata"]["labels"].fields().iter();
            labels.fold(0, |bits, (key, value)| bits | label_bits(key, value.text().unwrap_or_default())).into()
        })
        .computed(Column::new("display_name", Text, "The name given to it for people to read"), |object| {
            let annotations = &object["metadata"]["annotations"];
            annotations["kubesphere.io/alias-name"].text().or(annotations["displayName"].text()).into()
        })
        .field(
            Column::new("deletion_at", Time, "When its grace period ends, once deletion is asked for"),
            "metadata/deletionTimestamp",
        )
        .group(
            [
                Column::new("owner_kind", Text, "The kind of its controller, or else of its first owner"),
                Column::new("owner_name", Text, "That owner's name"),
                Column::new("owner_uid", Text, "That owner's uid"),
            ],
            |object| Ok(["kind", "name", "uid"].map(|key| indexed_text(owner(object)[key].text()))),
        )
        .computed(Column::new("other_owners", JsonType, "Its further owners, if it has any").hidden(), other_owners)
        .computed(Column::new("uid", Text, "Tells it from other objects that had the same name"), |object| {
            indexed_text(object["metadata"]["uid"].text())
        })
        .field(
            Column::new("resource_version", Text, "The cluster's version of it").unversioned(),
            "metadata/resourceVersion",
        )
        .computed(Column::new("labels", JsonType, "Its labels"), |object| string_map(&object["metadata"]["labels"]))
        .computed(annotations, |object| string_map(&object["metadata"]["annotations"]))
        .computed(Column::new("extra", JsonType, "Its configured and printer columns").hidden(), |_| Value::Null)
        .tally(TOTALS)
}
