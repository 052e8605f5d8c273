//! What the fuzz target `templates` checks.

use super::chart::Chart;
use super::release::{Release, Set};

use crate::engine::source::{MemoryTree, Source};

/// Renders a chart of one template. Every origin must be a range of the text that it names.
pub fn render_template(template: &str, values: &str, set: &str) {
    let tree = MemoryTree::new(&[
        Source::new("Chart.yaml", "name: fuzz\nversion: 1.0.0\n"),
        Source::new("values.yaml", values),
        Source::new("files/a.txt", "a: {{ .Values.one }}\n"),
        Source::new("templates/a.yaml", template),
    ]);
    let set = vec![Set {
        text: set.to_owned(),
        ..Set::default()
    }];
    match Chart::load(&tree, "").and_then(|chart| {
        chart.render(&Release {
            set,
            ..Release::default()
        })
    }) {
        Ok(rendered) => {
            assert!(
                rendered
                    .origins
                    .0
                    .is_sorted_by_key(|(range, _)| range.start)
            );
            for (range, origin) in &rendered.origins.0 {
                assert!(rendered.text.get(range.clone()).is_some());
                assert!(origin.file.text.get(origin.bytes.clone()).is_some());
            }
        }
        Err(error) => assert!(
            error
                .origin
                .is_none_or(|origin| origin.file.text.get(origin.bytes).is_some())
        ),
    }
}
