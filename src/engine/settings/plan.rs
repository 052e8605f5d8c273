//! What a plan is asked for, and what the user pays for nodes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::model::{Provider, parse_price};
use crate::engine::quantity::{Decimal, Quantity};

pub const MAX_ZONES: u64 = 26;
pub const MAX_DISCOUNT: u64 = 99;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlanSettings {
    /// Whose types are ranked. With [`Provider::None`] there is no plan.
    pub provider: Provider,
    pub survive: Survive,
    pub sized_for: SizedFor,
    /// With 0, one zone, or three where zones matter.
    pub zones: UpTo<MAX_ZONES>,
    pub arm: bool,
    pub burstable: bool,
    /// What a pod that requests no CPU is taken to need.
    pub assumed_cpu: Option<Quantity>,
    pub assumed_memory: Option<Quantity>,
}

/// What a cluster may lose, and still run every pod.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Survive {
    None,
    #[default]
    Node,
    Zone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SizedFor {
    #[default]
    Steady,
    /// Every autoscaler at its maximum.
    Max,
}

/// What stands in for list prices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pricing {
    /// In percent, off every list price.
    pub discount: UpTo<MAX_DISCOUNT>,
    pub prices: Vec<TypePrice>,
}

/// What one node of a type costs an hour, written `m6i.large=0.08`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TypePrice {
    pub instance_type: String,
    pub hourly: Quantity,
}

/// A whole number from 0 to `MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UpTo<const MAX: u64>(u64);

impl PlanSettings {
    pub fn is_wanted(&self) -> bool {
        self.provider != Provider::None
    }

    /// By resource.
    pub fn assumed(&self) -> [(&'static str, Option<Quantity>); 2] {
        [("cpu", self.assumed_cpu), ("memory", self.assumed_memory)]
    }
}

impl Survive {
    pub const ALL: [Survive; 3] = [Survive::None, Survive::Node, Survive::Zone];

    pub fn key(self) -> &'static str {
        match self {
            Survive::None => "none",
            Survive::Node => "node",
            Survive::Zone => "zone",
        }
    }

    pub fn named(key: &str) -> Option<Survive> {
        Survive::ALL.into_iter().find(|it| it.key() == key)
    }
}

impl SizedFor {
    pub const ALL: [SizedFor; 2] = [SizedFor::Steady, SizedFor::Max];

    pub fn key(self) -> &'static str {
        match self {
            SizedFor::Steady => "steady",
            SizedFor::Max => "max",
        }
    }

    pub fn named(key: &str) -> Option<SizedFor> {
        SizedFor::ALL.into_iter().find(|it| it.key() == key)
    }
}

impl TypePrice {
    pub fn parse(text: &str) -> Option<TypePrice> {
        let (instance_type, hourly) = text.split_once('=')?;
        Some(TypePrice {
            instance_type: instance_type.trim().to_owned(),
            hourly: parse_price(hourly)?,
        })
    }
}

impl fmt::Display for TypePrice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let hourly = Decimal::exact(self.hourly);
        write!(out, "{}={hourly}", self.instance_type)
    }
}

impl<const MAX: u64> UpTo<MAX> {
    pub fn new(number: u64) -> Option<Self> {
        (number <= MAX).then_some(UpTo(number))
    }

    pub fn get(self) -> u64 {
        self.0
    }
}

impl<const MAX: u64> FromStr for UpTo<MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.parse().ok().and_then(UpTo::new);
        number.ok_or_else(|| format!("give a whole number up to {MAX}"))
    }
}

impl<const MAX: u64> fmt::Display for UpTo<MAX> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
