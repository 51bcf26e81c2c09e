//! Writing a cluster: from what its streams report, to log entries, tables and positions in one transaction.

mod audit;
mod clusters;
mod define;
mod journal;
mod lease;
mod mend;
mod observation;
mod purge;
mod rebuild;
mod record;
pub mod retention;
mod stream;
mod sweep;
mod transaction;
mod writer;

pub use super::projection::INTERMEDIATE_OWNERS;
pub use journal::{Journal, Task, Tenure};
pub use lease::{Ability, Holding, Offers, Peer, Roll, Seat};
pub use observation::Observation;
pub use purge::Redact;
pub use stream::{Event, Message, Stream};
pub use transaction::Transaction;
pub use writer::{Claim, ClusterWriter, Source};
