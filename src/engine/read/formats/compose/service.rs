//! The settings of a service that give its size and count, and how two sets of them merge.

use super::evidence;
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::syntax::Node;

/// The path of a setting, with dots between its keys.
pub type Key = &'static str;

pub const MEM_LIMIT: Key = "mem_limit";
pub const MEM_RESERVATION: Key = "mem_reservation";
pub const CPUS: Key = "cpus";
pub const CPU_SHARES: Key = "cpu_shares";
pub const CPU_QUOTA: Key = "cpu_quota";
pub const CPU_PERIOD: Key = "cpu_period";
pub const SCALE: Key = "scale";
pub const GPUS: Key = "gpus";
pub const REPLICAS: Key = "deploy.replicas";
pub const MODE: Key = "deploy.mode";
pub const LIMITED_CPUS: Key = "deploy.resources.limits.cpus";
pub const LIMITED_MEMORY: Key = "deploy.resources.limits.memory";
pub const RESERVED_CPUS: Key = "deploy.resources.reservations.cpus";
pub const RESERVED_MEMORY: Key = "deploy.resources.reservations.memory";
pub const DEVICES: Key = "deploy.resources.reservations.devices";

#[rustfmt::skip]
const KEYS: [Key; 15] = [
    MEM_LIMIT, MEM_RESERVATION, CPUS, CPU_SHARES, CPU_QUOTA, CPU_PERIOD, SCALE, GPUS, REPLICAS, MODE,
    LIMITED_CPUS, LIMITED_MEMORY, RESERVED_CPUS, RESERVED_MEMORY, DEVICES,
];

/// A longer chain of `extends` is taken for a circle.
const MAX_BASES: usize = 32;

/// Each service that extends another copies its devices, so their number is bounded.
const MAX_DEVICES: usize = 16;

#[derive(Clone)]
pub struct Service<P> {
    /// Where its name is written.
    pub place: P,
    pub settings: Vec<Setting<P>>,
    pub extends: Option<Extends<P>>,
    /// The tag on the service as a whole.
    tag: Option<Tag>,
    /// The settings that it does not inherit, since they or a mapping around them have a tag.
    cleared: Vec<Key>,
}

#[derive(Clone)]
pub struct Setting<P> {
    pub key: Key,
    /// With its variables. For a request for GPUs, their count.
    pub text: String,
    pub place: P,
    /// What tells a request for GPUs from another of the same count. Each is a setting of its own.
    pub device: Option<String>,
}

#[derive(Clone)]
pub struct Extends<P> {
    pub service: String,
    pub file: Option<String>,
    pub place: P,
}

#[derive(Clone, Copy, PartialEq)]
enum Tag {
    /// `!reset` removes the value.
    Reset,
    /// `!override` replaces it, where it would be merged.
    Override,
}

impl Tag {
    fn of(node: Node) -> Option<Tag> {
        match node.tag()? {
            "!reset" => Some(Tag::Reset),
            "!override" => Some(Tag::Override),
            _ => None,
        }
    }
}

impl<P: Clone> Service<P> {
    pub fn read<'a>(node: Node<'a>, place: P, locate: &dyn Fn(Node<'a>) -> P) -> Service<P> {
        let mut service = Service {
            place,
            settings: Vec::new(),
            extends: Extends::read(node.get("extends"), locate),
            tag: Tag::of(node),
            cleared: Vec::new(),
        };
        let cut_off = keys_cut_off(node);
        for key in KEYS {
            let mut value = node;
            let mut tag = None;
            for step in key.strip_prefix(cut_off).unwrap_or(key).split('.') {
                value = value.get(step);
                // Compose does not look for tags beneath one that it has found.
                if service.tag.is_none() {
                    tag = tag.or(Tag::of(value));
                }
            }
            if tag.is_some() {
                service.cleared.push(key);
            }
            if tag != Some(Tag::Reset) && !value.is_null() {
                service.add(key, value, locate);
            }
        }
        service
    }

    fn add<'a>(&mut self, key: Key, value: Node<'a>, locate: &dyn Fn(Node<'a>) -> P) {
        let is_list_of_devices = value.is_list() && (key == GPUS || key == DEVICES);
        if !is_list_of_devices {
            let text = bounded_name(&value.sent().unwrap_or_default());
            let device = (key == GPUS).then(String::new);
            self.settings.push(Setting {
                key,
                text,
                place: locate(value),
                device,
            });
            return;
        }
        for device in value.items().take(MAX_DEVICES) {
            if key == GPUS || is_gpu(device) {
                self.settings.push(gpu_request(key, device, locate));
            }
        }
    }

    pub fn get(&self, key: Key) -> Option<&Setting<P>> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    pub fn is_reset(&self) -> bool {
        self.tag == Some(Tag::Reset)
    }

    /// It takes nothing from the service of the same name in an earlier file.
    pub fn replaces_whole(&self) -> bool {
        self.tag.is_some()
    }

    /// A later value replaces an earlier one. Lists are joined, without the items that repeat.
    pub fn merge(&mut self, later: &Service<P>) {
        let is_replaced = |own: &Setting<P>| {
            later.cleared.contains(&own.key)
                || later.settings.iter().any(|setting| setting.replaces(own))
        };
        self.settings.retain(|own| !is_replaced(own));
        self.settings.extend_from_slice(&later.settings);
        if later.extends.is_some() {
            self.extends.clone_from(&later.extends);
        }
    }

    /// The service with all that it extends, as far as `base_of` finds it. None for a circle.
    pub fn with_bases(
        &self,
        mut base_of: impl FnMut(&Extends<P>) -> Option<Service<P>>,
    ) -> Option<Service<P>> {
        let mut chain = vec![self.clone()];
        while let Some(base) = chain.last()?.extends.as_ref().and_then(&mut base_of) {
            if chain.len() > MAX_BASES {
                return None;
            }
            chain.push(base);
        }
        let mut merged = Service {
            settings: Vec::new(),
            ..self.clone()
        };
        for layer in chain.iter().rev() {
            merged.merge(layer);
        }
        merged.extends = None;
        Some(merged)
    }
}

impl<P> Setting<P> {
    fn replaces(&self, earlier: &Setting<P>) -> bool {
        let is_same_item = self.device == earlier.device && self.text == earlier.text;
        self.key == earlier.key && (self.device.is_none() || is_same_item)
    }
}

impl<P> Extends<P> {
    fn read<'a>(node: Node<'a>, locate: &dyn Fn(Node<'a>) -> P) -> Option<Extends<P>> {
        let service = node.str().or(node.get("service").str())?;
        Some(Extends {
            service: bounded_name(service),
            file: node.get("file").str().map(bounded_name),
            place: locate(node.key()),
        })
    }
}

/// The keys above a piece that was copied from inside `deploy`.
fn keys_cut_off(service: Node) -> &'static str {
    if service.get("deploy").exists() {
        ""
    } else if evidence::is_resources(service) {
        "deploy.resources."
    } else {
        "deploy."
    }
}

fn is_gpu(device: Node) -> bool {
    let mut capabilities = device.get("capabilities").items();
    device.get("driver").str() == Some("nvidia") || capabilities.any(|own| own.str() == Some("gpu"))
}

fn gpu_request<'a, P>(key: Key, device: Node<'a>, locate: &dyn Fn(Node<'a>) -> P) -> Setting<P> {
    let count = device.get("count");
    let ids = device.get("device_ids").items();
    let text = match count.sent() {
        Some(count) => bounded_name(&count),
        None => ids.clone().count().max(1).to_string(),
    };
    let described = ids
        .chain(device.get("capabilities").items())
        .chain([device.get("driver")]);
    let words: Vec<&str> = described.take(MAX_DEVICES).filter_map(Node::text).collect();
    Setting {
        key,
        text,
        place: locate(if count.exists() { count } else { device }),
        device: Some(bounded_name(&words.join(" "))),
    }
}
