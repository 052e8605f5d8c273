//! Settings as parameters. A link has only those that differ from the defaults.

use super::Params;
use super::shape::Shape;
use crate::engine::kube::nodes::InstanceType;
use crate::engine::model::{Pool, Provider};
use crate::engine::quantity::Quantity;
use crate::engine::settings::{
    ChartSettings, Install, MAX_DISCOUNT, MAX_ZONES, PlanSettings, Pricing, RenderSettings,
    Settings, SizedFor, Sizing, Survive, TypePrice, UpTo,
};

/// It stands apart from `render`, since it holds for rendered text too.
pub(super) const KUBE_VERSION: &str = "kubeVersion";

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

pub(super) type Fields<'a> = Vec<(&'static str, &'a mut dyn Field)>;

/// These names are in links and in `.podfit.yaml` for good. The patterns are exhaustive, so that no
/// new setting can be left out of either unnoticed.
pub(super) fn settings_fields(settings: &mut Settings) -> Fields<'_> {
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

fn chart_fields(chart: &mut ChartSettings) -> Fields<'_> {
    let ChartSettings {
        path,
        name,
        namespace,
        release,
        values,
        set,
        set_string,
    } = chart;
    vec![
        ("path", path),
        ("name", name),
        ("namespace", namespace),
        ("release", release),
        ("values", values),
        ("set", set),
        ("setString", set_string),
    ]
}

pub(super) fn shapes(fields: &Fields) -> Vec<(&'static str, Shape)> {
    let shape = |(name, field): &(&'static str, &mut dyn Field)| (*name, field.shape());
    fields.iter().map(shape).collect()
}

/// Several fields as the value of one parameter.
fn record_text(fields: &Fields, defaults: &Fields) -> String {
    let mut params = Params::default();
    write_changes(fields, defaults, &mut params);
    params.for_packing()
}

fn set_record(fields: Fields, text: &str) -> Option<()> {
    match read_fields(&Params::parse(text), fields) {
        Some(_refused) => None,
        None => Some(()),
    }
}

pub(super) fn write_changes(fields: &Fields, defaults: &Fields, params: &mut Params) {
    for ((name, field), (_, default)) in fields.iter().zip(defaults) {
        if field.text() != default.text() {
            params.add(name, &field.text());
        }
    }
}

pub(super) fn read_fields(params: &Params, fields: Fields) -> Option<&'static str> {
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
pub(super) trait Field {
    fn text(&self) -> String;

    /// None if `text` is no such value.
    fn set(&mut self, text: &str) -> Option<()>;

    /// How that text stands in the settings file.
    fn shape(&self) -> Shape {
        Shape::Text
    }
}

macro_rules! parsed_fields {
    ($($type:ty: $shape:expr),*) => {$(
        impl Field for $type {
            fn text(&self) -> String {
                self.to_string()
            }

            fn set(&mut self, text: &str) -> Option<()> {
                *self = text.parse().ok()?;
                Some(())
            }

            fn shape(&self) -> Shape {
                $shape
            }
        }
    )*};
}

parsed_fields!(
    String: Shape::Text,
    u64: Shape::Count(None),
    bool: Shape::Flag,
    Quantity: Shape::AMOUNT,
    UpTo<MAX_ZONES>: Shape::Count(Some(MAX_ZONES)),
    UpTo<MAX_DISCOUNT>: Shape::Count(Some(MAX_DISCOUNT))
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

            fn shape(&self) -> Shape {
                Shape::Choice(<$type>::ALL.map(<$type>::key).into())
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

    fn shape(&self) -> Shape {
        let wanted = "a known instance type and its price, such as m6i.large=0.08";
        Shape::Checked(wanted, |text| parse::<TypePrice>(text).is_some())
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

    fn shape(&self) -> Shape {
        T::default().shape()
    }
}

impl<T: Field + Default> Field for Vec<T> {
    fn text(&self) -> String {
        join_items(&self.iter().map(T::text).collect::<Vec<_>>())
    }

    fn set(&mut self, text: &str) -> Option<()> {
        let items = split_items(text);
        *self = items
            .iter()
            .map(|item| parse(item))
            .collect::<Option<_>>()?;
        Some(())
    }

    fn shape(&self) -> Shape {
        Shape::list(T::default().shape())
    }
}

/// Commas part the items of a list. One inside an item is escaped.
pub(super) fn join_items(items: &[String]) -> String {
    let escaped = |item: &String| item.replace('%', "%25").replace(',', "%2C");
    items.iter().map(escaped).collect::<Vec<_>>().join(",")
}

pub(super) fn split_items(text: &str) -> Vec<String> {
    let unescaped = |item: &str| super::params::unescape(item.trim());
    text.split(',').map(unescaped).collect()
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

    fn shape(&self) -> Shape {
        Shape::Entry(Box::new(Shape::Count(None)))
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

    fn shape(&self) -> Shape {
        Shape::Choice(INSTALLS.map(|(name, _)| name).into())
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
        record_text(
            &pool_fields(&mut self.clone()),
            &pool_fields(&mut Pool::default()),
        )
    }

    fn set(&mut self, text: &str) -> Option<()> {
        set_record(pool_fields(self), text)
    }

    fn shape(&self) -> Shape {
        Shape::Record {
            fields: shapes(&pool_fields(&mut Pool::default())),
            required: None,
        }
    }
}

impl Field for ChartSettings {
    fn text(&self) -> String {
        record_text(
            &chart_fields(&mut self.clone()),
            &chart_fields(&mut ChartSettings::default()),
        )
    }

    fn set(&mut self, text: &str) -> Option<()> {
        set_record(chart_fields(self), text)
    }

    fn shape(&self) -> Shape {
        Shape::Record {
            fields: shapes(&chart_fields(&mut ChartSettings::default())),
            required: Some("path"),
        }
    }
}

fn parse<T: Field + Default>(text: &str) -> Option<T> {
    let mut value = T::default();
    value.set(text)?;
    Some(value)
}
