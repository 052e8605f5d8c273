//! From the templates' output to the one stream of YAML that `helm template` prints.

use std::ops::Range;

use super::dependencies::Instance;
use super::origins::{OriginTable, range_of};
use super::release::Release;
use super::templates::Output;
use crate::engine::model::Limit;
use crate::engine::read::syntax::{Excerpt, Fault, Node, SyntaxError, parse_yaml};
use crate::engine::render::error::RenderError;
use crate::engine::render::rendered::Rendered;
use crate::engine::render::template::{Kind, Mark, TextRef};
use crate::engine::source::Origin;

/// The most bytes that the templates of a release may give.
const MAX_OUTPUT: usize = 32 << 20;

/// Past this many, the values of a document share the document's origin. It bounds the memory.
const MAX_ORIGINS: usize = 1_000_000;

/// Other kinds follow these, in the order of their names.
const INSTALL_ORDER: [&str; 38] = [
    "PriorityClass",
    "Namespace",
    "NetworkPolicy",
    "ResourceQuota",
    "LimitRange",
    "PodSecurityPolicy",
    "PodDisruptionBudget",
    "ServiceAccount",
    "Secret",
    "SecretList",
    "ConfigMap",
    "StorageClass",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "CustomResourceDefinition",
    "ClusterRole",
    "ClusterRoleList",
    "ClusterRoleBinding",
    "ClusterRoleBindingList",
    "Role",
    "RoleList",
    "RoleBinding",
    "RoleBindingList",
    "Service",
    "DaemonSet",
    "Pod",
    "ReplicationController",
    "ReplicaSet",
    "Deployment",
    "HorizontalPodAutoscaler",
    "StatefulSet",
    "Job",
    "CronJob",
    "IngressClass",
    "Ingress",
    "APIService",
    "MutatingWebhookConfiguration",
    "ValidatingWebhookConfiguration",
];

const TEST_HOOKS: [&str; 2] = ["test", "test-success"];
const OTHER_HOOKS: [&str; 8] = [
    "pre-install",
    "post-install",
    "pre-delete",
    "post-delete",
    "pre-upgrade",
    "post-upgrade",
    "pre-rollback",
    "post-rollback",
];

/// Where a manifest stands in the stream.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Crds,
    Release,
    Hooks,
}

struct Manifest {
    section: Section,
    kind: String,
    /// With its `---` and `# Source:` lines.
    text: String,
    origins: Vec<(Range<usize>, Origin)>,
}

pub fn assemble(
    outputs: &[Output],
    root: &Instance,
    release: &Release,
    origins: &OriginTable,
) -> Result<Rendered, RenderError> {
    let mut reader = Reader {
        manifests: Vec::new(),
        release,
        origins,
        size: 0,
        origin_count: 0,
    };
    if release.include_crds {
        reader.read_crds(root, &root.name)?;
    }
    for Output { name, text, start } in outputs {
        reader.read(name, text.whole().or_marked(*start), Section::Release)?;
    }
    let mut manifests = reader.manifests;
    manifests.sort_by_cached_key(|manifest| {
        let rank = INSTALL_ORDER
            .iter()
            .position(|kind| *kind == manifest.kind)
            .unwrap_or(INSTALL_ORDER.len());
        (manifest.section, rank, manifest.kind.clone())
    });

    let mut rendered = Rendered::default();
    for Manifest { text, origins, .. } in manifests {
        let offset = rendered.text.len();
        let shifted = origins
            .into_iter()
            .map(|(range, origin)| (offset + range.start..offset + range.end, origin));
        rendered.origins.0.extend(shifted);
        rendered.text.push_str(&text);
    }
    Ok(rendered)
}

struct Reader<'a> {
    manifests: Vec<Manifest>,
    release: &'a Release,
    origins: &'a OriginTable<'a>,
    size: usize,
    origin_count: usize,
}

impl Reader<'_> {
    fn read_crds(&mut self, chart: &Instance, full_name: &str) -> Result<(), RenderError> {
        for (name, file) in chart.package.files.entries() {
            let is_manifest = [".yaml", ".yml", ".json"]
                .iter()
                .any(|extension| name.to_lowercase().ends_with(extension));
            if let (true, Kind::Bytes(text)) =
                (name.starts_with("crds/") && is_manifest, &file.kind)
            {
                self.read(&format!("{full_name}/{name}"), text.whole(), Section::Crds)?;
            }
        }
        for subchart in &chart.subcharts {
            self.read_crds(subchart, &format!("{full_name}/charts/{}", subchart.name))?;
        }
        Ok(())
    }

    fn read(&mut self, name: &str, text: TextRef, section: Section) -> Result<(), RenderError> {
        for document in documents(text) {
            let header = format!("---\n# Source: {name}\n");
            let place = self.origins.place(document.slice(0..1).mark());
            self.size += header.len() + document.len();
            if self.size > MAX_OUTPUT {
                return Err(RenderError::new(place.as_ref(), |language| {
                    language.helm_limit_output(MAX_OUTPUT as u64 >> 20)
                }));
            }
            let tree = parse_yaml(Excerpt::new(&document, 1))
                .map_err(|error| self.syntax_error(name, document, error))?;
            let root = tree.root();
            if root.is_null() {
                continue;
            }
            if !root.is_map() {
                let name = name.to_owned();
                return Err(RenderError::new(place.as_ref(), move |language| {
                    language.helm_output_not_an_object(&name)
                }));
            }
            let Some(section) = self.section_of(root, section) else {
                continue;
            };

            let kind = root.get("kind").str().unwrap_or_default().to_owned();
            let text = [&header, document.as_str(), "\n"].concat();
            let mut walk = Walk {
                table: self.origins,
                document,
                offset: header.len(),
                found: Vec::new(),
                room: 0,
            };
            walk.found.extend(place.map(|place| (0..text.len(), place)));
            // A definition's schema is long, and no finding points into it.
            if kind != "CustomResourceDefinition" {
                walk.room = MAX_ORIGINS.saturating_sub(self.origin_count);
                walk.members(root);
                walk.found.sort_by_cached_key(|(range, _)| range.start);
            }
            self.origin_count += walk.found.len();
            self.manifests.push(Manifest {
                section,
                kind,
                text,
                origins: walk.found,
            });
        }
        Ok(())
    }

    /// None for a manifest that Helm leaves out: a skipped test, or a hook of an unknown kind.
    fn section_of(&self, root: Node, section: Section) -> Option<Section> {
        let annotation = root.at(&["metadata", "annotations", "helm.sh/hook"]);
        if section == Section::Crds || !annotation.exists() {
            return Some(section);
        }
        let hooks = annotation.text()?.to_lowercase();
        let is_wanted = |hook| {
            OTHER_HOOKS.contains(&hook) || (TEST_HOOKS.contains(&hook) && !self.release.skip_tests)
        };
        if hooks.split(',').map(str::trim).all(is_wanted) {
            Some(Section::Hooks)
        } else {
            None
        }
    }

    fn syntax_error(&self, name: &str, document: TextRef, error: SyntaxError) -> RenderError {
        let at = error.at.min(document.len().saturating_sub(1));
        let origin = self.origins.place(document.slice(at..at + 1).mark());
        let line_start = document.slice(0..at).rfind('\n').map_or(0, |end| end + 1);
        let line = document[line_start..]
            .lines()
            .next()
            .unwrap_or_default()
            .trim()
            .to_owned();
        let name = name.to_owned();
        RenderError::new(origin.as_ref(), move |language| match &error.fault {
            Fault::Yaml(sentence) => language.helm_output_not_yaml(&name, &line, sentence),
            Fault::Json(sentence) => language.helm_output_not_yaml(&name, &line, sentence),
            Fault::TooDeep => language.input_limit_depth(Limit::Depth.max() as u64),
            Fault::TooManyAliases => language.input_limit_aliases(Limit::Aliases.max() as u64),
        })
    }
}

/// Helm cuts at any line that starts with `---`, even `---kind: Pod`, and trims each part's start.
fn documents(text: TextRef<'_>) -> impl Iterator<Item = TextRef<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trimmed(str::trim_start, |text| text);
            if !rest.starts_with("---") {
                break;
            }
            rest = rest.slice("---".len()..rest.len());
        }
        if rest.is_empty() {
            return None;
        }
        let Some(end) = rest.find("\n---") else {
            let last = rest;
            rest = rest.slice(0..0);
            return Some(last);
        };
        let document = rest.slice(0..end).trimmed(|text| text, str::trim_end);
        rest = rest.slice(end..rest.len());
        Some(document)
    })
}

/// Finds the origin of every key and value of one document.
struct Walk<'a> {
    table: &'a OriginTable<'a>,
    document: TextRef<'a>,
    /// The length of the lines before the document.
    offset: usize,
    found: Vec<(Range<usize>, Origin)>,
    room: usize,
}

impl Walk<'_> {
    fn members(&mut self, parent: Node) {
        for (_, value) in parent.entries() {
            // What an alias refers to is visited where it is written.
            if self.add(value.key(), Mark::None) && !value.block().shared {
                self.value(value);
            }
        }
        for item in parent.items().filter(|item| !item.block().shared) {
            self.value(item);
        }
    }

    fn value(&mut self, value: Node) {
        // A value from `--set`, or an empty one, has no place of its own.
        if self.add(value, self.document.slice(range_of(value.key())).mark()) {
            self.members(value);
        }
    }

    /// Returns whether there was room.
    fn add(&mut self, node: Node, fallback: Mark) -> bool {
        if self.found.len() >= self.room {
            return false;
        }
        let range = range_of(node);
        let own = if range.is_empty() {
            None
        } else {
            self.table.of_node(node, self.document)
        };
        if let Some(origin) = own.or_else(|| self.table.place(fallback)) {
            self.found
                .push((self.offset + range.start..self.offset + range.end, origin));
        }
        true
    }
}
