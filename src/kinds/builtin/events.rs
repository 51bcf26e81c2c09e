//! Events: what components report about objects.

use crate::kinds::common::indexed_text;
use crate::kinds::fields::{filled, latest};
use crate::kinds::{Column, Declaration, Kind};
use crate::model::Type::{Int, Text, Time};
use crate::model::{Json, Value};

pub fn kind() -> Kind {
    Declaration {
        api_version: "v1",
        kind: "Event",
        plural: "events",
        short_names: &["ev"],
        namespaced: true,
        help: "Events: what components report about objects",
    }
    .with(|layout| {
        layout
            .field(Column::new("type", Text, "Normal or Warning").brief(), "type")
            .field(Column::new("reason", Text, "What happened, in a word").brief(), "reason")
            .group(
                [
                    Column::new("object_kind", Text, "The kind of the object that it is about").brief(),
                    Column::new("object_namespace", Text, "That object's namespace"),
                    Column::new("object_name", Text, "That object's name").brief(),
                    Column::new("object_uid", Text, "That object's uid"),
                ],
                |event| {
                    Ok(["kind", "namespace", "name", "uid"]
                        .map(|key| indexed_text(filled(&event["involvedObject"][key]))))
                },
            )
            .field(Column::new("message", Text, "What happened, in full").brief(), "message")
            .computed(Column::new("reporter", Text, "The component that reported it").wide(), |event| {
                filled(&event["source"]["component"]).or(filled(&event["reportingComponent"])).into()
            })
            .group(
                [
                    Column::new("occurrences", Int, "How often it has happened").wide(),
                    Column::new("first_seen_at", Time, "When it first happened").wide(),
                    Column::new("last_seen_at", Time, "When it last happened").brief(),
                ],
                |event| Ok(occurrences(event)),
            )
    })
}

/// Events written through `events.k8s.io` keep in `eventTime` and `series` what older ones keep in three fields.
fn occurrences(event: &Json) -> [Value; 3] {
    let series = &event["series"];
    let count = series["count"].int().or(event["count"].int()).unwrap_or(1).max(1);
    let first = latest([&event["firstTimestamp"]]).or(latest([&event["eventTime"]]));
    let last = latest([&series["lastObservedTime"], &event["lastTimestamp"]]).or(first);
    [count.into(), first.into(), last.into()]
}
