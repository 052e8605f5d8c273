//! Typical workloads to start from.

use crate::engine::model::Role;
use crate::text::{Language, Phrase};
use crate::web::state::form::{Container, Form};

pub struct Preset {
    pub title: fn(Language) -> Phrase,
    amounts: [&'static str; 4],
    replicas: &'static str,
    sidecar: Option<[&'static str; 4]>,
}

pub static PRESETS: [Preset; 6] = [
    Preset {
        title: Language::preset_web,
        amounts: ["100m", "500m", "128Mi", "256Mi"],
        replicas: "3",
        sidecar: None,
    },
    Preset {
        title: Language::preset_java,
        amounts: ["500m", "", "1Gi", "1Gi"],
        replicas: "2",
        sidecar: None,
    },
    Preset {
        title: Language::preset_mesh,
        amounts: ["250m", "", "256Mi", "512Mi"],
        replicas: "4",
        sidecar: Some(["100m", "", "128Mi", "256Mi"]),
    },
    Preset {
        title: Language::preset_worker,
        amounts: ["1", "2", "1Gi", "2Gi"],
        replicas: "10",
        sidecar: None,
    },
    Preset {
        title: Language::preset_cache,
        amounts: ["2", "2", "4Gi", "4Gi"],
        replicas: "3",
        sidecar: None,
    },
    Preset {
        title: Language::preset_scratch,
        amounts: ["", "", "", ""],
        replicas: "1",
        sidecar: None,
    },
];

impl Preset {
    /// Replaces the workload, and leaves the rest of the form.
    pub fn fill(&self, form: &mut Form) {
        *form = Form {
            convert: form.convert.clone(),
            quota: form.quota.clone(),
            node: form.node.clone(),
            ..Form::new(self.amounts, self.replicas)
        };
        if let Some(amounts) = self.sidecar {
            form.containers.push(Container::new(Role::Sidecar, amounts));
        }
    }
}
