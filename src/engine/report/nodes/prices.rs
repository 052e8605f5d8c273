//! Where a list price comes from, which is said wherever one is shown.

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::prices::NodePrice;
use crate::engine::kube::nodes::{PriceList, Provider};
use crate::engine::quantity::{Decimal, Quantity};
use crate::engine::settings::Settings;
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PriceSource {
    pub provider: Provider,
    pub region: String,
    pub date: String,
    pub credit: String,
    /// The user's, which is taken off already.
    pub discount_percent: u64,
}

impl PriceSource {
    pub fn of(provider: Provider, settings: &Settings) -> Option<PriceSource> {
        let list = PriceList::of(provider)?;
        Some(PriceSource {
            provider,
            region: list.region.to_owned(),
            date: list.date.to_owned(),
            credit: list.credit.to_owned(),
            discount_percent: settings.pricing.discount.get(),
        })
    }

    /// Each list that one of the prices is from, once.
    pub fn of_all(prices: &[NodePrice], settings: &Settings) -> Vec<PriceSource> {
        let mut sources = Vec::new();
        for provider in Provider::ALL {
            let mut listed = prices.iter().filter_map(|price| price.listed);
            if listed.any(|known| known.provider == provider) {
                sources.extend(PriceSource::of(provider, settings));
            }
        }
        sources
    }

    pub fn note(&self, language: Language) -> Phrase {
        let source = language.prices_source(&self.region, &self.date, &self.credit);
        match self.discount_percent {
            0 => source,
            percent => language.sentences([source, language.prices_discounted(percent)]),
        }
    }
}

pub(super) fn money(amount: Quantity) -> Decimal {
    Decimal::ratio(amount, Quantity::from_units(1), 2)
}
