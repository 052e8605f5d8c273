//! What a pasted status says has happened, and the ways in which memory ends a pod.

use crate::present::findings::Remark;
use crate::present::presenter::Presenter;
use crate::present::statement::Tone;
use crate::present::table::{Column, Table, cells};
use crate::text::Language;

impl Presenter<'_> {
    pub fn diagnoses(self) -> Vec<(Tone, Remark)> {
        let mut diagnoses = Vec::new();
        for diagnosis in &self.report.observed.diagnoses {
            let remark = Remark {
                message: diagnosis.message.clone(),
                place: diagnosis.place.as_ref().map(|place| self.place(place)),
                ..Remark::default()
            };
            diagnoses.push((diagnosis.tone.into(), remark));
        }
        diagnoses
    }
}

pub fn deaths(language: Language) -> Table {
    let headings = [
        language.deaths_way(),
        language.deaths_when(),
        language.deaths_evidence(),
    ];
    let rows = [
        vec![
            language.deaths_own(),
            language.deaths_own_when(),
            language.deaths_own_evidence(),
        ],
        vec![
            language.deaths_eviction(),
            language.deaths_eviction_when(),
            language.deaths_eviction_evidence(),
        ],
        vec![
            language.deaths_node(),
            language.deaths_node_when(),
            language.deaths_node_evidence(),
        ],
    ];
    Table {
        title: language.deaths_title(),
        columns: headings.map(Column::text).into(),
        rows: cells(&rows),
    }
}
