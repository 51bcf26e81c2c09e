//! Applying an audit: a list at the stream's own position, so that whatever differs from the store is drift.
//!
//! The watch goes on meanwhile. An object that it has changed since is newer than the list's, and is left alone.

use std::sync::Arc;

use foldhash::HashSet;

use super::record::Key;
use super::stream::List;
use super::{Stream, Transaction};
use crate::model::time::Millis;
use crate::store::Error;

#[derive(Default)]
pub(super) struct Audit {
    /// The objects that the watch has delivered since the audit began.
    pub overtaken: HashSet<Key>,
    /// Whether the resource's rows have been made afresh since then, so that checking them would find nothing.
    pub is_mended: bool,
}

impl Transaction<'_> {
    pub(super) async fn start_audit(&mut self, stream: &Stream) -> Result<(), Error> {
        let audit = Audit { is_mended: self.mend_if_miscounted(stream).await?, ..Audit::default() };
        self.forget_seen(stream).await?;
        let list = List { first_id: self.next_id(), is_first: false, found_differences: false, audit: Some(audit) };
        self.progress(stream).list = Some(list);
        Ok(())
    }

    pub(super) async fn end_audit(&mut self, stream: &Arc<Stream>, is_complete: bool, at: Millis) -> Result<(), Error> {
        if self.progress(stream).audit().is_none() {
            return Ok(());
        }
        if !is_complete {
            self.progress(stream).list = None;
            return self.forget_seen(stream).await;
        }
        let head = self.next_id();
        self.sweep(stream, at).await?;
        let gone = self.next_id() - head;
        self.progress(stream).note_missed_changes(gone);
        match self.progress(stream).finish_audit(at) {
            Some(gap) => self.record_gap(stream, gap, at).await,
            None => Ok(()),
        }
    }
}
