//! What is typed into the Calculator. It is kept as typed, and reaches the engine as a manifest.

use crate::engine::model::{Pool, Role, Side};
use crate::link;
use crate::web::ui::{parse_amount, parse_count};

/// A link that asks for more containers than this is not a form any more.
const MAX_CONTAINERS: usize = 20;

const FIRST_NODE_TYPE: &str = "m6i.large";

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    /// The converter's one field.
    pub convert: String,
    /// The first is the main one, and is always there.
    pub containers: Vec<Container>,
    pub replicas: String,
    pub max_replicas: String,
    /// A number of pods or a percentage, as in a manifest.
    pub surge: String,
    pub unavailable: String,
    /// A quota to work back from, in the order of [`QUOTA_KEYS`].
    pub quota: [String; 5],
    /// The node type that the pods are fitted on.
    pub node: Pool,
    /// It was emptied for a damaged link, and has not been touched since.
    pub is_lost: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Container {
    pub role: Role,
    /// In the order of [`AMOUNTS`]. Empty means not set.
    pub amounts: [String; 4],
}

/// One of a container's amounts.
pub struct Amount {
    pub resource: &'static str,
    pub side: Side,
    /// Its name in a link.
    parameter: &'static str,
}

/// Each request is followed by its limit.
pub const AMOUNTS: [Amount; 4] = [
    Amount {
        resource: "cpu",
        side: Side::Requests,
        parameter: "cpu",
    },
    Amount {
        resource: "cpu",
        side: Side::Limits,
        parameter: "cpuLimit",
    },
    Amount {
        resource: "memory",
        side: Side::Requests,
        parameter: "memory",
    },
    Amount {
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

pub const ROLES: [Role; 3] = [Role::Regular, Role::Sidecar, Role::Init];

/// One field of the form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    /// The index of a container, and one into [`AMOUNTS`].
    Amount(usize, usize),
    Replicas,
    MaxReplicas,
    Surge,
    Unavailable,
    /// An index into [`QUOTA_KEYS`].
    Quota(usize),
}

/// Its name in links and in the manifest.
fn role_name(role: Role) -> &'static str {
    match role {
        Role::Regular => "container",
        Role::Sidecar => "sidecar",
        Role::Init => "init",
    }
}

/// Whether `text` is empty, a number of pods or a percentage.
pub fn is_count_or_percent(text: &str) -> bool {
    match text.trim().strip_suffix('%') {
        Some(percent) => !percent.is_empty() && percent.bytes().all(|byte| byte.is_ascii_digit()),
        None => parse_count(text).is_ok(),
    }
}

impl Container {
    pub fn new(role: Role, amounts: [&str; 4]) -> Container {
        Container {
            role,
            amounts: amounts.map(str::to_owned),
        }
    }
}

impl Default for Form {
    fn default() -> Form {
        Form::new(["100m", "500m", "128Mi", "256Mi"], "3")
    }
}

impl Form {
    pub fn new(amounts: [&str; 4], replicas: &str) -> Form {
        Form {
            convert: String::new(),
            containers: vec![Container::new(Role::Regular, amounts)],
            replicas: replicas.to_owned(),
            max_replicas: String::new(),
            surge: String::new(),
            unavailable: String::new(),
            quota: Default::default(),
            node: Pool {
                instance_type: FIRST_NODE_TYPE.to_owned(),
                ..Pool::default()
            },
            is_lost: false,
        }
    }

    pub(super) fn lost() -> Form {
        Form {
            is_lost: true,
            ..Form::new([""; 4], "")
        }
    }

    pub fn text(&self, field: Field) -> &String {
        match field {
            Field::Amount(container, amount) => &self.containers[container].amounts[amount],
            Field::Replicas => &self.replicas,
            Field::MaxReplicas => &self.max_replicas,
            Field::Surge => &self.surge,
            Field::Unavailable => &self.unavailable,
            Field::Quota(key) => &self.quota[key],
        }
    }

    pub fn set(&mut self, field: Field, text: String) {
        match field {
            Field::Amount(container, amount) => self.containers[container].amounts[amount] = text,
            Field::Replicas => self.replicas = text,
            Field::MaxReplicas => self.max_replicas = text,
            Field::Surge => self.surge = text,
            Field::Unavailable => self.unavailable = text,
            Field::Quota(key) => self.quota[key] = text,
        }
    }

    /// Those whose text is no value.
    pub fn refused_fields(&self) -> Vec<Field> {
        let mut fields = Vec::new();
        for container in 0..self.containers.len() {
            fields.extend((0..AMOUNTS.len()).map(|amount| Field::Amount(container, amount)));
        }
        fields.extend([
            Field::Replicas,
            Field::MaxReplicas,
            Field::Surge,
            Field::Unavailable,
        ]);
        fields.extend((0..QUOTA_KEYS.len()).map(Field::Quota));
        fields.retain(|&field| match field {
            Field::Amount(..) | Field::Quota(_) => parse_amount(self.text(field)).is_err(),
            Field::Replicas | Field::MaxReplicas => parse_count(self.text(field)).is_err(),
            Field::Surge | Field::Unavailable => !is_count_or_percent(self.text(field)),
        });
        fields
    }

    /// An empty field is 1, as in a Deployment.
    pub fn replica_count(&self) -> u64 {
        parse_count(&self.replicas).ok().flatten().unwrap_or(1)
    }

    /// The replicas, held under the autoscaler's maximum.
    pub fn steady_replicas(&self) -> u64 {
        match parse_count(&self.max_replicas) {
            Ok(Some(max)) => self.replica_count().min(max),
            _ => self.replica_count(),
        }
    }

    pub fn has_quota(&self) -> bool {
        self.quota.iter().any(|text| !text.trim().is_empty())
    }

    pub fn has_room_for_a_container(&self) -> bool {
        self.containers.len() < MAX_CONTAINERS
    }

    pub fn container_name(&self, index: usize) -> String {
        match self.containers.get(index) {
            Some(container) if index > 0 => format!("{}-{index}", role_name(container.role)),
            _ => "app".into(),
        }
    }

    /// The form that a link's parameters describe, if any of them is about it. Once a link gives
    /// any amount, those that it leaves out are not set.
    pub fn from_params(params: &[(String, String)]) -> Option<Form> {
        let amount_named = |name: &str| AMOUNTS.iter().position(|amount| amount.parameter == name);
        let mut form = if params.iter().any(|(name, _)| amount_named(name).is_some()) {
            Form::new([""; 4], "")
        } else {
            Form::default()
        };
        let mut is_described = false;
        for (name, value) in params {
            let role = ROLES.into_iter().find(|role| role_name(*role) == name);
            match (name.as_str(), amount_named(name), role) {
                ("convert", ..) => form.convert.clone_from(value),
                ("replicas", ..) => form.replicas.clone_from(value),
                ("maxReplicas", ..) => form.max_replicas.clone_from(value),
                ("maxSurge", ..) => form.surge.clone_from(value),
                ("maxUnavailable", ..) => form.unavailable.clone_from(value),
                ("quota", ..) => form.quota = split_list(value),
                ("node", ..) => form.node = link::parse_pool(value).unwrap_or(form.node),
                (_, Some(amount), _) => form.containers[0].amounts[amount].clone_from(value),
                (_, _, Some(role)) if form.has_room_for_a_container() => {
                    let amounts = split_list(value);
                    form.containers.push(Container { role, amounts });
                }
                _ => continue,
            }
            is_described = true;
        }
        is_described.then_some(form)
    }

    /// The parameters from which [`Form::from_params`] makes this form again.
    pub fn params(&self) -> Vec<(String, String)> {
        let mut params = Vec::new();
        for (amount, text) in AMOUNTS.iter().zip(&self.containers[0].amounts) {
            params.push((amount.parameter, text.clone()));
        }
        params.extend([
            ("replicas", self.replicas.clone()),
            ("maxReplicas", self.max_replicas.clone()),
            ("maxSurge", self.surge.clone()),
            ("maxUnavailable", self.unavailable.clone()),
            (
                "quota",
                join_list(&self.quota).trim_end_matches(',').to_owned(),
            ),
            ("convert", self.convert.clone()),
        ]);
        if self.node != Form::default().node {
            params.push(("node", link::pool_text(&self.node)));
        }
        // `cpu` stays even when empty, since it is what says that the other amounts are not set.
        params.retain(|(name, value)| !value.is_empty() || *name == "cpu");
        for container in &self.containers[1..] {
            params.push((role_name(container.role), join_list(&container.amounts)));
        }
        let owned = |(name, value): (&str, String)| (name.to_owned(), value);
        params.into_iter().map(owned).collect()
    }
}

/// A comma that was typed for a decimal point must neither shift the list nor become a value.
fn join_list(texts: &[String]) -> String {
    let escaped: Vec<_> = texts.iter().map(|text| text.replace(',', "%2C")).collect();
    escaped.join(",")
}

fn split_list<const LENGTH: usize>(list: &str) -> [String; LENGTH] {
    let mut items = list.split(',');
    std::array::from_fn(|_| items.next().unwrap_or_default().replace("%2C", ","))
}
