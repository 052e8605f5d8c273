//! The flags for a plan, and for prices.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::Settings;
use crate::engine::kube::nodes::{InstanceType, Provider};
use crate::engine::quantity::Quantity;
use crate::engine::settings::{MAX_DISCOUNT, MAX_ZONES, SizedFor, Survive, TypePrice, UpTo};
use crate::present::parse_amount;

const HEADING: &str = "Which nodes to buy";

#[derive(Args)]
pub struct PlanOptions {
    /// Rank this provider's instance types by what they would cost a month
    #[arg(long, value_name = "PROVIDER", help_heading = HEADING)]
    #[arg(value_parser = one_of(["eks", "gke", "aks"], Provider::named))]
    plan: Option<Provider>,

    /// What the planned cluster may lose, and still run every pod [default: node]
    #[arg(long, value_name = "LOSS", help_heading = HEADING)]
    #[arg(value_parser = one_of(Survive::ALL.map(Survive::key), Survive::named))]
    survive: Option<Survive>,

    /// Plan for the steady state, or for every autoscaler at its maximum [default: steady]
    #[arg(long, value_name = "LEVEL", help_heading = HEADING)]
    #[arg(value_parser = one_of(SizedFor::ALL.map(SizedFor::key), SizedFor::named))]
    plan_for: Option<SizedFor>,

    /// How many zones the nodes are in [default: 1, or 3 where zones matter]
    #[arg(long, value_name = "NUMBER", help_heading = HEADING)]
    zones: Option<UpTo<MAX_ZONES>>,

    /// Include Arm types
    #[arg(long, help_heading = HEADING)]
    arm: bool,

    /// Include burstable and shared-core types
    #[arg(long, help_heading = HEADING)]
    burstable: bool,

    /// The CPU to plan for each pod that requests none
    #[arg(long, value_name = "AMOUNT", value_parser = amount, help_heading = HEADING)]
    assume_cpu: Option<Quantity>,

    /// The memory to plan for each pod that requests none
    #[arg(long, value_name = "AMOUNT", value_parser = memory, help_heading = HEADING)]
    assume_memory: Option<Quantity>,

    /// Take this much off every list price
    #[arg(long, value_name = "PERCENT", help_heading = HEADING)]
    discount: Option<UpTo<MAX_DISCOUNT>>,

    /// Your hourly price of a type, as in m6i.large=0.08; repeat it for several
    #[arg(long, value_name = "TYPE=PRICE", value_parser = type_price, help_heading = HEADING)]
    price: Vec<TypePrice>,
}

impl PlanOptions {
    /// Changes only the settings whose flags were given.
    pub fn apply(&self, settings: &mut Settings) {
        let (plan, pricing) = (&mut settings.plan, &mut settings.pricing);
        plan.provider = self.plan.unwrap_or(plan.provider);
        plan.survive = self.survive.unwrap_or(plan.survive);
        plan.sized_for = self.plan_for.unwrap_or(plan.sized_for);
        plan.zones = self.zones.unwrap_or(plan.zones);
        plan.arm |= self.arm;
        plan.burstable |= self.burstable;
        plan.assumed_cpu = self.assume_cpu.or(plan.assumed_cpu);
        plan.assumed_memory = self.assume_memory.or(plan.assumed_memory);
        pricing.discount = self.discount.unwrap_or(pricing.discount);
        pricing.prices.extend_from_slice(&self.price);
    }

    /// A goal would do nothing without a plan, which the settings file may be the one to ask for.
    pub fn check(&self, settings: &Settings) -> Result<(), String> {
        let has_goal = self.survive.is_some() || self.plan_for.is_some() || self.zones.is_some();
        if (has_goal || self.arm || self.burstable) && !settings.plan.is_wanted() {
            return Err(
                "--survive, --plan-for, --zones, --arm and --burstable need --plan eks, gke or aks"
                    .into(),
            );
        }
        Ok(())
    }
}

fn one_of<T: Clone + Default + Send + Sync + 'static, const N: usize>(
    keys: [&'static str; N],
    named: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(keys).map(move |key| named(&key).unwrap_or_default())
}

fn amount(text: &str) -> Result<Quantity, &'static str> {
    match parse_amount(text) {
        Ok(Some(amount)) => Ok(amount),
        _ => Err("write it as in a manifest, such as 100m or 128Mi"),
    }
}

/// `128` and `128m` are slips for `128Mi`.
fn memory(text: &str) -> Result<Quantity, &'static str> {
    let bytes = amount(text)?;
    if bytes.is_positive() && bytes < Quantity::from_mebibytes(1) {
        return Err("that is less than 1Mi; give a unit, as in 128Mi");
    }
    Ok(bytes)
}

fn type_price(text: &str) -> Result<TypePrice, String> {
    let price = TypePrice::parse(text).ok_or("write it as in m6i.large=0.08")?;
    if InstanceType::named(&price.instance_type).is_none() {
        let mut message = "there is no such instance type".to_owned();
        if let Some(nearest) = InstanceType::nearest(&price.instance_type).first() {
            message += &format!("; the nearest is {}", nearest.name);
        }
        return Err(message);
    }
    Ok(price)
}
