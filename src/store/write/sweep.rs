//! Finding the objects that were deleted while nobody watched: those that a complete list did not meet.

use std::sync::Arc;

use super::record::{Sighting, last_known};
use super::stream::List;
use super::{Stream, Transaction};
use crate::db::{Args, args};
use crate::model::Value;
use crate::model::stream::{Arrival, ListCause};
use crate::model::time::Millis;
use crate::store::log::{ids_of, runs_by_size};
use crate::store::{Error, codec};

/// How many objects are looked for at a time.
const SWEEP_STEP: usize = 20_000;

impl Transaction<'_> {
    pub(super) async fn start_list(&mut self, stream: &Stream, cause: ListCause) -> Result<(), Error> {
        self.mend_if_miscounted(stream).await?;
        let mut args = Args::default();
        let sql =
            format!("SELECT o.id FROM kt_objects o WHERE {} LIMIT 1", stream.holds(self.writer.cluster_id, &mut args));
        let is_first = self.tx.fetch::<(i64,)>(&sql, &args).await?.is_empty();
        if !is_first {
            self.forget_seen(stream).await?;
        }
        let list = List { first_id: self.next_id(), is_first, found_differences: false, audit: None };
        self.progress(stream).start_list(cause, list);
        Ok(())
    }

    pub(super) async fn sweep(&mut self, stream: &Arc<Stream>, at: Millis) -> Result<(), Error> {
        let Some(&List { first_id, is_first: false, .. }) = self.progress(stream).list.as_ref() else { return Ok(()) };
        let mut args = Args::default();
        let unseen = format!(
            "SELECT o.id, CAST(octet_length(o.body) AS BIGINT) FROM kt_objects o WHERE {} AND o.id + 0 < {} AND NOT EXISTS \
             (SELECT 1 FROM kt_seen s WHERE s.id = o.id AND s.cluster_id = o.cluster_id AND s.stream = {}) \
             ORDER BY o.namespace, o.name LIMIT {SWEEP_STEP}",
            stream.holds(self.writer.cluster_id, &mut args),
            args.bind(first_id),
            args.bind(stream.to_string()),
        );
        loop {
            let gone: Vec<(i64, i64)> = self.tx.fetch(&unseen, &args).await?;
            for ids in runs_by_size(&gone) {
                let mut bodies = self.stored_bodies(&ids).await?;
                let edited = bodies.iter().filter(|(body, checksum)| codec::checksum(body) != *checksum).count();
                if self.mend(stream, edited as i64).await? {
                    bodies = self.stored_bodies(&ids).await?;
                }
                let sightings = bodies.into_iter().map(|(body, _)| {
                    Ok(Sighting {
                        stream: stream.clone(),
                        at,
                        arrival: Arrival::Deleted,
                        object: last_known(stream, body)?,
                    })
                });
                let head = self.next_id();
                self.record(sightings.collect::<Result<_, Error>>()?).await?;
                if self.next_id() == head {
                    return Err(Error::DamagedObject(format!("one of the {}", stream.kind.name)));
                }
            }
            if gone.len() < SWEEP_STEP {
                return self.forget_seen(stream).await;
            }
        }
    }

    /// Each with the checksum that it should have.
    async fn stored_bodies(&mut self, ids: &[Value]) -> Result<Vec<(Arc<str>, i64)>, Error> {
        let mut args = Args::default();
        let ids = args.one_of(self.tx.dialect(), "id", ids);
        Ok(self.tx.fetch(&format!("SELECT body, checksum FROM kt_objects WHERE {ids} ORDER BY id"), &args).await?)
    }

    pub(super) async fn forget_seen(&mut self, stream: &Stream) -> Result<(), Error> {
        let (cluster_id, ids) = (self.writer.cluster_id, ids_of(self.writer.cluster_id));
        let sql = "DELETE FROM kt_seen WHERE id BETWEEN $1 AND $2 AND cluster_id = $3 AND stream = $4";
        self.tx.execute(sql, &args![*ids.start(), *ids.end(), cluster_id, stream.to_string()]).await?;
        Ok(())
    }
}
