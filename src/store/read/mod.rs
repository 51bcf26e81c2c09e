//! Reading. Every answer comes from one [`Snapshot`], which also says how current it is.

mod changes;
mod cluster_labels;
mod clusters;
mod compare;
mod compile;
mod descendants;
mod follow;
mod freshness;
pub mod history;
mod list;
mod matches;
mod position;
mod pulse;
mod relations;
pub mod report;
mod snapshot;
mod source;
mod status;
mod stems;
mod steps;
mod totals;
pub mod usage;
mod watch;

pub use changes::{Batch, GapDetails, LogEntry};
pub use clusters::CLUSTER_FIELDS;
pub use compare::{Comparison, Difference};
pub use follow::{Followed, Follower};
pub(super) use freshness::WORKER_SILENCE_MILLIS;
pub use freshness::{Freshness, StreamStatus};
pub use list::{Item, Page};
pub use position::{Mark, Position, Since};
pub(super) use pulse::Pulse;
pub use snapshot::Snapshot;
pub use status::Status;
pub use totals::Group;
pub use watch::{ListEvent, Transition};
