//! The short form for pools.

use super::types::usual_types;
use crate::engine::kube::nodes::{InstanceType, Provider};
pub use crate::engine::model::Pool;
use crate::engine::model::{Agent, PoolField};
use crate::engine::report::nodes::pools_as_yaml;
use crate::engine::rules::pool_fault;
use crate::present::change::Change;
use crate::present::presenter::Presenter;
use crate::present::table::plain;
use crate::text::{Language, Phrase};

/// The fields of one pool, in groups.
#[derive(Clone, PartialEq)]
pub struct PoolForm {
    pub name: Phrase,
    pub instance_type: PoolSelect,
    /// CPU and memory, unless the instance type gives them.
    pub size: Vec<PoolInput>,
    pub provider: PoolSelect,
    pub count: Vec<PoolInput>,
    pub naming: Vec<PoolInput>,
    pub hardware: Vec<PoolInput>,
    pub agents: PoolInput,
    pub prices: Vec<PoolInput>,
    /// A field that is folded away cannot be read.
    pub has_hidden_fault: bool,
}

#[derive(Clone, PartialEq)]
pub struct PoolInput {
    field: PoolField,
    pub label: Phrase,
    pub text: String,
    pub placeholder: &'static str,
    /// It holds more than a few characters.
    pub is_wide: bool,
    /// The resource that it is an amount of, if it is one.
    pub resource: Option<&'static str>,
    pub fault: Option<Phrase>,
}

#[derive(Clone, PartialEq)]
pub struct PoolSelect {
    pub label: Phrase,
    pub options: Vec<(Phrase, PoolEdit)>,
    pub chosen: usize,
}

#[derive(Clone, PartialEq)]
pub enum PoolEdit {
    Text(PoolField, String),
    /// None for a custom size.
    InstanceType(Option<&'static str>),
    Spot(bool),
}

impl PoolEdit {
    pub fn apply(self, mut pool: Pool) -> Pool {
        match self {
            PoolEdit::Text(field, text) => *pool.field_mut(field) = text,
            PoolEdit::Spot(spot) => pool.spot = spot,
            PoolEdit::InstanceType(name) => {
                if name != Some(pool.instance_type.trim()) {
                    // These were the old type's.
                    pool.price.clear();
                    pool.spot_price.clear();
                }
                let texts = match name {
                    Some(name) => [name, "", "", ""],
                    None => ["", "4", "16Gi", Provider::None.key()],
                };
                [pool.instance_type, pool.cpu, pool.memory, pool.provider] =
                    texts.map(str::to_owned);
            }
        }
        pool
    }
}

impl PoolInput {
    pub fn edit(&self, text: String) -> PoolEdit {
        if self.field == PoolField::Agents && text.trim().is_empty() {
            return PoolEdit::Text(self.field, Agent::NONE.to_owned());
        }
        PoolEdit::Text(self.field, text)
    }
}

impl PoolForm {
    pub fn new(language: Language, pool: &Pool) -> PoolForm {
        let fault = pool.fault();
        let input = |field, label, placeholder| PoolInput {
            field,
            label,
            text: pool.clone().field_mut(field).clone(),
            placeholder,
            is_wide: matches!(
                field,
                PoolField::Name | PoolField::Labels | PoolField::Taints | PoolField::Agents
            ),
            resource: match field {
                PoolField::Cpu => Some("cpu"),
                PoolField::Memory => Some("memory"),
                PoolField::Disk => Some("ephemeral-storage"),
                _ => None,
            },
            fault: (fault == Some(field)).then(|| pool_fault(language, field, &pool.instance_type)),
        };
        let known = InstanceType::named(pool.instance_type.trim());
        let size = match known {
            Some(_) => Vec::new(),
            None => vec![
                input(PoolField::Cpu, language.nodes_form_cpu(), "4"),
                input(PoolField::Memory, language.nodes_form_memory(), "16Gi"),
            ],
        };
        let mut prices = vec![input(PoolField::Price, language.nodes_form_price(), "")];
        if pool.spot || !pool.spot_price.is_empty() {
            prices.push(input(
                PoolField::SpotPrice,
                language.nodes_form_spot_price(),
                "",
            ));
        }
        let is_in_view = |field| {
            matches!(
                field,
                PoolField::Cpu | PoolField::Memory | PoolField::Count | PoolField::Zones
            )
        };
        PoolForm {
            name: plain(&pool.name),
            instance_type: instance_type_select(language, known),
            size,
            provider: provider_select(language, pool, known),
            count: vec![
                input(PoolField::Count, language.nodes_form_count(), "1"),
                input(PoolField::Zones, language.nodes_form_zones(), "1"),
            ],
            naming: vec![
                input(PoolField::Name, language.nodes_form_name(), ""),
                input(PoolField::Labels, language.nodes_form_labels(), "key=value"),
                input(
                    PoolField::Taints,
                    language.nodes_form_taints(),
                    "key=value:NoSchedule",
                ),
            ],
            hardware: vec![
                input(PoolField::MaxPods, language.nodes_form_max_pods(), ""),
                input(PoolField::Gpus, language.nodes_form_gpus(), "0"),
                input(PoolField::Disk, language.nodes_form_disk(), ""),
            ],
            agents: PoolInput {
                text: agents_text(pool, known).to_owned(),
                ..input(
                    PoolField::Agents,
                    language.agents_form_label(),
                    "name=100m/64Mi",
                )
            },
            prices,
            has_hidden_fault: fault.is_some_and(|field| !is_in_view(field)),
        }
    }
}

impl<'a> Presenter<'a> {
    /// Whether the input has nodes, or the form a pool.
    pub fn has_nodes(self) -> bool {
        self.report.cluster.is_some() || !self.described_pools().is_empty()
    }

    /// The pools of the form, each with its index in the settings.
    pub fn described_pools(self) -> Vec<(usize, Pool)> {
        let pools = self.settings.pools.iter().cloned().enumerate();
        pools.filter(|(_, pool)| !pool.is_price_tag()).collect()
    }

    /// The pools whose price can be typed: the form's, and those of pasted Nodes. One that is not
    /// in the settings yet has the index that it would get there.
    pub fn priced_pools(self) -> Vec<(usize, Pool)> {
        let own = &self.settings.pools;
        let mut priced = Vec::new();
        let reported = self
            .report
            .cluster
            .iter()
            .flat_map(|cluster| &cluster.pools);
        for pasted in reported.filter(|pool| !pool.estimated) {
            let index = own.iter().position(|pool| pool.name.trim() == pasted.name);
            let mut pool = index.map(|index| own[index].clone()).unwrap_or_default();
            (pool.name, pool.spot) = (pasted.name.clone(), pasted.spot);
            priced.push((index.unwrap_or(own.len()), pool));
        }
        priced.extend(self.described_pools());
        priced
    }

    /// Adds a pool of three nodes, of this type or else of a custom size.
    pub fn add_pool(self, instance_type: Option<&'static str>) -> Change {
        let pools = &self.settings.pools;
        let mut names = ('a'..='z').map(|letter| format!("pool-{letter}"));
        let name = names.find(|name| pools.iter().all(|pool| pool.name != *name));
        let pool = Pool {
            name: name.unwrap_or_default(),
            count: "3".into(),
            zones: "3".into(),
            ..Pool::default()
        };
        let edit = PoolEdit::InstanceType(instance_type);
        Change::Pool(pools.len(), Box::new(edit.apply(pool)))
    }

    /// The pools of the form, as NodePools. None if there are none.
    pub fn pools_as_yaml(self) -> Option<String> {
        let pools = &self.settings.pools;
        (!pools.is_empty()).then(|| pools_as_yaml(pools))
    }

    /// A pool of the form whose nodes cannot be made. A price alone does not count.
    pub(in crate::present) fn unreadable_pool(self) -> Option<&'a Pool> {
        let is_of_nodes = |field| !matches!(field, PoolField::Price | PoolField::SpotPrice);
        let mut pools = self.settings.pools.iter();
        pools.find(|pool| pool.fault().is_some_and(is_of_nodes))
    }
}

fn instance_type_select(language: Language, known: Option<&InstanceType>) -> PoolSelect {
    let current = known.map(|known| known.name);
    let choices = usual_types(language, current);
    let chosen = choices.iter().position(|(_, name)| *name == current);
    let option = |(label, name)| (label, PoolEdit::InstanceType(name));
    PoolSelect {
        label: language.nodes_node_type(),
        options: choices.into_iter().map(option).collect(),
        chosen: chosen.unwrap_or_default(),
    }
}

/// The provider's are filled in, so that they can be changed one by one. An empty field means none.
fn agents_text<'a>(pool: &'a Pool, known: Option<&InstanceType>) -> &'a str {
    match pool.agents.as_str() {
        Agent::NONE => "",
        "" => {
            let provider = Provider::named(pool.provider.trim());
            let provider = provider.or(known.map(|known| known.provider));
            provider.unwrap_or_default().agents()
        }
        text => text,
    }
}

fn provider_select(language: Language, pool: &Pool, known: Option<&InstanceType>) -> PoolSelect {
    let current = match pool.provider.as_str() {
        "" => known.map_or(Provider::None, |known| known.provider).key(),
        chosen => chosen,
    };
    let option = |provider: Provider| {
        let name = match provider {
            Provider::None => language.nodes_form_provider_none(),
            cloud => plain(&cloud.key().to_ascii_uppercase()),
        };
        (
            name,
            PoolEdit::Text(PoolField::Provider, provider.key().to_owned()),
        )
    };
    let chosen = Provider::ALL
        .iter()
        .position(|provider| provider.key() == current);
    PoolSelect {
        label: language.nodes_form_provider(),
        options: Provider::ALL.map(option).into(),
        chosen: chosen.unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_type_does_not_keep_the_price() {
        let pool = Pool {
            instance_type: "m5.large".into(),
            price: "0.09".into(),
            spot_price: "0.03".into(),
            ..Pool::default()
        };
        let prices = |name| {
            let changed = PoolEdit::InstanceType(name).apply(pool.clone());
            changed.price + &changed.spot_price
        };
        let kept = [Some("m5.large"), Some("m5.xlarge"), None].map(prices);
        assert_eq!(kept, ["0.090.03", "", ""]);
    }
}
