//! How many old and new pods exist at once during a rollout. docs/quotas.md derives the model.

use serde::{Deserialize, Serialize};

use crate::engine::kube::count::MAX_REPLICAS;
use crate::engine::model::{Count, Portion, Spanned, Update, Workload};
use crate::engine::settings::Settings;

const DEFAULT_GRACE_SECONDS: i64 = 30;
const MIN_START_SECONDS: u64 = 5;
const MAX_FRAMES: u64 = 60;

/// A rollout in numbers of pods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub replicas: u64,
    pub surge: u64,
    pub unavailable: u64,
    /// How long a new pod takes to be available.
    pub start_seconds: u64,
    /// How long an old pod takes to exit.
    pub stop_seconds: u64,
    /// New pods are made while old ones still exist.
    pub overlapping: bool,
}

/// The pods of a rollout at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub second: u64,
    pub old: u64,
    pub terminating: u64,
    pub new: u64,
}

impl Plan {
    pub fn new(workload: &Workload, replicas: u64, settings: &Settings) -> Plan {
        let replicas = replicas.min(MAX_REPLICAS);
        let (each, groups) = match workload.pods_per_group.map(in_range) {
            Some(each @ 1..) if workload.groups_roll_apart => (each, replicas.div_ceil(each)),
            _ => (replicas, 1),
        };
        let (surge, unavailable) = surge_and_unavailable(workload, each);
        let (mut surge, unavailable) = (surge * groups, unavailable * groups);
        if replicas > 0 {
            for &(percent, pods) in &workload.step_surges {
                let share = (replicas * in_range(percent).min(100)).div_ceil(100);
                surge = surge.max(share + in_range(pods));
            }
        }
        // A Deployment does not wait for its terminating pods, even with no surge. A DaemonSet
        // does.
        let ignores_terminating = matches!(workload.update, Update::Rolling { .. })
            && !matches!(workload.count, Count::PerNode);

        let template = &workload.template;
        let delays = template
            .containers
            .iter()
            .map(|container| container.readiness_delay_seconds);
        let until_available =
            in_range(workload.min_ready_seconds) + in_range(delays.max().unwrap_or(0));
        let start_seconds = settings
            .start_seconds
            .unwrap_or(until_available.max(MIN_START_SECONDS));
        let grace_period = template
            .termination_grace_seconds
            .unwrap_or(DEFAULT_GRACE_SECONDS);
        let stop_seconds = settings.stop_seconds.unwrap_or(in_range(grace_period));
        Plan {
            replicas,
            surge,
            // The controller keeps a rollout possible when both round to 0.
            unavailable: if surge == 0 {
                unavailable.max(1)
            } else {
                unavailable
            },
            start_seconds: start_seconds.clamp(1, MAX_REPLICAS),
            stop_seconds: stop_seconds.min(MAX_REPLICAS),
            overlapping: surge > 0 || ignores_terminating,
        }
    }

    /// The most pods that are not terminating.
    pub fn peak(&self) -> u64 {
        self.replicas + self.surge
    }

    /// The most pods of any kind.
    pub fn draining(&self) -> u64 {
        self.overlaps()
            .into_iter()
            .map(|(old, new)| old + new)
            .max()
            .unwrap_or(0)
    }

    /// Old and new pods at each moment when their total cost can be highest.
    ///
    /// Both counts are linear in the wave, but for where old pods begin to go and where the new
    /// ones are all there.
    pub fn overlaps(&self) -> [(u64, u64); 5] {
        if !self.overlapping {
            return [(0, self.replicas); 5];
        }
        let (first_gone, last_made) = (self.waves_to_exit(), self.waves().saturating_sub(1));
        [
            first_gone - 1,
            first_gone,
            last_made.saturating_sub(1),
            last_made,
            0,
        ]
        .map(|wave| {
            let frame = self.frame(wave);
            (frame.old + frame.terminating, frame.new)
        })
    }

    /// The first and the last step of a rollout that goes one pod at a time.
    pub fn least_overlaps(&self) -> [(u64, u64); 2] {
        [(self.replicas, 1), (1, self.replicas)]
    }

    /// The rollout from its first wave until the last old pod is gone, if nothing holds it back.
    /// A long one is sampled.
    pub fn frames(&self) -> Vec<Frame> {
        if !self.overlapping || self.replicas == 0 {
            return Vec::new();
        }
        let last = (self.replicas - self.unavailable.min(self.replicas)).div_ceil(self.wave_size())
            + self.waves_to_exit();
        let steps = last.min(MAX_FRAMES);
        (0..=steps)
            .map(|step| self.frame(step * last / steps))
            .collect()
    }

    fn frame(&self, wave: u64) -> Frame {
        let told_to_stop = |wave: u64| {
            self.unavailable
                .saturating_add(wave.saturating_mul(self.wave_size()))
                .min(self.replicas)
        };
        let gone = wave
            .checked_sub(self.waves_to_exit())
            .map_or(0, told_to_stop);
        // Pods beyond a whole new set, such as a canary's experiment, end before the old ones go.
        let most_new = match wave {
            0 => self.replicas.max(self.surge),
            _ => self.replicas,
        };
        Frame {
            second: wave.saturating_mul(self.start_seconds),
            old: self.replicas - told_to_stop(wave),
            terminating: told_to_stop(wave) - gone,
            new: (wave + 1).saturating_mul(self.wave_size()).min(most_new),
        }
    }

    fn wave_size(&self) -> u64 {
        (self.surge + self.unavailable).max(1)
    }

    fn waves(&self) -> u64 {
        self.replicas.div_ceil(self.wave_size())
    }

    /// How many waves are terminating at once.
    fn waves_to_exit(&self) -> u64 {
        self.stop_seconds / self.start_seconds.max(1) + 1
    }
}

/// `maxSurge` and `maxUnavailable` as numbers of pods.
fn surge_and_unavailable(workload: &Workload, replicas: u64) -> (u64, u64) {
    let (surge, unavailable) = match workload.update {
        Update::Rolling { surge, unavailable } => (surge, unavailable),
        Update::Unknown => (None, None),
        Update::SideBySide => return (replicas, 0),
        Update::InPlace | Update::Never => return (0, replicas),
    };
    let hundredths = |written: Option<Spanned<Portion>>, default| {
        let hundredths = match written.map_or(default, |portion| portion.value) {
            Portion::Pods(pods) => 100 * in_range(pods),
            Portion::Percent(percent) => replicas * in_range(percent),
        };
        hundredths.min(100 * replicas)
    };
    if matches!(workload.count, Count::PerNode) {
        let surge = hundredths(surge, Portion::Pods(0)).div_ceil(100);
        (
            surge,
            hundredths(unavailable, Portion::Pods(1)).div_ceil(100),
        )
    } else {
        let surge = hundredths(surge, Portion::Percent(25)).div_ceil(100);
        (surge, hundredths(unavailable, Portion::Percent(25)) / 100)
    }
}

fn in_range(value: i64) -> u64 {
    (value.max(0) as u64).min(MAX_REPLICAS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolling(replicas: u64, bounds: Option<(i64, i64)>) -> Plan {
        let pods = |pods| Spanned {
            value: Portion::Pods(pods),
            span: Default::default(),
        };
        let update = Update::Rolling {
            surge: bounds.map(|(surge, _)| pods(surge)),
            unavailable: bounds.map(|(_, down)| pods(down)),
        };
        Plan::new(
            &Workload {
                count: Count::Replicas(None),
                update,
                ..Workload::default()
            },
            replicas,
            &Settings::default(),
        )
    }

    #[test]
    fn surge_rounds_up_and_unavailable_down() {
        let bounds = [1, 3, 4, 5, 10]
            .map(|replicas| rolling(replicas, None))
            .map(|plan| (plan.surge, plan.unavailable));
        assert_eq!(bounds, [(1, 0), (1, 0), (1, 1), (2, 1), (3, 2)]);
    }

    #[test]
    fn terminating_pods_come_on_top_of_the_surge() {
        assert_eq!(
            [
                rolling(3, None),
                rolling(10, None),
                rolling(40, Some((1, 0)))
            ]
            .map(|plan| plan.draining()),
            [6, 20, 48]
        );
        assert_eq!(
            rolling(MAX_REPLICAS, Some((1, 0))).draining(),
            MAX_REPLICAS + 8
        );
    }

    #[test]
    fn the_few_overlaps_hold_the_maximum_over_every_wave() {
        for (replicas, surge, unavailable, stop) in
            (0..9000).map(|n| (n % 30, n / 30 % 6, n / 180 % 5, n / 900 * 7))
        {
            let plan = Plan {
                stop_seconds: stop,
                ..rolling(replicas, Some((surge as i64, unavailable as i64)))
            };
            for (old_cost, new_cost) in [(1, 1), (1, 3), (3, 1)] {
                let cost = |(old, new): (u64, u64)| old * old_cost + new * new_cost;
                let by_wave = (0..100)
                    .map(|wave| plan.frame(wave))
                    .map(|frame| cost((frame.old + frame.terminating, frame.new)));
                assert_eq!(
                    plan.overlaps().map(cost).into_iter().max(),
                    by_wave.max(),
                    "{plan:?}"
                );
            }
        }
    }
}
