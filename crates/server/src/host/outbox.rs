//! What waits to be sent to one client. The lobby never waits for a reader, so a slow one is cut off.

use axum::extract::ws::Utf8Bytes;
use liza_lobby::Line;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tokio::sync::{Notify, mpsc};

/// One message of any size may be added below this.
const MAX_BACKLOG_BYTES: usize = 2 << 20;

#[derive(Default)]
pub(super) struct Backlog {
    bytes: AtomicUsize,
    pub overflow: Notify,
}

pub(super) struct Sending(mpsc::UnboundedSender<Utf8Bytes>, Arc<Backlog>);

pub(super) struct Outbox(mpsc::UnboundedReceiver<Utf8Bytes>, pub Arc<Backlog>);

pub(super) fn outbox() -> (Sending, Outbox) {
    let ((sender, receiver), backlog) = (mpsc::unbounded_channel(), Arc::<Backlog>::default());
    (Sending(sender, backlog.clone()), Outbox(receiver, backlog))
}

impl Line for Sending {
    fn send(&self, json: &str) {
        if self.1.bytes.load(Relaxed) > MAX_BACKLOG_BYTES {
            return self.1.overflow.notify_one();
        }
        self.1.bytes.fetch_add(json.len(), Relaxed);
        _ = self.0.send(json.into());
    }
}

impl Outbox {
    /// `None` once the lobby has let go of the line.
    pub async fn next(&mut self) -> Option<Utf8Bytes> {
        self.0.recv().await.inspect(|json| _ = self.1.bytes.fetch_sub(json.len(), Relaxed))
    }
}
