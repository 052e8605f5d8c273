//! The definitions in the input that the reading of other objects depends on.
//!
//! Like a recording they belong to the thread, so that no format has to pass them along. The
//! `Reader` sets them for each step, and reads everything again when they change.

use std::cell::RefCell;
use std::rc::Rc;

use crate::engine::model::{Body, Inventory, WorkloadKind};

thread_local! {
    static IN_FORCE: RefCell<Option<Rc<Definitions>>> = const { RefCell::new(None) };
}

#[derive(Default, PartialEq)]
pub struct Definitions {
    kinds: Vec<Rc<WorkloadKind>>,
    /// The keys that injectors look at.
    annotations: Vec<String>,
}

impl Definitions {
    /// One with an error in it is left out.
    pub fn of(inventory: &Inventory) -> Definitions {
        let mut definitions = Definitions::default();
        for object in &inventory.objects {
            match &object.body {
                _ if !object.field_errors.is_empty() => {}
                Body::WorkloadKind(kind) => definitions.kinds.push(kind.clone()),
                Body::Injector(injector) => {
                    definitions.annotations.extend(injector.annotation_keys())
                }
                _ => {}
            }
        }
        definitions.annotations.sort_unstable();
        definitions.annotations.dedup();
        definitions
    }
}

pub fn with(definitions: &Rc<Definitions>, read: impl FnOnce()) {
    let outer = IN_FORCE.replace(Some(definitions.clone()));
    read();
    IN_FORCE.set(outer);
}

/// The last definition of this kind.
pub fn workload_kind(group: &str, kind: &str) -> Option<Rc<WorkloadKind>> {
    IN_FORCE.with_borrow(|definitions| {
        let mut kinds = definitions.as_ref()?.kinds.iter();
        kinds.rfind(|own| own.defines(group, kind)).cloned()
    })
}

pub fn is_injector_annotation(key: &str) -> bool {
    IN_FORCE.with_borrow(|definitions| match definitions {
        Some(definitions) => definitions.annotations.iter().any(|own| own == key),
        None => false,
    })
}
