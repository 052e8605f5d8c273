//! One Compose document, as far as it bears on sizes and counts.

use indexmap::IndexMap;

use super::evidence;
use super::service::Service;
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::syntax::Node;

pub type Services<P> = IndexMap<String, Service<P>, foldhash::fast::RandomState>;

/// `P` is a place in the text: a span for the reader, and an origin for rendering.
pub struct File<P> {
    pub includes: Vec<Include<P>>,
    pub services: Services<P>,
    /// `services` itself is tagged `!override` or `!reset`.
    pub replaces_services: bool,
}

pub struct Include<P> {
    /// These files merge into one project.
    pub paths: Vec<Path<P>>,
    pub project_directory: Option<String>,
    pub env_files: Vec<Path<P>>,
}

pub struct Path<P> {
    pub text: String,
    pub place: P,
}

impl<P: Clone> File<P> {
    pub fn read<'a>(root: Node<'a>, locate: &dyn Fn(Node<'a>) -> P) -> File<P> {
        let is_whole = root.get("services").exists() || root.get("include").exists();
        let mut services = Services::default();
        if !is_whole && evidence::is_service(root) {
            let first_key = root.entries().next().map_or(root, |(_, value)| value.key());
            let service = Service::read(root, locate(first_key), locate);
            services.insert("service".to_owned(), service);
        } else {
            let holder = if is_whole { root.get("services") } else { root };
            for (name, node) in holder.entries() {
                let service = Service::read(node, locate(node.key()), locate);
                if !name.starts_with("x-") && (node.is_map() || service.is_reset()) {
                    services.insert(name.to_owned(), service);
                }
            }
        }
        let includes = root.get("include").items();
        File {
            includes: includes.map(|item| Include::read(item, locate)).collect(),
            services,
            replaces_services: matches!(root.get("services").tag(), Some("!override" | "!reset")),
        }
    }
}

impl<P> Include<P> {
    fn read<'a>(item: Node<'a>, locate: &dyn Fn(Node<'a>) -> P) -> Include<P> {
        let one_or_more = |node: Node<'a>| {
            let mut paths = Vec::new();
            for path in node.items().chain([node]) {
                if let Some(text) = path.str() {
                    paths.push(Path {
                        text: bounded_name(text),
                        place: locate(path),
                    });
                }
            }
            paths
        };
        Include {
            paths: one_or_more(if item.is_map() {
                item.get("path")
            } else {
                item
            }),
            project_directory: item.get("project_directory").str().map(bounded_name),
            env_files: one_or_more(item.get("env_file")),
        }
    }
}

/// Lays a later file's services over an earlier one's.
pub fn merge<P: Clone>(base: &mut Services<P>, later: Services<P>) {
    for (name, service) in later {
        match base.get_mut(&name) {
            Some(earlier) if !service.replaces_whole() && !earlier.is_reset() => {
                earlier.merge(&service);
            }
            _ => {
                base.insert(name, service);
            }
        }
    }
}
