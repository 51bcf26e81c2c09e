//! Each kind, declared once as columns with pure extractors. The schema, conditions, sorts and output follow from that.

pub mod builtin;
mod catalog;
pub mod column;
pub mod common;
mod configured;
pub mod custom;
mod definition;
mod entries;
pub mod extra;
mod fields;
pub mod helm;
pub mod image;
mod kind;
pub mod name_stem;
pub(crate) mod path;
mod pattern;
pub mod pod_resources;
mod pod_spec;
mod pod_status;
mod printer;
mod quota;
mod rbac;
mod storage;
mod table;
mod workload;

pub use catalog::Catalog;
pub use column::{Column, Visibility};
pub use configured::ConfiguredColumns;
pub use definition::Definition;
pub use kind::{Declaration, Kind, Origin};
pub use pattern::Pattern;
pub use table::{Layout, Part, Row, Rows, Table, Tally};
