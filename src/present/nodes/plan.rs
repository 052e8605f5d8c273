//! Which nodes to buy: the question's controls, and the ranked options.

use super::types::{estimated, type_cell};
use crate::engine::kube::nodes::Provider;
use crate::engine::quantity::Decimal;
use crate::engine::report::nodes::PlanOption;
use crate::engine::settings::{PlanSettings, SizedFor, Survive};
use crate::present::change::Change;
use crate::present::controls::{Action, Input, Picker, Switch};
use crate::present::field::Field;
use crate::present::pastes::Code;
use crate::present::presenter::Presenter;
use crate::present::statement::{Statement, Tone};
use crate::present::table::{Cell, Column, Look, Table, plain};
use crate::text::{Language, Phrase};

pub struct PlanControls {
    pub provider: Picker,
    /// The rest are shown once a provider is chosen.
    pub is_wanted: bool,
    pub goals: [Picker; 2],
    pub types: [Switch; 2],
    pub inputs: [Input; 4],
}

pub struct PlanView {
    /// The answer, and then what it must be taken with.
    pub statements: Vec<Statement>,
    /// Some pods lack a request, and have no assumed size.
    pub lacks_sizes: bool,
    pub options: Table,
    pub other_pools: Table,
    pub notes: Vec<Phrase>,
    /// For each option, its type and its NodePools.
    pub pools: Vec<(Phrase, Code)>,
}

impl Presenter<'_> {
    pub fn plan_controls(self) -> PlanControls {
        let (language, now) = (self.language, &self.settings.plan);
        let with = |change: &dyn Fn(&mut PlanSettings)| {
            let mut plan = Box::new(now.clone());
            change(&mut plan);
            Change::Plan(plan)
        };
        let picker = |label, options: Vec<(Phrase, Change)>| {
            let unchanged = with(&|_| {});
            let chosen = options.iter().position(|(_, change)| *change == unchanged);
            Picker {
                label,
                options,
                chosen: chosen.unwrap_or_default(),
            }
        };
        let providers = [Provider::None, Provider::Eks, Provider::Gke, Provider::Aks].map(|it| {
            let name = match it {
                Provider::None => language.plan_off(),
                cloud => plain(&cloud.key().to_ascii_uppercase()),
            };
            (name, with(&|plan| plan.provider = it))
        });
        let losses = Survive::ALL.map(|it| {
            let name = match it {
                Survive::None => language.plan_survive_none(),
                Survive::Node => language.plan_survive_node(),
                Survive::Zone => language.plan_survive_zone(),
            };
            (name, with(&|plan| plan.survive = it))
        });
        let levels = SizedFor::ALL.map(|it| {
            let name = match it {
                SizedFor::Steady => language.nodes_scenario_rest(),
                SizedFor::Max => language.nodes_scenario_maximum(),
            };
            (name, with(&|plan| plan.sized_for = it))
        });
        let zones = self.report.plan.as_ref().map_or(1, |plan| plan.zones);
        PlanControls {
            provider: picker(language.plan_provider(), providers.into()),
            is_wanted: now.is_wanted(),
            goals: [
                picker(language.plan_survive(), losses.into()),
                picker(language.plan_sized_for(), levels.into()),
            ],
            types: [
                Switch {
                    label: language.plan_with_arm(),
                    on: now.arm,
                    toggle: with(&|plan| plan.arm = !plan.arm),
                },
                Switch {
                    label: language.plan_with_burstable(),
                    on: now.burstable,
                    toggle: with(&|plan| plan.burstable = !plan.burstable),
                },
            ],
            inputs: [
                self.setting(Field::Zones, &zones.to_string()),
                self.discount(),
                self.setting(Field::AssumedCpu, ""),
                self.setting(Field::AssumedMemory, ""),
            ],
        }
    }

    /// With `can_adopt`, an option can be put in the form for pools.
    pub fn plan(self, can_adopt: bool) -> Option<PlanView> {
        let (language, plan) = (self.language, self.report.plan.as_ref()?);
        let tone = match (plan.options.is_empty(), plan.warnings.is_empty()) {
            (false, true) => Tone::Good,
            (true, false) => Tone::Error,
            _ => Tone::Neutral,
        };
        let mut statements = vec![tone.says(plan.summary.clone())];
        statements.extend(
            plan.warnings
                .iter()
                .map(|it| Tone::Warning.says(it.clone())),
        );

        // The form's pools come on top of the input's nodes, and would not be the plan.
        let cluster = self.report.cluster.as_ref();
        let can_adopt = can_adopt && !cluster.is_some_and(|cluster| cluster.in_input);
        let mut options = table(language, language.plan_options(), &plan.options);
        if can_adopt {
            for (row, option) in options.rows.iter_mut().zip(&plan.options) {
                let adopt = Action::Change(Change::Pools(option.pool.pools.clone()));
                let label = language.nodes_types_use_named(&option.instance_type);
                row[0]
                    .below
                    .push(Cell::note(label).with_action(Some(adopt)));
            }
        }
        let mut other_pools = table(language, language.plan_other_pools(), &plan.other_pools);
        other_pools
            .columns
            .insert(0, Column::text(language.nodes_pool()));
        for (row, pool) in other_pools.rows.iter_mut().zip(&plan.other_pools) {
            row.insert(0, Cell::name(&pool.name));
        }

        let all = || plan.options.iter().chain(&plan.other_pools);
        let mut notes = plan.notes.clone();
        if !plan.options.is_empty() {
            let mut method = vec![language.plan_method()];
            if !plan.other_pools.is_empty() {
                method.push(language.plan_with_other_pools());
            }
            if all().any(|option| option.estimated) {
                method.push(language.plan_estimated_note());
            }
            notes.push(language.sentences(method));
        }
        notes.extend(plan.price_lists.iter().map(|list| list.note(language)));
        if all().any(|option| option.own_price) {
            notes.push(language.prices_mixed());
        }
        let yaml = |option: &PlanOption| {
            let code = Code {
                title: language.plan_file(&option.instance_type),
                text: option.pool.yaml.clone(),
            };
            (plain(&option.instance_type), code)
        };
        Some(PlanView {
            statements,
            lacks_sizes: all().any(|it| it.waste.cpu.is_none() || it.waste.memory.is_none()),
            options,
            other_pools,
            notes,
            pools: plan.options.iter().map(yaml).collect(),
        })
    }

    pub fn discount(self) -> Input {
        self.setting(Field::Discount, "0")
    }
}

pub(super) fn dollars(language: Language, amount: Decimal) -> Cell {
    Cell::new(Look::Figure, language.plan_dollars(&language.money(amount)))
}

pub(super) fn waste(language: Language, percent: Option<Decimal>) -> Cell {
    match percent {
        Some(percent) => Cell::new(Look::Figure, language.nodes_percent(percent)),
        None => Cell::new(Look::Muted, language.plan_unknown()),
    }
}

fn table(language: Language, title: Phrase, options: &[PlanOption]) -> Table {
    let row = |option: &PlanOption| {
        let (cpu, memory) = (
            option.allocatable.of("cpu"),
            option.allocatable.of("memory"),
        );
        vec![
            Cell {
                below: Vec::from_iter(estimated(language, &option.instance_type)),
                ..type_cell(language, &option.instance_type, option.own_price)
            },
            Cell::figure(&language.count(option.count)),
            dollars(language, option.monthly),
            Cell::new(Look::Figure, language.plan_size(cpu, memory)),
            waste(language, option.waste.cpu),
            waste(language, option.waste.memory),
            limit(language, &option.limited_by),
        ]
    };
    Table {
        title,
        columns: vec![
            Column::text(language.nodes_instance_type()),
            Column::numbers(language.nodes_title()),
            Column::numbers(language.nodes_cost_monthly()),
            Column::text(language.plan_offers()).wide_only(),
            Column::numbers(language.nodes_types_cpu()),
            Column::numbers(language.nodes_types_memory()),
            Column::text(language.plan_limited_by()).wide_only(),
        ],
        rows: options.iter().map(row).collect(),
    }
}

fn limit(language: Language, limited_by: &str) -> Cell {
    match limited_by {
        "cpu" => language.nodes_cpu().into(),
        "memory" => language.nodes_memory().into(),
        "pods" => language.plan_limit_pods().into(),
        "constraints" => language.plan_limit_constraints().into(),
        "minimum" => language.plan_limit_minimum().into(),
        resource => Cell::code(resource),
    }
}
