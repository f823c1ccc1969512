//! The connections that have not joined. There is always room for one more, at the cost of whoever holds the most.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};
use tokio::sync::oneshot;

/// With the players, this fits in the lowest usual limit on open files, which is 256.
const ROOM: usize = 200;

/// Oldest first.
#[derive(Default)]
pub(super) struct Lounge(Mutex<Vec<(IpAddr, oneshot::Sender<()>)>>);

/// Dropping it frees the place.
pub(super) struct Ticket(oneshot::Receiver<()>);

impl Ticket {
    pub async fn evicted(self) {
        _ = self.0.await;
    }
}

impl Lounge {
    pub fn enter(&self, address: IpAddr) -> Ticket {
        let mut waiting = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.retain(|(_, ticket)| !ticket.is_closed());
        if waiting.len() == ROOM {
            let mut held = BTreeMap::<IpAddr, usize>::new();
            waiting.iter().for_each(|(address, _)| *held.entry(*address).or_default() += 1);
            let greediest = (0..ROOM).rev().max_by_key(|at| held[&waiting[*at].0]);
            waiting.remove(greediest.unwrap_or(0));
        }
        let (sender, receiver) = oneshot::channel();
        waiting.push((liza_lobby::network(address), sender));
        Ticket(receiver)
    }
}
