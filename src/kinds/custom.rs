//! The one table of all kinds that have no declaration.

use std::sync::{Arc, LazyLock};

use super::{Column, Layout, common};
use crate::model::{Type, Value};

pub const RESOURCE_COLUMN: &str = "resource";

pub fn layout() -> &'static Arc<Layout> {
    static LAYOUT: LazyLock<Arc<Layout>> = LazyLock::new(|| {
        let layout = Layout::new("custom_resources", "Objects of every kind that has no table of its own");
        let resource = Column::new(RESOURCE_COLUMN, Type::Text, "Such as `widgets.example.com`").required();
        // An object does not say what its resource is, so `Kind::rows` fills that in.
        let layout = common::leading(layout).computed(resource, |_| Value::Null);
        Arc::new(common::trailing(layout.index(&[RESOURCE_COLUMN, "created_at", "namespace", "name", "cluster_id"])))
    });
    &LAYOUT
}
