//! A change under review: `changes` for programs, and the same with more around it for people.

use foldhash::HashSet;
use serde::{Deserialize, Serialize, Serializer};

use super::{NamespaceReport, Report, Statement, Tone};
use crate::engine::advise::compare::{self, Pair};
use crate::engine::facts::Facts;
use crate::engine::kube::{Cluster, charge};
use crate::engine::model::Side;
use crate::engine::quantity::{Amounts, Decimal, Quantity};
use crate::engine::rules::{Finding, Severity};
use crate::text::{Language, Phrase, Style};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub what: String,
    pub subject: String,
    /// For `autoscalerThreshold`: `cpu` or `memory`.
    pub resource: Option<String>,
    #[serde(serialize_with = "bare")]
    pub before: Value,
    #[serde(serialize_with = "bare")]
    pub after: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Absent,
    Text(String),
    Count(u64),
}

/// JSON has the value alone, and postcard needs the variant.
fn bare<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        _ if !serializer.is_human_readable() => value.serialize(serializer),
        Value::Absent => serializer.serialize_none(),
        Value::Text(text) => serializer.serialize_str(text),
        Value::Count(count) => serializer.serialize_u64(*count),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub summary: Phrase,
    /// Verdicts and findings that came or went, and workloads added and removed.
    pub notes: Vec<Statement>,
    /// The cells under [`Review::headings`].
    pub rows: Vec<Vec<Phrase>>,
}

impl Review {
    pub fn headings(language: Language) -> [Phrase; 5] {
        let headings = [
            Language::compare_subject,
            Language::compare_what,
            Language::compare_before,
            Language::compare_after,
            Language::compare_difference,
        ];
        headings.map(|heading| heading(language))
    }
}

struct Reviewer<'a> {
    language: Language,
    clusters: [&'a Cluster; 2],
    changes: Vec<Difference>,
    review: Review,
}

/// Each pair is the older version and then the newer.
pub fn review(facts: [&Facts; 2], reports: [&Report; 2]) -> (Vec<Difference>, Review) {
    let (language, clusters) = (
        facts[1].settings.language,
        facts.map(|facts| &facts.cluster),
    );
    let mut reviewer = Reviewer {
        language,
        clusters,
        changes: Vec::new(),
        review: Review::default(),
    };
    let mut old: foldhash::HashMap<&str, usize> = reports[0]
        .namespaces
        .iter()
        .enumerate()
        .map(|(at, own)| (&*own.name, at))
        .collect();
    for namespace in &reports[1].namespaces {
        let earlier = old
            .remove(&*namespace.name)
            .map(|at| &reports[0].namespaces[at]);
        reviewer.namespace(&namespace.name, [earlier, Some(namespace)]);
    }
    for namespace in reports[0]
        .namespaces
        .iter()
        .filter(|own| old.contains_key(&*own.name))
    {
        reviewer.namespace(&namespace.name, [Some(namespace), None]);
    }
    reviewer.overcommit(reports);
    reviewer.findings(reports);
    compare::pair_workloads(clusters)
        .into_iter()
        .for_each(|pair| reviewer.workload(pair));
    reviewer.review.summary = reviewer.summary(reports);
    (reviewer.changes, reviewer.review)
}

impl Reviewer<'_> {
    fn summary(&self, reports: [&Report; 2]) -> Phrase {
        let language = self.language;
        let [cpu, memory] = ["requests.cpu", "requests.memory"].map(|key| {
            let [old, new] = reports.map(|report| report.total(key));
            (old != new).then(|| {
                let say = if key == "requests.cpu" {
                    Language::compare_cpu
                } else {
                    Language::compare_memory
                };
                say(language, old, new, &self.difference(key, [old, new]))
            })
        });
        let same = match (&cpu, &memory) {
            (None, None) if self.review.rows.is_empty() && self.review.notes.is_empty() => {
                Some(language.compare_same())
            }
            (None, None) => Some(language.compare_same_requests()),
            _ => None,
        };
        let doubt = reports
            .iter()
            .any(|report| !report.complete)
            .then(|| language.compare_incomplete());
        language.sentences([cpu, memory, same, doubt].into_iter().flatten())
    }

    fn namespace(&mut self, name: &str, versions: [Option<&NamespaceReport>; 2]) {
        let (language, none) = (self.language, Amounts::default());
        for (key, amounts) in
            compare::differing(versions.map(|own| own.map_or(&none, |own| &own.steady)))
        {
            let amounts = amounts.map(Option::unwrap_or_default);
            self.change(
                key,
                name,
                None,
                amounts.map(|amount| Value::Text(amount.to_string())),
            );
            let unbounded =
                versions.map(|own| own.is_some_and(|own| is_among_limits(key, &own.unbounded)));
            self.amounts(
                name,
                language.compare_total(key),
                key,
                amounts.map(Some),
                unbounded,
            );
        }
        let [old, new] =
            versions.map(|own| own.and_then(|own| Some((own.verdict.as_ref()?, own.upgrade))));
        let gist =
            |own: Option<(&Statement, _)>| own.map(|(verdict, upgrade)| (verdict.tone, upgrade));
        if let Some((verdict, _)) = new.filter(|_| old != new) {
            let now = language.compare_verdict(name, &verdict.message);
            let was = old
                .filter(|_| gist(old) != gist(new))
                .map(|(old, _)| language.compare_verdict_before(&old.message));
            self.note(
                verdict.tone,
                language.sentences([now].into_iter().chain(was)),
            );
        }
    }

    fn overcommit(&mut self, reports: [&Report; 2]) {
        let [Some(old), Some(new)] =
            [0, 1].map(|side| compare::memory_overcommit(self.clusters, side))
        else {
            return;
        };
        if old != new {
            let language = self.language;
            self.change(
                "memoryOvercommit",
                "cluster",
                None,
                [old, new].map(Value::Count),
            );
            let [before, after] =
                [(old, reports[0]), (new, reports[1])].map(|(percent, report)| {
                    let shown = language.compare_percent(percent);
                    if is_among_limits("limits.memory", &report.totals.unbounded) {
                        language.compare_at_least(&shown)
                    } else {
                        shown
                    }
                });
            self.review.rows.push(vec![
                language.compare_cluster(),
                language.compare_overcommit(),
                before,
                after,
                Phrase::default(),
            ]);
        }
    }

    fn findings(&mut self, reports: [&Report; 2]) {
        // A finding about a workload is the same one when only its figures have moved.
        let identity = |finding: &Finding| {
            finding.rule.clone()
                + &finding
                    .workload
                    .clone()
                    .unwrap_or_else(|| finding.message())
        };
        let [old, new] = reports.map(|report| {
            report
                .findings
                .iter()
                .map(identity)
                .collect::<HashSet<String>>()
        });
        for finding in reports[1]
            .findings
            .iter()
            .filter(|finding| !old.contains(&identity(finding)))
        {
            let tone = match finding.severity {
                Severity::Error => Tone::Bad,
                Severity::Warning => Tone::Warning,
                Severity::Info => Tone::Neutral,
            };
            self.note(
                tone,
                self.language
                    .compare_new_finding(&finding.rule, &self.placed(finding)),
            );
        }
        for finding in reports[0]
            .findings
            .iter()
            .filter(|finding| !new.contains(&identity(finding)))
        {
            self.note(
                Tone::Good,
                self.language
                    .compare_gone_finding(&finding.rule, &self.placed(finding)),
            );
        }
    }

    /// Its message, with its workload and its line.
    fn placed(&self, finding: &Finding) -> Phrase {
        let line = finding
            .file
            .as_deref()
            .zip(finding.line)
            .map(|(file, line)| format!("{file}:{line}"));
        let parts: Vec<&str> = finding
            .workload
            .iter()
            .chain(&line)
            .map(String::as_str)
            .collect();
        if parts.is_empty() {
            finding.message.clone()
        } else {
            self.language
                .compare_placed(&finding.message, &parts.join(", "))
        }
    }

    fn workload(&mut self, pair: Pair) {
        let language = self.language;
        let versions = match pair {
            [Some((_, old)), Some((_, new))] => [old, new],
            [None, Some((_, new))] => {
                return self.note(
                    Tone::Neutral,
                    language.compare_added(&new.id, new.replicas.steady),
                );
            }
            [Some((_, old)), None] => {
                return self.note(
                    Tone::Neutral,
                    language.compare_removed(&old.id, old.replicas.steady),
                );
            }
            [None, None] => return,
        };
        let (id, name) = (&versions[1].id, versions[1].name());
        self.counts(
            name,
            language.compare_replicas(),
            versions.map(|own| own.replicas.steady),
        );
        if versions.iter().any(|own| own.scaling().is_some()) {
            self.counts(
                name,
                language.compare_most_replicas(),
                versions.map(|own| own.replicas.max),
            );
        }
        for (key, amounts) in compare::differing(versions.map(|own| &own.charge)) {
            let limited = charge::resource_of(key).filter(|(side, _)| *side == Side::Limits);
            let unbounded = versions
                .map(|own| limited.is_some_and(|(_, resource)| !own.pod.is_bounded(resource)));
            self.amounts(name, language.compare_per_pod(key), key, amounts, unbounded);
        }
        let classes = versions.map(|own| own.pod.qos.name());
        if classes[0] != classes[1] {
            self.change(
                "qos",
                id,
                None,
                classes.map(|class| Value::Text(class.into())),
            );
            self.row(
                name,
                language.compare_qos(),
                classes.map(plain),
                Phrase::default(),
            );
        }
        let [old, new] = versions.map(compare::thresholds);
        for (resource, amounts) in compare::differing([&old, &new]) {
            let values = amounts.map(|amount| {
                amount.map_or(Value::Absent, |amount| Value::Text(amount.to_string()))
            });
            self.change("autoscalerThreshold", id, Some(resource), values);
            self.amounts(
                name,
                language.compare_threshold(resource),
                resource,
                amounts,
                [false; 2],
            );
        }
        if let [Some(old), Some(new)] =
            [0, 1].map(|side| compare::pods_per_node(self.clusters, pair, side))
            && old != new
        {
            self.change("podsPerNode", id, None, [old, new].map(Value::Count));
            self.counts(name, language.compare_pods_per_node(), [old, new]);
        }
    }

    fn change(
        &mut self,
        what: &str,
        subject: &str,
        resource: Option<&str>,
        [before, after]: [Value; 2],
    ) {
        let resource = resource.map(str::to_owned);
        self.changes.push(Difference {
            what: what.into(),
            subject: subject.into(),
            resource,
            before,
            after,
        });
    }

    fn note(&mut self, tone: Tone, message: Phrase) {
        self.review.notes.push(Statement { tone, message });
    }

    fn row(
        &mut self,
        subject: &str,
        what: Phrase,
        [before, after]: [Phrase; 2],
        difference: Phrase,
    ) {
        self.review.rows.push(vec![
            Phrase::styled(Style::Name, subject),
            what,
            before,
            after,
            difference,
        ]);
    }

    fn counts(&mut self, subject: &str, what: Phrase, counts: [u64; 2]) {
        if counts[0] != counts[1] {
            self.amounts(
                subject,
                what,
                "pods",
                counts.map(|count| Some(Quantity::from_units(count.into()))),
                [false; 2],
            );
        }
    }

    fn amounts(
        &mut self,
        subject: &str,
        what: Phrase,
        key: &str,
        amounts: [Option<Quantity>; 2],
        unbounded: [bool; 2],
    ) {
        let language = self.language;
        let cells = [0, 1].map(|side| match amounts[side] {
            _ if unbounded[side] => language.compare_unbounded(),
            Some(amount) => plain(&language.amount(key, amount)),
            None => language.compare_not_set(),
        });
        let difference = match (amounts, unbounded) {
            (_, [true, true]) => return,
            ([Some(old), Some(new)], [false, false]) => self.difference(key, [old, new]),
            _ => Phrase::default(),
        };
        self.row(subject, what, cells, difference);
    }

    fn difference(&self, key: &str, [old, new]: [Quantity; 2]) -> Phrase {
        let (sign, gap) = if new > old {
            ("+", new - old)
        } else {
            ("−", old - new)
        };
        if old.is_positive() {
            self.language
                .compare_gap(sign, (key, gap), Decimal::percent(gap, old, 1))
        } else {
            plain(&[sign, &self.language.amount(key, gap)].concat())
        }
    }
}

fn plain(text: &str) -> Phrase {
    Phrase::styled(Style::Plain, text)
}

fn is_among_limits(key: &str, resources: &[String]) -> bool {
    key.strip_prefix("limits.")
        .is_some_and(|resource| resources.iter().any(|own| own == resource))
}
