//! The columns that volumes and their claims have in common.

use super::fields::filled;
use super::{Column, Layout};
use crate::model::Type::{List, Text};

pub fn columns(layout: Layout) -> Layout {
    layout
        .computed(
            Column::new("storage_class", Text, "Its class; the beta annotation overrides the spec").brief(),
            |object| {
                let annotation = object["metadata"]["annotations"].get("volume.beta.kubernetes.io/storage-class");
                filled(annotation.unwrap_or(&object["spec"]["storageClassName"])).into()
            },
        )
        .field(
            Column::new("access_modes", List, "How it can be mounted, such as ReadWriteOnce").brief(),
            "spec/accessModes",
        )
        .field(Column::new("volume_mode", Text, "Filesystem or Block").wide(), "spec/volumeMode")
        .field(Column::new("phase", Text, "Its phase, as Kubernetes spells it"), "status/phase")
}
