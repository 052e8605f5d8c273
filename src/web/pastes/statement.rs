//! What the input was taken for, and the guesses in reading it.

use yew::Html;

use super::some_then_more;
use crate::engine::report::{Assumed, Assumption};
use crate::web::answer::{Answer, summary};
use crate::web::ui::{self, Content};

pub fn statement(answer: &Answer) -> Vec<Html> {
    let forms = &answer.report.input.forms;
    let taken_for = answer
        .language
        .sentences(forms.iter().map(|form| form.message.clone()));
    let count = guesses(answer).count();
    let guesses = (count > 0).then(|| some_then_more(answer, count, guess));
    vec![
        (!forms.is_empty()).then(|| ui::note(taken_for)).html(),
        guesses.html(),
    ]
}

fn guesses(answer: &Answer) -> impl Iterator<Item = &Assumption> {
    answer
        .report
        .assumptions
        .iter()
        .filter(|own| matches!(own.what, Assumed::Replicas | Assumed::Containers))
}

fn guess(answer: &Answer, index: usize) -> Html {
    match guesses(answer).nth(index) {
        Some(Assumption {
            what: Assumed::Replicas,
            subject: Some(id),
            value,
            message,
        }) => {
            let chosen = answer
                .settings
                .replicas
                .iter()
                .find(|(own, _)| own == id)
                .map(|(_, replicas)| *replicas);
            let owned = id.clone();
            let change = answer.change(move |settings, replicas: Option<u64>| {
                settings.replicas.retain(|(own, _)| *own != owned);
                settings
                    .replicas
                    .extend(replicas.map(|replicas| (owned.clone(), replicas)));
            });
            let input = ui::number_input(
                answer.language,
                answer.language.pastes_replicas(),
                chosen,
                change,
            );
            let field = ui::inline_field(input.placeholder(value.clone()));
            summary::provisional(answer, message)
                .attr("role", "group")
                .label(message)
                .with(field)
                .html()
        }
        other => other.map(|own| ui::note(&own.message)).html(),
    }
}
