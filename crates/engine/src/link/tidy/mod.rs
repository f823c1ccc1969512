//! Takes out of the lowered jobs what no fight needs. A plain link skips all of this.

mod copies;
mod jobs;
mod jumps;
mod unread;

use super::op::Body;

/// Each round frees a little more; this bounds the time spent on long cascades.
const ROUNDS: usize = 5;

/// Past this many ops, a round that frees little is the last: the next would take longer than it saves.
const LARGE: usize = 10_000;

/// `watched` are the columns that are read from outside the code. A caller that looks between steps needs
/// `keeps_steps`.
pub(super) fn tidy(bodies: &mut [Body], watched: &[u32], keeps_steps: bool) {
    for _ in 0..ROUNDS {
        let size = |bodies: &[Body]| bodies.iter().map(|body| body.ops.len()).sum::<usize>();
        let before = size(bodies);
        jobs::drop_empty(bodies);
        jobs::settle_chains(bodies);
        let read = unread::Reads::of(bodies, watched);
        for body in &mut *bodies {
            copies::forward(body);
            unread::drop(body, &read);
            jumps::straighten(body);
            copies::write_in_place(body);
        }
        if size(bodies) == before || (before > LARGE && before - size(bodies).min(before) < before / 8) {
            break;
        }
    }
    bodies.iter_mut().for_each(copies::fuse);
    if !keeps_steps {
        jobs::run_on(bodies);
    }
}
