//! The queue between a cluster's streams and its writer. It is bounded in bytes, and makes senders wait.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::Instant;

use crate::model::stream::Arrival;
use crate::store::write::{Event, Message};

/// The bytes that may wait, together with those of the batch being written.
const CAPACITY: usize = 14 << 20;
const BATCH_BYTES: usize = 4 << 20;
/// The least time from one batch to the next, unless that is full. Changes must be readable soon; the items of a list
/// gain more from a full batch.
const PACE: Duration = Duration::from_millis(20);
const PACE_OF_A_LIST: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(5);

#[derive(Clone)]
pub struct Sender {
    messages: mpsc::UnboundedSender<(Message, OwnedSemaphorePermit)>,
    room: Arc<Semaphore>,
}

pub struct Receiver {
    messages: mpsc::UnboundedReceiver<(Message, OwnedSemaphorePermit)>,
    room: Arc<Semaphore>,
    /// A message that was waited for, and is not in a batch yet.
    first: Option<(Message, OwnedSemaphorePermit)>,
    was_listing: bool,
    last_batch: Instant,
}

/// Messages in order. Their room in the queue is freed when `room` is dropped.
pub struct Batch {
    pub messages: Vec<Message>,
    pub room: OwnedSemaphorePermit,
}

pub fn channel() -> (Sender, Receiver) {
    let (sender, messages) = mpsc::unbounded_channel();
    let room = Arc::new(Semaphore::new(CAPACITY));
    (
        Sender { messages: sender, room: room.clone() },
        Receiver { messages, room, first: None, was_listing: false, last_batch: Instant::now() },
    )
}

impl Sender {
    pub async fn send(&self, message: Message) {
        let object = if let Event::Object(_, object) = &message.event { object.size() } else { 0 };
        let size = (size_of::<Message>() + object).min(CAPACITY);
        if let Ok(room) = self.room.clone().acquire_many_owned(size as u32).await {
            // With no receiver the worker is starting again from the stored positions.
            let _ = self.messages.send((message, room));
        }
    }
}

impl Receiver {
    /// Waits for a message. Nothing is lost if the wait is dropped.
    pub async fn arrival(&mut self) {
        if self.first.is_none() {
            self.first = self.messages.recv().await;
        }
        if self.first.is_none() {
            std::future::pending::<()>().await;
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

    fn is_listing(&mut self) -> bool {
        self.first = self.first.take().or_else(|| self.messages.try_recv().ok());
        matches!(self.first, Some((Message { event: Event::Object(Arrival::Listed, _), .. }, _)))
    }

    /// The next batch, if any message is waiting.
    pub async fn batch(&mut self) -> Option<Batch> {
        self.was_listing = self.is_listing();
        let due = self.last_batch + if self.was_listing { PACE_OF_A_LIST } else { PACE };
        let (first, mut room) = self.first.take()?;
        while Instant::now() < due && self.bytes() < BATCH_BYTES {
            tokio::time::sleep_until(due.min(Instant::now() + PAUSE)).await;
        }
        self.last_batch = Instant::now();
        let mut messages = vec![first];
        while room.num_permits() < BATCH_BYTES
            && let Ok((message, its_room)) = self.messages.try_recv()
        {
            messages.push(message);
            room.merge(its_room);
        }
        Some(Batch { messages, room })
    }
}
