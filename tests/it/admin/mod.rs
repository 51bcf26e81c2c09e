//! Looking after a store from the command line, and what a newcomer starts from.

mod clusters;
mod examples;
mod purge;
mod server;

/// The arguments of a command line that needs no quoting.
fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
