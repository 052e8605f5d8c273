//! All that a reader can change from within an answer.

use super::choices::{Choices, Grouping, SectionName, Sheet};
use super::field::Field;
use crate::engine::kube::count::Level;
use crate::engine::kube::runtime::eviction::Signal;
use crate::engine::model::Pool;
use crate::engine::settings::{Install, PlanSettings, Settings};

#[derive(Clone, PartialEq)]
pub enum Change {
    // These change the settings, and so the report.
    Type(Field, String),
    /// Drops a field's text, which leaves its setting as it last was.
    Discard(Field),
    Count {
        workload: String,
        is_helm_test: bool,
        counted: bool,
    },
    CountAll,
    /// The names of the targets to count.
    Targets(Vec<String>),
    Mute {
        rule: String,
        muted: bool,
    },
    Namespace(String),
    Install(Install),
    CapMemory(bool),
    CapCpu(bool),
    /// Replaces the pool at this index, or adds one if there is none.
    Pool(usize, Box<Pool>),
    RemovePool(usize),
    RegionalDisks(bool),
    /// Replaces all pools of the form.
    Pools(Vec<Pool>),
    Plan(Box<PlanSettings>),

    // These change only what is shown.
    Section(SectionName),
    Sheet(Option<Sheet>),
    Grouping(Grouping),
    Level(Level),
    OtherResources(bool),
    QuotaOf(String),
    RolloutOf(String),
    Inspect(String),
    Container(String),
    Node(String),
    Signal(Signal),
    AssumedUse(u64),
    FillGaps(bool),
    Guaranteed(bool),
}

impl Change {
    pub fn apply(self, settings: &mut Settings, choices: &mut Choices) {
        match self {
            Change::Type(field, text) => {
                if field.accepts(&text) {
                    field.write(settings, &text);
                }
                choices.set_typed(field, Some(text));
            }
            Change::Discard(field) => choices.set_typed(field, None),
            Change::Count {
                workload,
                is_helm_test,
                counted,
            } => settings.set_counted(&workload, is_helm_test, counted),
            Change::CountAll => settings.left_out.clear(),
            Change::Targets(names) => settings.targets = names,
            Change::Mute { rule, muted } => set_member(&mut settings.ignore, rule, muted),
            Change::Namespace(name) => settings.namespace = Some(name),
            Change::Install(install) => settings.install = install,
            Change::CapMemory(on) => settings.sizing.cap_memory = Some(on),
            Change::RegionalDisks(on) => settings.regional_disks = on,
            Change::CapCpu(on) => settings.sizing.cap_cpu = on,
            Change::Pool(index, pool) => match settings.pools.get_mut(index) {
                Some(old) => *old = *pool,
                None => settings.pools.push(*pool),
            },
            Change::RemovePool(index) => {
                if index < settings.pools.len() {
                    settings.pools.remove(index);
                }
            }
            Change::Pools(pools) => settings.pools = pools,
            Change::Plan(plan) => settings.plan = *plan,

            Change::Section(name) => choices.section = Some(name),
            Change::Sheet(sheet) => choices.sheet = sheet,
            Change::Grouping(grouping) => choices.grouping = grouping,
            Change::Level(level) => choices.level = level,
            Change::OtherResources(on) => choices.other_resources = on,
            Change::QuotaOf(namespace) => {
                choices.section = Some(SectionName::Quota);
                choices.namespace = Some(namespace);
            }
            Change::RolloutOf(workload) => choices.rollout = Some(workload),
            Change::Inspect(workload) => choices.what_ifs.workload = Some(workload),
            Change::Container(name) => choices.what_ifs.container = Some(name),
            Change::Node(name) => choices.what_ifs.node = Some(name),
            Change::Signal(signal) => choices.what_ifs.signal = signal,
            Change::AssumedUse(percent) => choices.what_ifs.assumed_percent = Some(percent),
            Change::FillGaps(on) => choices.what_ifs.fill_gaps = on,
            Change::Guaranteed(on) => choices.what_ifs.guaranteed = on,
        }
    }
}

fn set_member(set: &mut Vec<String>, name: String, is_member: bool) {
    set.retain(|member| *member != name);
    if is_member {
        set.push(name);
    }
}
