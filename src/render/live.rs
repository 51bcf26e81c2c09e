//! A table that is printed a few rows at a time, as they happen.

use std::io::{self, Write};

use serde_json::Value as Json;

use super::{Heading, cell};
use crate::model::time;

const PADDING: usize = 3;

/// A column is as wide as its widest cell so far.
pub struct LiveTable {
    headings: Vec<Heading>,
    widths: Vec<usize>,
    waiting: Vec<Vec<String>>,
}

impl LiveTable {
    /// The first column has room for `first_width` characters from the start.
    pub fn new(headings: Vec<Heading>, first_width: usize) -> LiveTable {
        let mut widths = vec![first_width + PADDING];
        widths.resize(headings.len(), 0);
        let titles = headings.iter().map(Heading::title).collect();
        LiveTable { widths, waiting: vec![titles], headings }
    }

    /// Takes a map that has an entry for each heading.
    pub fn record(&mut self, record: &Json) {
        let cell = |heading: &Heading| cell::for_people(&record[&heading.name], heading.ty, time::now());
        self.waiting.push(self.headings.iter().map(cell).collect());
    }

    /// Prints the rows taken since the last time.
    pub fn print(&mut self, out: &mut impl Write) -> io::Result<()> {
        for row in &self.waiting {
            for (width, cell) in self.widths.iter_mut().zip(row) {
                *width = (cell.chars().count() + PADDING).max(*width);
            }
        }
        for row in self.waiting.drain(..) {
            let padded = |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width - cell.chars().count());
            writeln!(out, "{}", row.iter().zip(&self.widths).map(padded).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}
