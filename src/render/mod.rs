//! Results as text: JSON rows for programs, tables for people, CSV for spreadsheets.

pub mod cell;
mod printer;
pub mod reference;
pub mod rows;

pub use printer::{Format, Heading, Printer};
