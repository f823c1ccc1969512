//! Slow work, done on other threads so that no fight waits for it.

use super::{Handle, Lobby};
use crate::protocol::PlayerId;
use crate::{Outcome, refuse};
use liza_lang::text;
use liza_rules::Error;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};

const WORKERS: usize = 2;
/// For one owner.
const MAX_WAITING: usize = 20;
/// A main thread's, for which the limits on nesting in rules were set.
const STACK_BYTES: usize = 8 << 20;

/// An owner's chores are done one at a time, in order, so nobody can take every worker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Player(PlayerId),
    Fight(u32),
}

/// Takes the worker's position.
type Chore = Box<dyn FnOnce(usize, &Handle) + Send>;

pub(super) struct Chores {
    waiting: VecDeque<(Owner, Chore)>,
    workers: Vec<Worker>,
}

struct Worker {
    inbox: Sender<(Chore, Handle)>,
    works_for: Option<Owner>,
    /// Its owner has gone, so nobody is told.
    is_in_vain: bool,
}

impl Chores {
    pub fn new() -> Outcome<Self> {
        let hire = |position| {
            let (inbox, chores) = channel::<(Chore, Handle)>();
            let work = move || chores.into_iter().for_each(|(chore, handle)| chore(position, &handle));
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map_err(|cause| {
                Error::new(text!("cannot start a thread: {cause}", "no se puede iniciar un hilo: {cause}"))
            })?;
            Ok(Worker { inbox, works_for: None, is_in_vain: false })
        };
        Ok(Self { waiting: VecDeque::new(), workers: (0..WORKERS).map(hire).collect::<Outcome<_>>()? })
    }

    /// `then` is run on the lobby's thread, unless the owner has gone by then.
    pub fn add<T: Send + 'static>(
        &mut self,
        owner: Owner,
        work: impl FnOnce() -> Outcome<T> + Send + 'static,
        then: impl FnOnce(&mut Lobby, Outcome<T>) + Send + 'static,
    ) {
        let chore = move |worker: usize, handle: &Handle| {
            let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
                refuse(text!(
                    "the host failed at this; its terminal says why",
                    "el anfitrión falló en esto; su terminal dice por qué"
                ))
            });
            handle.post(move |lobby| {
                let worker = &mut lobby.chores.workers[worker];
                worker.works_for = None;
                if !std::mem::take(&mut worker.is_in_vain) {
                    then(lobby, outcome);
                }
            });
        };
        self.waiting.push_back((owner, Box::new(chore)));
    }

    pub fn has_room(&self, owner: Owner) -> bool {
        self.waiting.iter().filter(|(of, _)| *of == owner).count() < MAX_WAITING
    }

    pub fn cancel(&mut self, owner: Owner) {
        self.waiting.retain(|(of, _)| *of != owner);
        self.workers.iter_mut().for_each(|worker| worker.is_in_vain |= worker.works_for == Some(owner));
    }
}

impl Lobby {
    pub(super) fn hand_out_chores(&mut self) {
        let Chores { waiting, workers } = &mut self.chores;
        while let Some(idle) = workers.iter().position(|worker| worker.works_for.is_none())
            && let Some(next) =
                waiting.iter().position(|(owner, _)| workers.iter().all(|it| it.works_for != Some(*owner)))
            && let Some((owner, chore)) = waiting.remove(next)
        {
            workers[idle].works_for = Some(owner);
            _ = workers[idle].inbox.send((chore, self.handle.clone()));
        }
    }
}
