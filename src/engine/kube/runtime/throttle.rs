//! What a CPU limit does to one piece of work. See the kernel's `sched-bwc.rst`.

use super::cgroup::{PERIOD_MICROS, quota_micros};
use crate::engine::quantity::{Decimal, Quantity};

/// Work that starts with a period, on a node with cores to spare. Times are in microseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    /// The CPU time that all threads share in each period.
    pub quota: u64,
    /// The periods that end in a stall.
    pub stalls: u64,
    /// How long the threads run in each of those.
    pub burst: u64,
    /// How long they run after the last stall.
    pub tail: u64,
    /// What the work takes with no limit.
    pub unlimited: u64,
}

impl Run {
    /// `work` is CPU time, spread over `threads`.
    pub fn under(limit: Quantity, threads: u64, work: u64) -> Run {
        let threads = threads.max(1);
        let unlimited = work.div_ceil(threads);
        let quota = quota_micros(limit).unwrap_or(u64::MAX);
        let can_stall = threads.saturating_mul(PERIOD_MICROS) > quota;
        let stalls = if can_stall {
            work.saturating_sub(1) / quota
        } else {
            0
        };
        Run {
            quota,
            stalls,
            burst: quota / threads,
            tail: (work - stalls * quota).div_ceil(threads),
            unlimited,
        }
    }

    pub fn elapsed(self) -> u64 {
        self.stalls
            .saturating_mul(PERIOD_MICROS)
            .saturating_add(self.tail)
    }

    pub fn added(self) -> u64 {
        self.elapsed().saturating_sub(self.unlimited)
    }

    /// How long each stall lasts.
    pub fn stall(self) -> u64 {
        PERIOD_MICROS.saturating_sub(self.burst)
    }
}

pub fn micros(millis: u64) -> u64 {
    millis.saturating_mul(1000)
}

pub fn milliseconds(micros: u64) -> Decimal {
    Decimal::of(micros.into(), 1000, 1)
}

/// The smallest limit under which that work never stalls.
pub fn limit_without_stall(threads: u64, work: u64) -> Quantity {
    let quota = work.min(threads.max(1).saturating_mul(PERIOD_MICROS));
    Quantity::from_millis(quota.div_ceil(PERIOD_MICROS / 1000).into())
}

/// From one throttled period in twenty on, throttling shows in latency.
pub fn is_noticeable(periods: u64, throttled: u64) -> bool {
    throttled > 0 && throttled.saturating_mul(20) >= periods
}

/// Even one busy thread runs out of quota.
pub fn stalls_one_thread(limit: Quantity) -> bool {
    quota_micros(limit).is_some_and(|quota| quota < PERIOD_MICROS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(limit: &str, threads: u64, work: u64) -> u64 {
        Run::under(limit.parse().unwrap(), threads, work * 1000).elapsed() / 1000
    }

    #[test]
    fn fifty_milliseconds_under_200m_take_210() {
        assert_eq!(millis("200m", 1, 50), 210);
    }

    #[test]
    fn work_that_just_fits_the_quota_does_not_stall() {
        assert_eq!(
            [
                millis("200m", 1, 20),
                millis("200m", 1, 21),
                millis("200m", 1, 40)
            ],
            [20, 101, 120]
        );
    }

    #[test]
    fn threads_share_one_quota() {
        assert_eq!(millis("1", 4, 200), 125);
        assert_eq!(millis("4", 4, 2000), 500);
    }

    #[test]
    fn a_limit_of_zero_is_none() {
        assert_eq!(millis("0", 2, 500), 250);
    }

    #[test]
    fn the_limit_without_stall_is_the_smallest() {
        for (threads, work) in [(1, 50_000), (1, 500_000), (4, 250_000), (2, 900_000)] {
            let limit = limit_without_stall(threads, work);
            assert_eq!(Run::under(limit, threads, work).stalls, 0);
            assert!(Run::under(limit - Quantity::from_millis(1), threads, work).stalls > 0);
        }
    }
}
