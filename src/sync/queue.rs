//! The queue between a cluster's streams and its writer. It is bounded in bytes, and makes senders wait.
//!
//! Each queue has a small reserve of its own, and borrows the rest from a budget that all share. So a flooding cluster
//! cannot take the whole budget, and several together cannot shut out a quiet one.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::Instant;

use crate::model::stream::Arrival;
use crate::store::write::{Event, Message};

/// The bytes that may wait in one queue, together with those of the batch being written.
const CAPACITY: usize = 14 << 20;
const RESERVE: usize = 256 << 10;
const BUDGET: usize = 3 * CAPACITY;
const BATCH_BYTES: usize = 4 << 20;
/// The least time from one batch to the next, unless that is full. Changes must be readable soon; the items of a list
/// gain more from a full batch.
const PACE: Duration = Duration::from_millis(20);
const PACE_OF_A_LIST: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(5);

pub struct Budget(Arc<Semaphore>);

struct Item {
    message: Message,
    is_urgent: bool,
    own: OwnedSemaphorePermit,
    /// From the reserve or the budget.
    backing: OwnedSemaphorePermit,
}

#[derive(Clone)]
pub struct Sender {
    items: mpsc::UnboundedSender<Item>,
    room: Arc<Semaphore>,
    reserve: Arc<Semaphore>,
    budget: Arc<Semaphore>,
}

pub struct Receiver {
    items: mpsc::UnboundedReceiver<Item>,
    room: Arc<Semaphore>,
    /// What has been received and is not in a batch yet. Only the last can be urgent.
    held: VecDeque<Item>,
    was_listing: bool,
    last_batch: Instant,
}

/// Messages in order. Their room in the queue is freed when `room` is dropped.
pub struct Batch {
    pub messages: Vec<Message>,
    pub room: Vec<OwnedSemaphorePermit>,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget(Semaphore::new(BUDGET).into())
    }
}

impl Budget {
    pub fn channel(&self) -> (Sender, Receiver) {
        let ((sender, items), room) = (mpsc::unbounded_channel(), Arc::new(Semaphore::new(CAPACITY)));
        (
            Sender {
                items: sender,
                room: room.clone(),
                reserve: Semaphore::new(RESERVE).into(),
                budget: self.0.clone(),
            },
            Receiver { items, room, held: VecDeque::new(), was_listing: false, last_batch: Instant::now() },
        )
    }
}

impl Sender {
    pub async fn send(&self, message: Message) {
        self.enqueue(message, true).await;
    }

    /// For a message that is worth no transaction of its own, and goes with the next.
    pub async fn send_routine(&self, message: Message) {
        self.enqueue(message, false).await;
    }

    async fn enqueue(&self, message: Message, is_urgent: bool) {
        let object = if let Event::Object(_, object) = &message.event { object.size() } else { 0 };
        let size = (size_of::<Message>() + object).min(CAPACITY);
        let own = self.room.clone().acquire_many_owned(size as u32).await;
        let backing = tokio::select! {
            biased;
            borrowed = self.budget.clone().acquire_many_owned(size as u32) => borrowed,
            reserved = self.reserve.clone().acquire_many_owned(size.min(RESERVE) as u32) => reserved,
        };
        if let (Ok(own), Ok(backing)) = (own, backing) {
            // With no receiver the worker is starting again from the stored positions.
            let _ = self.items.send(Item { message, is_urgent, own, backing });
        }
    }
}

impl Receiver {
    /// Waits for an urgent message. Nothing is lost if the wait is dropped.
    pub async fn arrival(&mut self) {
        while self.urgent().is_none() {
            match self.items.recv().await {
                Some(item) => self.held.push_back(item),
                None => std::future::pending().await,
            }
        }
    }

    /// Whether the next message is an item of a list. If the last batch began with one, it is waited for briefly.
    pub async fn goes_on_listing(&mut self) -> bool {
        if self.was_listing {
            let _ = tokio::time::timeout(PACE_OF_A_LIST, self.arrival()).await;
        }
        self.is_listing()
    }

    /// The bytes that are waiting or being written.
    pub fn bytes(&self) -> usize {
        CAPACITY - self.room.available_permits()
    }

    pub fn has_a_backlog(&self) -> bool {
        self.bytes() > RESERVE
    }

    pub fn has_a_full_batch(&self) -> bool {
        self.bytes() >= BATCH_BYTES
    }

    /// Waits until the next batch is due.
    pub async fn pace(&mut self) {
        let due = self.last_batch + if self.is_listing() { PACE_OF_A_LIST } else { PACE };
        while !self.held.is_empty() && Instant::now() < due && !self.has_a_full_batch() {
            tokio::time::sleep_until(due.min(Instant::now() + PAUSE)).await;
        }
    }

    /// The next batch, if any message is waiting.
    pub async fn batch(&mut self) -> Option<Batch> {
        self.pace().await;
        self.was_listing = self.is_listing();
        let Item { message, mut own, backing, .. } = self.held.pop_front()?;
        self.last_batch = Instant::now();
        let mut batch = Batch { messages: vec![message], room: vec![backing] };
        while own.num_permits() < BATCH_BYTES
            && let Some(item) = self.held.pop_front().or_else(|| self.items.try_recv().ok())
        {
            own.merge(item.own);
            batch.messages.push(item.message);
            match batch.room.iter_mut().find(|room| Arc::ptr_eq(room.semaphore(), item.backing.semaphore())) {
                Some(room) => room.merge(item.backing),
                None => batch.room.push(item.backing),
            }
        }
        batch.room.push(own);
        Some(batch)
    }

    fn is_listing(&mut self) -> bool {
        matches!(self.urgent(), Some(Message { event: Event::Object(Arrival::Listed, _), .. }))
    }

    /// The first urgent message that is waiting.
    fn urgent(&mut self) -> Option<&Message> {
        while !self.held.back().is_some_and(|item| item.is_urgent) {
            self.held.push_back(self.items.try_recv().ok()?);
        }
        self.held.back().map(|item| &item.message)
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;
    use crate::kinds::builtin;
    use crate::model::Json;
    use crate::store::write::{Observation, Stream};

    fn message(bytes: usize) -> Message {
        let (kind, body) = (Arc::new(builtin::pods().clone()), format!(r#"{{"a":"{}"}}"#, "a".repeat(bytes)));
        let object = Observation::new(&kind, &Json::parse(&body).unwrap(), Default::default());
        let stream = Arc::new(Stream { kind, namespace: "".into() });
        Message { stream, at: 0, event: Event::Object(Arrival::Changed, Box::new(object)) }
    }

    /// How many mebibytes the queue takes before it pushes back.
    fn flood(sender: &Sender) -> usize {
        std::iter::repeat_with(|| sender.send(message(1 << 20)).now_or_never()).take_while(Option::is_some).count()
    }

    #[test]
    fn floods_share_a_budget_and_shut_out_nobody() {
        let budget = Budget::default();
        let mut queues: Vec<_> = (0..8).map(|_| budget.channel()).collect();
        let taken: Vec<usize> = queues.iter().map(|(sender, _)| flood(sender)).collect();
        assert_eq!((taken[0], taken[7]), ((CAPACITY >> 20) - 1, 1));
        assert!(taken.iter().sum::<usize>() <= (BUDGET >> 20) + queues.len(), "{taken:?}");
        queues.drain(..4);
        assert_eq!(flood(&budget.channel().0), taken[0]);
    }

    #[tokio::test]
    async fn routine_messages_wake_nobody_and_keep_their_place() {
        let (sender, mut queue) = Budget::default().channel();
        sender.send_routine(Message { at: 1, ..message(0) }).await;
        assert!(queue.arrival().now_or_never().is_none());
        sender.send(Message { at: 2, ..message(0) }).await;
        queue.arrival().await;
        let times: Vec<_> = queue.batch().await.unwrap().messages.iter().map(|message| message.at).collect();
        assert_eq!(times, [1, 2]);
    }
}
