//! The fields that an answer has, and how their texts are read.

use serde::{Deserialize, Serialize};

use crate::engine::kube::count::MAX_REPLICAS;
use crate::engine::kube::runtime::eviction::{Signal, threshold};
use crate::engine::quantity::{Dimension, Quantity, SlipKind, diagnose};
use crate::engine::settings::{Settings, Sizing};
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    // These stand for settings.
    AssumedNodes,
    StartSeconds,
    StopSeconds,
    Margin,
    RollingAtOnce,
    DefaultCpuRequest,
    DefaultMemoryRequest,
    DefaultCpuLimit,
    DefaultMemoryLimit,
    /// Of the workload with this id.
    Replicas(String),

    // These are what-ifs, which change only the figures beside them.
    /// It names the limit that it stands in for, so that it lapses when that one is edited.
    CpuLimitToTry {
        workload: String,
        container: String,
        written: Option<Quantity>,
    },
    Threads,
    WorkMillis,
    Load {
        workload: String,
        resource: String,
    },
    HardThreshold(Signal),
    SoftThreshold(Signal),
    MemoryMargin,
}

/// What is wrong with a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub message: Phrase,
    /// The text that was most likely meant.
    pub correction: Option<String>,
}

impl Field {
    pub(super) fn is_what_if(&self) -> bool {
        matches!(
            self,
            Field::CpuLimitToTry { .. }
                | Field::Threads
                | Field::WorkMillis
                | Field::Load { .. }
                | Field::HardThreshold(_)
                | Field::SoftThreshold(_)
                | Field::MemoryMargin
        )
    }

    pub(super) fn label(&self, language: Language) -> Phrase {
        match self {
            Field::AssumedNodes => language.answer_nodes(),
            Field::StartSeconds => language.rollout_start(),
            Field::StopSeconds => language.rollout_stop(),
            Field::Margin => language.policy_margin(),
            Field::RollingAtOnce => language.policy_at_once(),
            Field::DefaultCpuRequest => language.policy_default_cpu(),
            Field::DefaultMemoryRequest => language.policy_default_memory(),
            Field::DefaultCpuLimit => language.policy_default_cpu_limit(),
            Field::DefaultMemoryLimit => language.policy_default_memory_limit(),
            Field::Replicas(_) => language.pastes_replicas(),
            Field::CpuLimitToTry { .. } => language.throttle_limit(),
            Field::Threads => language.throttle_threads(),
            Field::WorkMillis => language.throttle_work(),
            Field::Load { resource, .. } => language.scaling_load(resource),
            Field::HardThreshold(signal) => language.eviction_hard_threshold(signal.key()),
            Field::SoftThreshold(_) => language.eviction_soft_threshold(),
            Field::MemoryMargin => language.rightsize_margin(),
        }
    }

    /// An empty text is no mistake: it stands for the default.
    pub(super) fn mistake(&self, language: Language, text: &str) -> Option<Mistake> {
        let text = text.trim();
        if text.is_empty() {
            return None;
        }
        let message = match self {
            Field::DefaultCpuRequest | Field::DefaultCpuLimit | Field::CpuLimitToTry { .. } => {
                return amount_mistake(language, text, Dimension::Cores);
            }
            Field::DefaultMemoryRequest | Field::DefaultMemoryLimit => {
                return amount_mistake(language, text, Dimension::Bytes);
            }
            Field::Load { resource, .. } => {
                return amount_mistake(language, text, Dimension::of(resource));
            }
            Field::HardThreshold(_) | Field::SoftThreshold(_) => {
                if threshold(text, Quantity::ZERO).is_some() {
                    return None;
                }
                language.eviction_bad_threshold()
            }
            _ if number(text).is_some() => return None,
            _ => language.field_not_a_number(),
        };
        Some(Mistake {
            message,
            correction: None,
        })
    }

    /// The setting that it stands for, as text. It is empty for one that is unset.
    pub(super) fn read(&self, settings: &Settings) -> String {
        let count = |count: Option<u64>| count.map(|count| count.to_string()).unwrap_or_default();
        let cores = |amount: Quantity| amount.for_manifest(Dimension::Cores);
        let bytes = |amount: Quantity| amount.for_manifest(Dimension::Bytes);
        match self {
            Field::AssumedNodes => settings.assumed_nodes.to_string(),
            Field::StartSeconds => count(settings.start_seconds),
            Field::StopSeconds => count(settings.stop_seconds),
            Field::Margin => settings.sizing.margin_percent.to_string(),
            Field::RollingAtOnce => count(settings.rolling_at_once),
            Field::DefaultCpuRequest => cores(settings.sizing.default_cpu_request),
            Field::DefaultMemoryRequest => bytes(settings.sizing.default_memory_request),
            Field::DefaultCpuLimit => cores(settings.sizing.default_cpu_limit),
            Field::DefaultMemoryLimit => bytes(settings.sizing.default_memory_limit),
            Field::Replicas(workload) => {
                let chosen = settings.replicas.iter().find(|(id, _)| id == workload);
                count(chosen.map(|(_, replicas)| *replicas))
            }
            _ => String::new(),
        }
    }

    /// Sets the setting that it stands for from a text without a mistake.
    pub(super) fn write(&self, settings: &mut Settings, text: &str) {
        let (count, amount) = (number(text), text.trim().parse::<Quantity>().ok());
        let (sizing, usual) = (&mut settings.sizing, Sizing::default());
        match self {
            Field::AssumedNodes => {
                settings.assumed_nodes = count.unwrap_or(Settings::default().assumed_nodes);
            }
            Field::StartSeconds => settings.start_seconds = count,
            Field::StopSeconds => settings.stop_seconds = count,
            Field::Margin => sizing.margin_percent = count.unwrap_or(usual.margin_percent),
            Field::RollingAtOnce => settings.rolling_at_once = count.filter(|count| *count > 0),
            Field::DefaultCpuRequest => {
                sizing.default_cpu_request = amount.unwrap_or(usual.default_cpu_request);
            }
            Field::DefaultMemoryRequest => {
                sizing.default_memory_request = amount.unwrap_or(usual.default_memory_request);
            }
            Field::DefaultCpuLimit => {
                sizing.default_cpu_limit = amount.unwrap_or(usual.default_cpu_limit);
            }
            Field::DefaultMemoryLimit => {
                sizing.default_memory_limit = amount.unwrap_or(usual.default_memory_limit);
            }
            Field::Replicas(workload) => {
                settings.replicas.retain(|(id, _)| id != workload);
                if let Some(replicas) = count {
                    settings.replicas.push((workload.clone(), replicas));
                    settings.replicas.sort();
                }
            }
            _ => {}
        }
    }
}

/// A whole number of 32 bits, as Kubernetes' counts are.
pub(super) fn number(text: &str) -> Option<u64> {
    let number = text.trim().parse().ok()?;
    (number <= MAX_REPLICAS).then_some(number)
}

fn amount_mistake(language: Language, text: &str, dimension: Dimension) -> Option<Mistake> {
    let slip = diagnose(text, dimension).filter(|slip| {
        // These are what they say. A load may well be hundreds of cores.
        !matches!(
            slip.kind,
            SlipKind::DecimalSuffix | SlipKind::Fractional | SlipKind::BareCores
        )
    });
    let is_amount = text
        .parse::<Quantity>()
        .is_ok_and(|amount| !amount.is_negative());
    if is_amount && slip.is_none() {
        return None;
    }
    let example = match dimension {
        Dimension::Bytes => "512Mi",
        _ => "500m",
    };
    Some(Mistake {
        message: language.field_not_an_amount(example),
        correction: slip.and_then(|slip| slip.corrections.first().cloned()),
    })
}
