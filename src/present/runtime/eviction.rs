//! One node under pressure: where it trips, and who goes first.

use crate::engine::kube::runtime::eviction::Signal;
use crate::engine::kube::runtime::pressure::UNBOUNDED_USE;
use crate::engine::report::runtime::{Pressure, PressureReport};
use crate::present::bar::{Bar, Fill, Legend, percent};
use crate::present::change::Change;
use crate::present::controls::{Input, Picker, Switch};
use crate::present::field::Field;
use crate::present::presenter::Presenter;
use crate::present::statement::{Statement, Tone};
use crate::present::table::{Column, Table, cells, plain};
use crate::text::Phrase;

pub struct Eviction {
    /// For the signal and the node.
    pub pickers: Vec<Picker>,
    /// None while a threshold is refused.
    pub outcome: Option<Outcome>,
    pub fill_gaps: Option<Switch>,
    /// The use that is assumed: a percentage, and its meaning in words.
    pub assumed: Option<(u64, Phrase)>,
    pub notes: Vec<Phrase>,
    pub thresholds: Vec<Input>,
}

pub struct Outcome {
    pub verdict: Statement,
    pub gauge: Option<(Bar, Legend)>,
    pub order: Table,
}

impl Presenter<'_> {
    /// Whether the order of eviction rests on measurements.
    pub fn is_eviction_measured(self) -> bool {
        self.report
            .nodes
            .iter()
            .any(|node| node.eviction_order.is_some())
    }

    /// The what-if to ask the engine.
    pub fn pressure(self) -> Pressure {
        let what_ifs = &self.choices.what_ifs;
        let usual = Pressure::on(what_ifs.signal);
        let [hard, soft] = self
            .thresholds()
            .map(|input| input.value().unwrap_or_default().to_owned());
        let mut nodes = self.report.nodes.iter();
        Pressure {
            node: nodes.position(|node| Some(&*node.name) == what_ifs.node.as_deref()),
            hard,
            soft,
            assumed_percent: what_ifs.assumed_percent.unwrap_or(usual.assumed_percent),
            fill_gaps: what_ifs.fill_gaps,
            ..usual
        }
    }

    pub fn eviction(self, report: &PressureReport) -> Eviction {
        let (language, query) = (self.language, self.pressure());
        let signals = [
            language.eviction_memory(),
            language.eviction_disk(),
            language.eviction_process_ids(),
        ];
        let signals = signals.into_iter().zip(Signal::ALL.map(Change::Signal));
        let names = self.report.nodes.iter().map(|node| &*node.name);
        let nodes = names.map(|name| (plain(name), Change::Node(name.to_owned())));
        let pickers = [
            Picker::new(
                language.eviction_signal(),
                signals.collect(),
                query.signal as usize,
            ),
            Picker::new(language.eviction_node(), nodes.collect(), report.node),
        ];

        let fill_gaps = Switch {
            label: language.eviction_fill_gaps(),
            on: query.fill_gaps,
            toggle: Change::FillGaps(!query.fill_gaps),
        };
        let mut assumed = vec![language.eviction_assumption(query.assumed_percent, UNBOUNDED_USE)];
        if query.signal == Signal::Memory {
            assumed.push(language.eviction_paste());
        }
        let assumed = (query.assumed_percent, language.sentences(assumed));

        let thresholds = self.thresholds();
        let is_refused = thresholds.iter().any(|input| input.is_refused);
        Eviction {
            pickers: pickers.into_iter().flatten().collect(),
            outcome: if is_refused {
                None
            } else {
                Some(self.eviction_outcome(report))
            },
            fill_gaps: report.has_gaps.then_some(fill_gaps),
            assumed: report.is_assumed.then_some(assumed),
            notes: report.notes.clone(),
            thresholds: if is_refused || report.gauge.is_some() {
                thresholds.into()
            } else {
                Vec::new()
            },
        }
    }

    fn thresholds(self) -> [Input; 2] {
        let signal = self.choices.what_ifs.signal;
        // Emptied, it is switched off and does not go back to the kubelet's default.
        let hard = Input {
            placeholder: String::new(),
            ..self.what_if(Field::HardThreshold(signal), signal.default_threshold())
        };
        [hard, self.what_if(Field::SoftThreshold(signal), "")]
    }

    fn eviction_outcome(self, report: &PressureReport) -> Outcome {
        let language = self.language;
        let gauge = report.gauge.map(|[used, trip, whole]| {
            let fill = if used > trip {
                Fill::Error
            } else {
                Fill::Solid
            };
            let bar = Bar {
                limit: Some(percent(trip, whole)),
                ..Bar::new(&[(fill, used)], whole)
            };
            let legend = vec![
                (fill, language.eviction_used()),
                (Fill::Limit, language.eviction_threshold()),
            ];
            (bar, legend)
        });
        Outcome {
            verdict: Tone::from(report.tone).says(report.verdict.clone()),
            gauge,
            order: Table {
                title: language.eviction_title(),
                columns: vec![
                    Column::text(language.eviction_pod()),
                    Column::numbers(language.eviction_priority()),
                    Column::numbers(language.eviction_request()).wide_only(),
                    Column::numbers(language.eviction_use()).wide_only(),
                    Column::text(language.eviction_why()),
                ],
                rows: cells(&report.rows),
            },
        }
    }
}
