//! Results as text: JSON rows for programs, tables for people, CSV for spreadsheets.

pub mod cell;
pub mod changes;
mod live;
mod printer;
pub mod reference;
pub mod rows;

pub use live::LiveTable;
pub use printer::{Format, Heading, Printer};
