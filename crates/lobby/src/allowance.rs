//! How often somebody may do something.

use std::time::{Duration, Instant};

/// A burst at once, and then one in each interval.
#[derive(Clone, Debug)]
pub struct Allowance {
    interval: Duration,
    burst: u32,
    /// When the whole burst is there again.
    whole_at: Instant,
}

impl Allowance {
    pub fn new(burst: u32, interval: Duration) -> Self {
        Self { interval, burst, whole_at: Instant::now() }
    }

    pub(crate) fn is_spent(&self, now: Instant) -> bool {
        self.whole_at.saturating_duration_since(now) > self.interval * (self.burst - 1)
    }

    pub(crate) fn is_whole(&self, now: Instant) -> bool {
        self.whole_at <= now
    }

    /// Whether there was one to take.
    pub fn take(&mut self, now: Instant) -> bool {
        let is_left = !self.is_spent(now);
        if is_left {
            self.whole_at = self.whole_at.max(now) + self.interval;
        }
        is_left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_comes_back_one_at_a_time_and_never_grows() {
        let mut allowance = Allowance::new(3, Duration::from_secs(1));
        let start = Instant::now();
        let mut taken = |second| (0..9).filter(|_| allowance.take(start + Duration::from_secs(second))).count();
        assert_eq!([0, 0, 2, 100].map(&mut taken), [3, 0, 2, 3]);
    }
}
