//! The cluster-wide objects that pods and claims refer to by name.

use std::rc::Rc;

use foldhash::HashMap;

use crate::engine::model::{Body, Claim, Object, PriorityClass, RuntimeClass};

/// The two that every cluster has.
const SYSTEM_PRIORITIES: [(&str, i64); 2] = [
    ("system-cluster-critical", 2_000_000_000),
    ("system-node-critical", 2_000_001_000),
];

#[derive(Default)]
pub struct Classes {
    priorities: HashMap<String, PriorityClass>,
    default_priority: Option<String>,
    runtimes: HashMap<String, Rc<RuntimeClass>>,
    default_storage: Option<String>,
}

impl Classes {
    pub fn add(&mut self, object: &Object) {
        let name = object.meta.name.clone();
        match &object.body {
            Body::PriorityClass(class) => {
                // The server refuses a second default.
                if class.global_default && self.default_priority.is_none() {
                    self.default_priority = Some(name.clone());
                }
                self.priorities.insert(name, *class);
            }
            Body::RuntimeClass(class) => {
                self.runtimes.insert(name, class.clone());
            }
            // Of several defaults the newest wins.
            Body::StorageClass {
                is_default: true, ..
            } => self.default_storage = Some(name),
            _ => {}
        }
    }

    pub fn priority(&self, name: &str) -> Option<i64> {
        match SYSTEM_PRIORITIES.iter().find(|(own, _)| *own == name) {
            Some((_, value)) => Some(*value),
            None => self.priorities.get(name).map(|class| class.value),
        }
    }

    pub fn never_preempts(&self, name: &str) -> bool {
        let class = self.priorities.get(name);
        class.is_some_and(|class| class.never_preempts)
    }

    pub fn default_priority(&self) -> Option<&str> {
        self.default_priority.as_deref()
    }

    pub fn runtime(&self, name: &str) -> Option<&Rc<RuntimeClass>> {
        self.runtimes.get(name)
    }

    /// The class that a claim ends up in. An empty name asks for none.
    pub fn storage_of<'a>(&'a self, claim: &'a Claim) -> Option<&'a str> {
        claim
            .class
            .as_deref()
            .or(self.default_storage.as_deref())
            .filter(|class| !class.is_empty())
    }
}
