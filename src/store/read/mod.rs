//! Reading. Every answer comes from one [`Snapshot`], which also says how current it is.

mod compare;
mod compile;
mod freshness;
mod list;
mod position;
mod snapshot;
mod source;
mod status;
mod totals;
pub mod usage;

pub use compare::{Comparison, Difference};
pub(super) use freshness::WORKER_SILENCE_MILLIS;
pub use freshness::{Freshness, StreamStatus};
pub use list::{Item, Page};
pub use position::Position;
pub use snapshot::Snapshot;
pub use status::Status;
pub use totals::Group;
