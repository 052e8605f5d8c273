//! What the figures rest on, each with the control that changes it.

use super::change::Change;
use super::controls::{Button, Input, Picker};
use super::field::Field;
use super::names::Names;
use super::presenter::Presenter;
use crate::engine::model::InputFormat;
use crate::engine::report::{Assumed, Assumption};
use crate::engine::settings::Install;
use crate::text::Phrase;

/// A guess or a choice that the totals depend on.
#[derive(Clone, Default, PartialEq)]
pub struct Premise {
    pub message: Phrase,
    pub input: Option<Input>,
    pub button: Option<Button>,
    pub picker: Option<Picker>,
}

impl Premise {
    fn new(message: &Phrase) -> Premise {
        Premise {
            message: message.clone(),
            ..Premise::default()
        }
    }
}

impl<'a> Presenter<'a> {
    /// What the input was taken for, if not for plain manifests.
    pub fn taken_for(self) -> Option<Phrase> {
        let mut messages = Vec::new();
        for form in &self.report.input.forms {
            // Coverage says these, as guessed or not counted.
            let is_told = matches!(
                form.form,
                InputFormat::Fragment
                    | InputFormat::HelmValues
                    | InputFormat::Recipe
                    | InputFormat::Listing
            );
            if !is_told {
                messages.push(form.message.clone());
            }
        }
        if messages.is_empty() {
            return None;
        }
        Some(self.language.sentences(messages))
    }

    /// Those that can be changed where they stand, for beside the totals.
    pub fn premises(self) -> Vec<Premise> {
        let mut premises = Vec::new();
        premises.extend(self.left_out());
        premises.extend(self.install());
        premises.extend(self.assumed_namespace());
        premises.extend(self.disks());
        for assumption in &self.report.assumptions {
            let input = match (assumption.what, &assumption.subject) {
                (Assumed::Nodes, _) => self.setting(Field::AssumedNodes, &assumption.value),
                (Assumed::Replicas, Some(workload)) => {
                    self.setting(Field::Replicas(workload.clone()), &assumption.value)
                }
                (Assumed::Runs, Some(workload)) => {
                    self.setting(Field::Runs(workload.clone()), &assumption.value)
                }
                _ => continue,
            };
            premises.push(Premise {
                input: Some(input),
                ..Premise::new(&assumption.message)
            });
        }
        premises
    }

    /// All that the report assumes.
    pub fn assumptions(self) -> Vec<Phrase> {
        let assumptions = self.report.assumptions.iter();
        assumptions
            .map(|assumption| assumption.message.clone())
            .collect()
    }

    /// The totals must not pass for the whole input's.
    pub(super) fn left_out(self) -> Option<Premise> {
        let (report, language) = (self.report, self.language);
        let is_left_out = |index: &usize| {
            let workload = &report.workloads[*index];
            // An assumption speaks for Helm tests, which nobody ticked off.
            workload.left_out && !workload.helm_test
        };
        let indices: Vec<usize> = (0..report.workloads.len()).filter(is_left_out).collect();
        if indices.is_empty() {
            return None;
        }
        let names = Names::new(report);
        let names: Vec<String> = indices
            .iter()
            .map(|&index| names.of(report, index))
            .collect();
        let message = language.answer_left_out(&language.names(names.iter().map(String::as_str)));
        Some(Premise {
            button: Some(Button::new(language.answer_count_all(), Change::CountAll)),
            ..Premise::new(&message)
        })
    }

    pub(super) fn assumption(self, what: Assumed) -> Option<&'a Assumption> {
        let assumptions = &self.report.assumptions;
        assumptions
            .iter()
            .find(|assumption| assumption.what == what)
    }

    /// How the input stands to a live quota's usage. It stays while it is not the default, so
    /// that there is a way back.
    fn install(self) -> Option<Premise> {
        let language = self.language;
        let message = match self.assumption(Assumed::Install) {
            Some(assumption) => assumption.message.clone(),
            None if self.settings.install == Install::New => return None,
            None => language.install_title(),
        };
        let options = vec![
            (language.install_new(), Change::Install(Install::New)),
            (
                language.install_running(),
                Change::Install(Install::Running),
            ),
            (
                language.install_upgrade(),
                Change::Install(Install::Upgrade),
            ),
        ];
        let chosen = self.settings.install as usize;
        Some(Premise {
            picker: Picker::new(language.install_title(), options, chosen),
            ..Premise::new(&message)
        })
    }

    /// Whether disks can leave their zone.
    fn disks(self) -> Option<Premise> {
        let (language, assumption) = (self.language, self.assumption(Assumed::Disks)?);
        let options = vec![
            (language.disks_zonal(), Change::RegionalDisks(false)),
            (language.disks_regional(), Change::RegionalDisks(true)),
        ];
        let chosen = usize::from(self.settings.regional_disks);
        Some(Premise {
            picker: Picker::new(language.disks_title(), options, chosen),
            ..Premise::new(&assumption.message)
        })
    }

    /// Where some objects name a namespace and others do not, offers to send the others there too.
    fn assumed_namespace(self) -> Option<Premise> {
        let assumption = self.assumption(Assumed::Namespace)?;
        let namespaces = self.report.namespaces.iter();
        let mut named = namespaces.filter(|it| it.name != self.settings.home_namespace());
        let (Some(only), None) = (named.next(), named.next()) else {
            return None;
        };
        let label = self.language.answer_install_into(&only.name);
        Some(Premise {
            button: Some(Button::new(label, Change::Namespace(only.name.clone()))),
            ..Premise::new(&assumption.message)
        })
    }
}
