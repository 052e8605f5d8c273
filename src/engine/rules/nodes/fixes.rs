//! Fixes that add a toleration or a node selector, offered only if the pods then all schedule.

use crate::engine::advise::nodes::SpecAddition;
use crate::engine::facts::Facts;
use crate::engine::model::Taint;
use crate::engine::rules::fix::{Editor, Fix, NewEntry};
use crate::text::Phrase;

/// Every try places the whole cluster again, so only a rule's first findings get fixes.
const MAX_TRIES: usize = 5;

/// Makes the fixes of one rule.
pub struct SpecFixes<'a> {
    facts: &'a Facts,
    tries: usize,
}

impl<'a> SpecFixes<'a> {
    pub fn new(facts: &'a Facts) -> SpecFixes<'a> {
        SpecFixes { facts, tries: 0 }
    }

    pub fn add(&mut self, index: usize, addition: &SpecAddition, title: Phrase) -> Option<Fix> {
        let cluster = &self.facts.cluster;
        let workload = &cluster.workloads[index];
        let pod = &workload.spec.template.scheduling;
        let (block, key, value) = match addition {
            SpecAddition::TolerateAll => {
                let any_taint = r#"[{"operator": "Exists"}]"#.to_owned();
                (pod.without_tolerations?, "tolerations", any_taint)
            }
            SpecAddition::Tolerations(taints) => {
                let items: Vec<String> = taints.iter().map(toleration).collect();
                (
                    pod.without_tolerations?,
                    "tolerations",
                    format!("[{}]", items.join(", ")),
                )
            }
            SpecAddition::NodeSelector(key, value) => {
                let selector = format!("{{{}: {}}}", quoted(key), quoted(value));
                (pod.without_selector?, "nodeSelector", selector)
            }
        };
        // A DaemonSet on more nodes has more pods, which a quota might refuse.
        let may_break_quota = workload.is_daemon() && !workload.quotas.is_empty();
        if may_break_quota || self.facts.nodes.is_large || self.tries == MAX_TRIES {
            return None;
        }
        self.tries += 1;
        if !addition.helps(cluster, index) {
            return None;
        }
        let mut editor = Editor::new(self.facts);
        editor.insert(block, &[NewEntry::Json(key.into(), value)])?;
        editor.finish(title)
    }
}

fn toleration(taint: &Taint) -> String {
    let [key, value, effect] = [&taint.key, &taint.value, taint.effect.name()].map(quoted);
    format!(r#"{{"key": {key}, "value": {value}, "effect": {effect}}}"#)
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
