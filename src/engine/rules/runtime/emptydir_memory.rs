//! A volume in memory that can take all that the pod has.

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
    for workload in
        super::workloads(facts).filter(|workload| !workload.spec.template.empty_dirs.is_empty())
    {
        let limit = pod_limit(&workload.pod, "memory");
        let is_loose = |volume: &&EmptyDir| {
            volume.in_memory
                && size_limit(volume).is_none_or(|size| limit.is_some_and(|limit| size >= limit))
        };
        let loose: Vec<&EmptyDir> = workload
            .spec
            .template
            .empty_dirs
            .iter()
            .filter(is_loose)
            .collect();
        let Some(first) = loose.first() else { continue };
        let (names, count) = (
            language.names(loose.iter().map(|volume| volume.name.as_str())),
            loose.len() as u64,
        );
        let message = match limit {
            Some(limit) => language.emptydir_fills_limit(&names, count, workload.name(), limit),
            None => language.emptydir_fills_node(&names, count, workload.name()),
        };
        let size = limit.map_or(MODEST_SIZE, |limit| {
            limit
                .scaled(1, 2 * count)
                .round_up_to(Quantity::from_mebibytes(1))
        });
        let fix = limit
            .is_none_or(|limit| size < limit)
            .then(|| bound(facts, &loose, &size.for_manifest(Dimension::Bytes)));
        findings
            .add(first.block.key, Some(workload), message)
            .fixes(fix.flatten());
    }
}

fn bound(facts: &Facts, volumes: &[&EmptyDir], size: &str) -> Option<Fix> {
    let mut editor = Editor::new(facts);
    for volume in volumes {
        match &volume.size_limit {
            Some(written) => editor.set_scalar(written.span, size)?,
            None => editor.insert(
                volume.block,
                &[NewEntry::Amount("sizeLimit".into(), size.into())],
            )?,
        }
    }
    editor.finish(facts.settings.language.emptydir_fix(size))
}
