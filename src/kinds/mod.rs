//! Each kind, declared once as columns with pure extractors. The schema, conditions, sorts and output follow from that.

pub mod builtin;
pub mod column;
pub mod common;
mod kind;
mod table;

pub use column::{Column, Visibility};
pub use kind::{Declaration, Kind};
pub use table::{Layout, Part, Row, Rows, Table, Tally};
