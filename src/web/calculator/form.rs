//! What is typed into the Calculator. It is kept as typed, and reaches the engine as a manifest.

use crate::engine::model::{Role, Side};

/// A link that asks for more containers than this is not a form any more.
const MAX_CONTAINERS: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    /// The converter's one field.
    pub convert: String,
    /// The first is the main one, and is always there.
    pub containers: Vec<Container>,
    pub replicas: Option<u64>,
    pub max_replicas: Option<u64>,
    /// A number of pods or a percentage, as in a manifest.
    pub surge: String,
    pub unavailable: String,
    /// A quota to work back from, in the order of [`QUOTA_KEYS`].
    pub quota: [String; 5],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Container {
    pub role: Role,
    /// In the order of [`FIELDS`]. Empty means not set.
    pub amounts: [String; 4],
}

/// One of a container's amounts.
pub struct Field {
    pub resource: &'static str,
    pub side: Side,
    /// Its name in a link.
    parameter: &'static str,
}

pub const FIELDS: [Field; 4] = [
    Field {
        resource: "cpu",
        side: Side::Requests,
        parameter: "cpu",
    },
    Field {
        resource: "cpu",
        side: Side::Limits,
        parameter: "cpuLimit",
    },
    Field {
        resource: "memory",
        side: Side::Requests,
        parameter: "memory",
    },
    Field {
        resource: "memory",
        side: Side::Limits,
        parameter: "memoryLimit",
    },
];

pub const QUOTA_KEYS: [&str; 5] = [
    "requests.cpu",
    "requests.memory",
    "pods",
    "limits.cpu",
    "limits.memory",
];

/// Each role, with its name in links and in the manifest.
pub const ROLES: [(Role, &str); 3] = [
    (Role::Regular, "container"),
    (Role::Sidecar, "sidecar"),
    (Role::Init, "init"),
];

impl Container {
    pub fn new(role: Role, amounts: [&str; 4]) -> Container {
        Container {
            role,
            amounts: amounts.map(str::to_owned),
        }
    }

    pub fn role_name(&self) -> &'static str {
        ROLES
            .iter()
            .find(|(role, _)| *role == self.role)
            .map_or("", |(_, name)| name)
    }
}

impl Default for Form {
    fn default() -> Form {
        Form::of(["100m", "500m", "128Mi", "256Mi"], Some(3))
    }
}

impl Form {
    pub fn of(amounts: [&str; 4], replicas: Option<u64>) -> Form {
        Form {
            convert: String::new(),
            containers: vec![Container::new(Role::Regular, amounts)],
            replicas,
            max_replicas: None,
            surge: String::new(),
            unavailable: String::new(),
            quota: Default::default(),
        }
    }

    pub fn has_room_for_a_container(&self) -> bool {
        self.containers.len() < MAX_CONTAINERS
    }

    pub fn container_name(&self, index: usize) -> String {
        match self.containers.get(index) {
            Some(container) if index > 0 => format!("{}-{index}", container.role_name()),
            _ => "app".into(),
        }
    }

    /// Makes each request and limit equal. Where both are missing, they become the opening example's request.
    pub fn make_guaranteed(&mut self) {
        let fallback = Form::default().containers.remove(0).amounts;
        for container in &mut self.containers {
            for (pair, fallback) in container.amounts.chunks_mut(2).zip(fallback.chunks(2)) {
                // Lowering a limit could kill or throttle what runs today, so the request rises to it.
                let is_set = |text: &&String| !matches!(text.trim(), "" | "0");
                let amount = pair
                    .iter()
                    .rev()
                    .chain(fallback)
                    .find(is_set)
                    .cloned()
                    .unwrap_or_default();
                pair.fill(amount);
            }
        }
    }

    /// The form that a link's parameters describe. Once a link gives any amount, those that it leaves out are not set.
    pub fn from_params(params: &[(String, String)]) -> Form {
        let gives_amounts = params
            .iter()
            .any(|(name, _)| FIELDS.iter().any(|field| field.parameter == name));
        let mut form = if gives_amounts {
            Form::of([""; 4], None)
        } else {
            Form::default()
        };
        for (name, value) in params {
            let list = || {
                value
                    .split(',')
                    .map(str::to_owned)
                    .chain(std::iter::repeat(String::new()))
            };
            match name.as_str() {
                "convert" => form.convert.clone_from(value),
                "replicas" => form.replicas = value.parse().ok(),
                "maxReplicas" => form.max_replicas = value.parse().ok(),
                "maxSurge" => form.surge.clone_from(value),
                "maxUnavailable" => form.unavailable.clone_from(value),
                "quota" => form
                    .quota
                    .iter_mut()
                    .zip(list())
                    .for_each(|(amount, text)| *amount = text),
                _ => {}
            }
            if let Some(at) = FIELDS.iter().position(|field| field.parameter == name) {
                form.containers[0].amounts[at].clone_from(value);
            }
            if let Some(&(role, _)) = ROLES
                .iter()
                .find(|role| role.1 == name && form.has_room_for_a_container())
            {
                let mut container = Container {
                    role,
                    ..Container::default()
                };
                container
                    .amounts
                    .iter_mut()
                    .zip(list())
                    .for_each(|(amount, text)| *amount = text);
                form.containers.push(container);
            }
        }
        form
    }

    /// The parameters from which [`Form::from_params`] makes this form again.
    pub fn params(&self) -> Vec<(String, String)> {
        let number =
            |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
        // A comma typed for a decimal point would shift the list.
        let list = |texts: &[String]| {
            texts
                .iter()
                .map(|text| text.replace(',', "."))
                .collect::<Vec<_>>()
                .join(",")
        };
        let amounts = FIELDS.iter().zip(&self.containers[0].amounts);
        let mut params: Vec<_> = amounts
            .map(|(field, text)| (field.parameter, text.clone()))
            .collect();
        params.extend([
            ("replicas", number(self.replicas)),
            ("maxReplicas", number(self.max_replicas)),
            ("maxSurge", self.surge.clone()),
            ("maxUnavailable", self.unavailable.clone()),
            ("quota", list(&self.quota).trim_end_matches(',').to_owned()),
            ("convert", self.convert.clone()),
        ]);
        // `cpu` stays even when empty, since it is what says that the other amounts are not set.
        params.retain(|(name, value)| !value.is_empty() || *name == "cpu");
        params.extend(
            self.containers
                .iter()
                .skip(1)
                .map(|container| (container.role_name(), list(&container.amounts))),
        );
        params
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test]
    fn a_form_survives_a_link() {
        let mut full = Form {
            max_replicas: Some(9),
            surge: "50%".into(),
            convert: "1G".into(),
            ..Form::default()
        };
        full.containers
            .push(Container::new(Role::Sidecar, ["50m", "", "64Mi", ""]));
        full.quota[1] = "8Gi".into();
        for form in [Form::default(), Form::of([""; 4], None), full] {
            assert_eq!(Form::from_params(&form.params()), form);
        }
    }

    #[wasm_bindgen_test]
    fn making_a_pod_guaranteed_never_lowers_a_limit() {
        let mut form = Form::of(["100m", "500m", "1Gi", ""], None);
        form.containers.push(Container::default());
        form.make_guaranteed();
        assert_eq!(form.containers[0].amounts, ["500m", "500m", "1Gi", "1Gi"]);
        assert_eq!(
            form.containers[1].amounts,
            ["100m", "100m", "128Mi", "128Mi"]
        );
    }
}
