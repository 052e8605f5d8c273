//! A Compose service in Kubernetes' terms.

use super::interpolate::{Variables, interpolate};
use super::service::{self, Key, Service, Setting};
use crate::engine::model::{
    Container, Count, PodTemplate, ReadError, ReadErrorKind, Requirements, Span, Spanned, Update,
    Workload, WrittenQuantity,
};
use crate::engine::quantity::{Quantity, parse_docker_size};

const SHARES_PER_CPU: i64 = 1024;
const DEFAULT_CPU_PERIOD: i64 = 100_000;

type Amount = Spanned<Quantity>;

pub fn from_service(name: &str, service: &Service<Span>, errors: &mut Vec<ReadError>) -> Workload {
    let mut converter = Converter { service, errors };
    let container = Container {
        name: name.to_owned(),
        resources: converter.resources(),
        span: service.place,
        ..Container::default()
    };
    Workload {
        count: converter.count(),
        update: Update::Unknown,
        template: PodTemplate {
            path: "spec",
            containers: vec![container],
            ..PodTemplate::default()
        },
        ..Workload::default()
    }
}

struct Converter<'a> {
    service: &'a Service<Span>,
    errors: &'a mut Vec<ReadError>,
}

impl Converter<'_> {
    fn count(&mut self) -> Count {
        let mode = self.value(service::MODE, |text| Some(text == "global"));
        if mode.is_some_and(|is_global| is_global.value) {
            return Count::PerNode;
        }
        Count::Replicas(self.either(service::SCALE, service::REPLICAS, Self::number))
    }

    fn resources(&mut self) -> Requirements {
        let memory_request = self.either(
            service::MEM_RESERVATION,
            service::RESERVED_MEMORY,
            Self::size,
        );
        let memory_limit = self.either(service::MEM_LIMIT, service::LIMITED_MEMORY, Self::size);
        let cpu_limit = self.either(service::CPUS, service::LIMITED_CPUS, Self::cores);
        let cpu_limit = cpu_limit.or_else(|| self.cpu_quota());
        let cpu_request = self
            .cores(service::RESERVED_CPUS)
            .or_else(|| self.cpu_shares(cpu_limit));

        let written = |(name, amount): (&str, Option<Amount>)| {
            amount.map(|amount| WrittenQuantity::derived(name, amount.value, amount.span))
        };
        let requests = [("cpu", cpu_request), ("memory", memory_request)];
        let limits = [
            ("cpu", cpu_limit),
            ("memory", memory_limit),
            ("nvidia.com/gpu", self.gpus()),
        ];
        let mut resources = Requirements::default();
        resources
            .requests
            .entries
            .extend(requests.into_iter().filter_map(written));
        resources
            .limits
            .entries
            .extend(limits.into_iter().filter_map(written));
        resources
    }

    /// A setting that has two spellings. Compose refuses them if they differ.
    fn either<T: PartialEq + Copy>(
        &mut self,
        short_key: Key,
        long_key: Key,
        read: fn(&mut Self, Key) -> Option<Spanned<T>>,
    ) -> Option<Spanned<T>> {
        let (short, long) = (read(self, short_key), read(self, long_key));
        if let (Some(short), Some(long)) = (short, long)
            && short.value != long.value
        {
            let sentence = format!("can't set distinct values on '{short_key}' and '{long_key}'");
            let kind = ReadErrorKind::ComposeConflict(sentence);
            self.errors.push(ReadError {
                span: short.span,
                kind,
            });
        }
        long.or(short)
    }

    /// Shares are only a weight, which Docker allows above the limit. A request may not be.
    fn cpu_shares(&mut self, limit: Option<Amount>) -> Option<Amount> {
        let mut request = cpus_of(self.number(service::CPU_SHARES)?, SHARES_PER_CPU)?;
        if let Some(limit) = limit {
            request.value = request.value.min(limit.value);
        }
        Some(request)
    }

    fn cpu_quota(&mut self) -> Option<Amount> {
        let quota = self.number(service::CPU_QUOTA)?;
        match self.number(service::CPU_PERIOD) {
            Some(period) if period.value > 0 => cpus_of(quota, period.value),
            _ => cpus_of(quota, DEFAULT_CPU_PERIOD),
        }
    }

    fn gpus(&mut self) -> Option<Amount> {
        let requests = self
            .service
            .settings
            .iter()
            .filter(|setting| setting.device.is_some());
        let mut total = 0;
        let mut span = Span::NOWHERE;
        for request in requests {
            total += self
                .parse(request, parse_gpu_count)
                .map_or(0, |count| count.value);
            span = span.or(request.place);
        }
        if_positive(Spanned {
            value: Quantity::from_units(total),
            span,
        })
    }

    fn size(&mut self, key: Key) -> Option<Amount> {
        let parse = |text: &str| match text {
            "-1" => Some(Quantity::ZERO),
            _ => parse_docker_size(text),
        };
        if_positive(self.value(key, parse)?)
    }

    fn cores(&mut self, key: Key) -> Option<Amount> {
        // A quantity may have a suffix, as `500m` does, and Compose's number may not.
        let parse = |text: &str| text.parse::<f64>().ok().and(text.parse().ok());
        if_positive(self.value(key, parse)?)
    }

    fn number(&mut self, key: Key) -> Option<Spanned<i64>> {
        self.value(key, |text| text.parse::<i32>().ok().map(i64::from))
    }

    fn value<T>(&mut self, key: Key, parse: fn(&str) -> Option<T>) -> Option<Spanned<T>> {
        self.parse(self.service.get(key)?, parse)
    }

    fn parse<T>(
        &mut self,
        setting: &Setting<Span>,
        parse: fn(&str) -> Option<T>,
    ) -> Option<Spanned<T>> {
        let span = setting.place;
        let kind = match interpolate(&setting.text, &Variables::default()) {
            Ok(text) => match parse(&text) {
                Some(value) => return Some(Spanned { value, span }),
                None => ReadErrorKind::ComposeValue {
                    text,
                    is_size: setting.key.contains("mem"),
                },
            },
            Err(variable) => ReadErrorKind::Variable(variable),
        };
        self.errors.push(ReadError { span, kind });
        None
    }
}

/// All of the host's GPUs are taken as one, the least that would do.
fn parse_gpu_count(text: &str) -> Option<i128> {
    match text {
        "all" | "-1" => Some(1),
        _ => text.parse::<u32>().ok().map(i128::from),
    }
}

fn cpus_of(part: Spanned<i64>, per_cpu: i64) -> Option<Amount> {
    let millis = i128::from(part.value) * 1000 / i128::from(per_cpu);
    if_positive(Spanned {
        value: Quantity::from_millis(millis),
        span: part.span,
    })
}

/// To Compose, 0 is no limit.
fn if_positive(amount: Amount) -> Option<Amount> {
    amount.value.is_positive().then_some(amount)
}
