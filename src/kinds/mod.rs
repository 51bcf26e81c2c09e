//! Each kind, declared once as columns with pure extractors. The schema, conditions, sorts and output follow from that.
//!
//! | For | Files |
//! |---|---|
//! | what a kind is made of | `kind`, `table`, `column`, and `common` for the columns of every kind |
//! | finding kinds by name | `catalog`, `pattern` |
//! | the declared kinds | `builtin`, with a file for each |
//! | what several of those share | `fields`, `entries`, `helm`, `rbac`, `storage`, `workload` |
//! | reading pods and their templates | `pod_spec`, `pod_status`, `pod_resources`, `quota`, `image`, `name_stem` |
//! | kinds and columns with no declaration | `custom`, `definition`, `extra`, `printer`, `configured`, `path` |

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
