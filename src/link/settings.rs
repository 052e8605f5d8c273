//! Settings as parameters. A link has only those that differ from the defaults.

use super::Params;
use crate::engine::kube::nodes::InstanceType;
use crate::engine::model::{Pool, Provider};
use crate::engine::quantity::Quantity;
use crate::engine::settings::{
    Install, MAX_DISCOUNT, MAX_ZONES, PlanSettings, Pricing, RenderSettings, Settings, SizedFor,
    Sizing, Survive, TypePrice, UpTo,
};

/// It stands apart from `render`, since it holds for rendered text too.
const KUBE_VERSION: &str = "kubeVersion";

/// The language is left out: it is the reader's.
pub fn write(settings: &Settings, params: &mut Params) {
    let mut settings = settings.clone();
    if let Some(version) = settings.render.kube_version.take() {
        params.add(KUBE_VERSION, &version);
    }
    write_changes(
        &settings_fields(&mut settings),
        &settings_fields(&mut Settings::default()),
        params,
    );
}

/// Returns the first parameter whose value is none that it can have. That one keeps its default.
pub fn read(params: &Params, settings: &mut Settings) -> Option<&'static str> {
    let refused = read_fields(params, settings_fields(settings));
    let version = &mut settings.render.kube_version;
    refused.or(read_fields(params, vec![(KUBE_VERSION, version)]))
}

/// A pool as the value of one parameter.
pub fn pool_text(pool: &Pool) -> String {
    pool.text()
}

pub fn parse_pool(text: &str) -> Option<Pool> {
    parse(text)
}

type Fields<'a> = Vec<(&'static str, &'a mut dyn Field)>;

/// These names are in links for good. The patterns are exhaustive, so that no new setting can be
/// left out of a link unnoticed.
fn settings_fields(settings: &mut Settings) -> Fields<'_> {
    let Settings {
        language: _,
        render,
        targets,
        namespace,
        ignore,
        install,
        start_seconds,
        stop_seconds,
        rolling_at_once,
        assumed_nodes,
        left_out,
        counted_tests,
        runs,
        replicas,
        sizing,
        pools,
        plan,
        pricing: Pricing { discount, prices },
        regional_disks,
    } = settings;
    let PlanSettings {
        provider,
        survive,
        sized_for,
        zones,
        arm,
        burstable,
        assumed_cpu,
        assumed_memory,
    } = plan;
    let Sizing {
        margin_percent,
        cap_memory,
        cap_cpu,
        default_cpu_request,
        default_memory_request,
        default_cpu_limit,
        default_memory_limit,
    } = sizing;
    vec![
        ("namespace", namespace),
        ("ignore", ignore),
        ("install", install),
        ("start", start_seconds),
        ("stop", stop_seconds),
        ("atOnce", rolling_at_once),
        ("nodes", assumed_nodes),
        ("leftOut", left_out),
        ("tests", counted_tests),
        ("runs", runs),
        ("counts", replicas),
        ("margin", margin_percent),
        ("capMemory", cap_memory),
        ("capCpu", cap_cpu),
        ("defaultCpu", default_cpu_request),
        ("defaultMemory", default_memory_request),
        ("defaultCpuLimit", default_cpu_limit),
        ("defaultMemoryLimit", default_memory_limit),
        ("pools", pools),
        ("plan", provider),
        ("survive", survive),
        ("planFor", sized_for),
        ("zones", zones),
        ("arm", arm),
        ("burstable", burstable),
        ("assumeCpu", assumed_cpu),
        ("assumeMemory", assumed_memory),
        ("discount", discount),
        ("prices", prices),
        ("regionalDisks", regional_disks),
        ("render", render),
        ("targets", targets),
    ]
}

fn pool_fields(pool: &mut Pool) -> Fields<'_> {
    let Pool {
        name,
        instance_type,
        cpu,
        memory,
        gpus,
        disk,
        provider,
        max_pods,
        count,
        zones,
        labels,
        taints,
        agents,
        spot,
        price,
        spot_price,
    } = pool;
    vec![
        ("name", name),
        ("instanceType", instance_type),
        ("cpu", cpu),
        ("memory", memory),
        ("gpus", gpus),
        ("disk", disk),
        ("provider", provider),
        ("maxPods", max_pods),
        ("count", count),
        ("zones", zones),
        ("labels", labels),
        ("taints", taints),
        ("agents", agents),
        ("spot", spot),
        ("price", price),
        ("spotPrice", spot_price),
    ]
}

fn write_changes(fields: &Fields, defaults: &Fields, params: &mut Params) {
    for ((name, field), (_, default)) in fields.iter().zip(defaults) {
        if field.text() != default.text() {
            params.add(name, &field.text());
        }
    }
}

fn read_fields(params: &Params, fields: Fields) -> Option<&'static str> {
    let mut refused = None;
    for (name, field) in fields {
        let text = params.get(name).unwrap_or_default();
        if !text.is_empty() && field.set(text).is_none() {
            refused = refused.or(Some(name));
        }
    }
    refused
}

/// A value that can be written in a link.
trait Field {
    fn text(&self) -> String;

    /// None if `text` is no such value.
    fn set(&mut self, text: &str) -> Option<()>;
}

macro_rules! parsed_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn text(&self) -> String {
                self.to_string()
            }

            fn set(&mut self, text: &str) -> Option<()> {
                *self = text.parse().ok()?;
                Some(())
            }
        }
    )*};
}

parsed_fields!(
    String,
    u64,
    bool,
    Quantity,
    UpTo<MAX_ZONES>,
    UpTo<MAX_DISCOUNT>
);

macro_rules! named_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn text(&self) -> String {
                self.key().to_owned()
            }

            fn set(&mut self, text: &str) -> Option<()> {
                *self = <$type>::named(text)?;
                Some(())
            }
        }
    )*};
}

named_fields!(Provider, Survive, SizedFor);

impl Field for TypePrice {
    fn text(&self) -> String {
        self.to_string()
    }

    fn set(&mut self, text: &str) -> Option<()> {
        let price = TypePrice::parse(text)?;
        InstanceType::named(&price.instance_type)?;
        *self = price;
        Some(())
    }
}

impl<T: Field + Default> Field for Option<T> {
    fn text(&self) -> String {
        self.as_ref().map(T::text).unwrap_or_default()
    }

    fn set(&mut self, text: &str) -> Option<()> {
        *self = Some(parse(text)?);
        Some(())
    }
}

/// Commas part the items. One inside an item is escaped.
impl<T: Field + Default> Field for Vec<T> {
    fn text(&self) -> String {
        self.iter()
            .map(|item| item.text().replace('%', "%25").replace(',', "%2C"))
            .collect::<Vec<_>>()
            .join(",")
    }

    fn set(&mut self, text: &str) -> Option<()> {
        let items = text
            .split(',')
            .map(|item| parse(&super::params::unescape(item.trim())));
        *self = items.collect::<Option<_>>()?;
        Some(())
    }
}

impl Field for (String, u64) {
    fn text(&self) -> String {
        format!("{}:{}", self.0, self.1)
    }

    fn set(&mut self, text: &str) -> Option<()> {
        let (id, count) = text.rsplit_once(':')?;
        *self = (id.to_owned(), parse(count)?);
        Some(())
    }
}

const INSTALLS: [(&str, Install); 3] = [
    ("new", Install::New),
    ("running", Install::Running),
    ("upgrade", Install::Upgrade),
];

impl Field for Install {
    fn text(&self) -> String {
        INSTALLS
            .iter()
            .filter(|(_, install)| install == self)
            .map(|(name, _)| *name)
            .collect()
    }

    fn set(&mut self, text: &str) -> Option<()> {
        let (_, install) = INSTALLS.iter().find(|(name, _)| *name == text)?;
        *self = *install;
        Some(())
    }
}

impl Field for RenderSettings {
    fn text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    fn set(&mut self, text: &str) -> Option<()> {
        *self = serde_json::from_str(text).ok()?;
        Some(())
    }
}

impl Field for Pool {
    fn text(&self) -> String {
        let mut params = Params::default();
        write_changes(
            &pool_fields(&mut self.clone()),
            &pool_fields(&mut Pool::default()),
            &mut params,
        );
        params.for_packing()
    }

    fn set(&mut self, text: &str) -> Option<()> {
        match read_fields(&Params::parse(text), pool_fields(self)) {
            Some(_refused) => None,
            None => Some(()),
        }
    }
}

fn parse<T: Field + Default>(text: &str) -> Option<T> {
    let mut value = T::default();
    value.set(text)?;
    Some(value)
}
