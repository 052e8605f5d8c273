//! A volume in memory that can take all that the pod has.

use super::containers::workloads;
use crate::engine::facts::Facts;
use crate::engine::kube::runtime::memory::{pod_limit, size_limit};
use crate::engine::model::EmptyDir;
use crate::engine::quantity::{Dimension, Quantity};
use crate::engine::rules::fix::{Editor, Fix, NewEntry};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "emptydir-memory",
    severity: Severity::Warning,
    check,
    title: Language::emptydir_memory_title,
    explanation: Language::emptydir_memory_why,
    example: "\
apiVersion: v1
kind: Pod
metadata: {name: renderer}
spec:
  volumes:
  - name: scratch
    emptyDir: {medium: Memory}
  containers:
  - name: app
    image: app:1
    resources:
      requests: {cpu: 250m, memory: 256Mi}
      limits: {memory: 256Mi}
",
};

/// The size of a container's own `/dev/shm`, which is what such a volume most often replaces.
const MODEST_SIZE: Quantity = Quantity::from_mebibytes(64);

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in workloads(facts) {
        let volumes = &workload.spec.template.empty_dirs;
        if volumes.is_empty() {
            continue;
        }
        let limit = pod_limit(&workload.pod, "memory");
        let volumes: Vec<_> = volumes
            .iter()
            .filter(|volume| can_fill(volume, limit))
            .collect();
        let Some(first) = volumes.first() else {
            continue;
        };
        let names = language.names(volumes.iter().map(|volume| volume.name.as_str()));
        let count = volumes.len() as u64;
        let message = match limit {
            Some(limit) => language.emptydir_fills_limit(&names, count, workload.label(), limit),
            None => language.emptydir_fills_node(&names, count, workload.label()),
        };
        let fix = set_size_limits(facts, &volumes, limit);
        findings
            .add(first.block.key, Some(workload), message)
            .fixes(fix);
    }
}

fn can_fill(volume: &EmptyDir, memory_limit: Option<Quantity>) -> bool {
    match (size_limit(volume), memory_limit) {
        _ if !volume.in_memory => false,
        (None, _) => true,
        (Some(size), Some(limit)) => size >= limit,
        (Some(_), None) => false,
    }
}

/// The volumes get half of the pod's memory limit between them.
fn set_size_limits(facts: &Facts, volumes: &[&EmptyDir], limit: Option<Quantity>) -> Option<Fix> {
    let mut size = MODEST_SIZE;
    if let Some(limit) = limit {
        size = limit
            .scaled(1, 2 * volumes.len() as u64)
            .round_up_to(Quantity::from_mebibytes(1));
        if size >= limit {
            return None;
        }
    }
    let size = size.for_manifest(Dimension::Bytes);
    let mut editor = Editor::new(facts);
    for volume in volumes {
        match &volume.size_limit {
            Some(old) if volume.block.shared || !old.editable => return None,
            Some(old) => match editor.alias_after(old.key) {
                Some(alias) => editor.replace(alias, &size)?,
                None => editor.set_scalar(old.span, &size)?,
            },
            None => {
                let entry = NewEntry::Amount("sizeLimit".into(), size.clone());
                editor.insert(volume.block, &[entry])?;
            }
        }
    }
    editor.finish(facts.settings.language.emptydir_fix(&size))
}
