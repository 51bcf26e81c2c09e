//! Lists, exports, changes and watches, as a client of the HTTP interface meets them.

mod changes;
pub mod client;
mod cluster_labels;
mod export;
mod lists;
mod live;
mod oracle;
mod queries;
mod watches;
