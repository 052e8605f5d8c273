//! Instance types to choose from: the usual ones in a list, and all of them by a search.

use crate::engine::kube::nodes::InstanceType;
use crate::engine::quantity::Decimal;
use crate::present::statement::Tone;
use crate::present::table::{Cell, Look, plain};
use crate::text::{Language, Phrase};

const USUAL: &str = "t3.small t3.medium t3a.medium t3.large t3a.large t3.xlarge m5.large m6i.large \
    m7g.large m5.xlarge m6i.xlarge m7g.xlarge m5.2xlarge m6i.2xlarge c6i.large c6i.xlarge \
    r6i.large r6i.xlarge e2-medium e2-standard-2 n2-standard-2 e2-standard-4 n2-standard-4 \
    e2-standard-8 n2-standard-8 n2-highmem-4 Standard_D2s_v5 Standard_D4s_v5 Standard_D8s_v5 \
    Standard_D16s_v5";

const MAX_FOUND: usize = 12;

/// A label, and the type's name; none for a custom size.
pub type TypeChoice = (Phrase, Option<&'static str>);

/// The usual types, then `current` if it is none of them, and then "Custom size".
pub fn usual_types(language: Language, current: Option<&'static str>) -> Vec<TypeChoice> {
    let mut names: Vec<&str> = USUAL.split(' ').collect();
    names.extend(current.filter(|current| !names.contains(current)));
    let known = names.into_iter().filter_map(InstanceType::named);
    let choices = known.map(|known| (label(language, known), Some(known.name)));
    choices.chain([(language.nodes_custom(), None)]).collect()
}

/// The types that have every word of `query`, and a remark if those are none or too many.
///
/// A word is a part of a name, a provider, `arm`, `gpu`, `burstable`, or a size such as `8cpu` or
/// `32gi`.
pub fn search_types(language: Language, query: &str) -> (Vec<TypeChoice>, Option<Phrase>) {
    let query = query.trim().to_ascii_lowercase();
    if query.is_empty() {
        return (Vec::new(), None);
    }
    let has_all = |known: &&InstanceType| query.split_whitespace().all(|it| has_word(known, it));
    let mut found: Vec<_> = InstanceType::all().iter().filter(has_all).collect();
    if let Some(at) = found
        .iter()
        .position(|it| it.name.eq_ignore_ascii_case(&query))
    {
        found[..=at].rotate_right(1);
    }
    let mut remark = None;
    if found.is_empty() {
        found = InstanceType::nearest(&query);
        remark = Some(match found.len() {
            0 => language.types_none(),
            _ => language.types_nearest(),
        });
    } else if found.len() > MAX_FOUND {
        remark = Some(language.types_more((found.len() - MAX_FOUND) as u64));
        found.truncate(MAX_FOUND);
    }
    let choice = |known: &InstanceType| {
        let cell = Cell {
            beside: marks(language, known),
            ..label(language, known).into()
        };
        (cell.in_words(language), Some(known.name))
    };
    (found.into_iter().map(choice).collect(), remark)
}

/// A type's name, with what sets it apart.
pub(super) fn type_cell(language: Language, name: &str, has_own_price: bool) -> Cell {
    let mut cell = Cell::new(Look::Figure, plain(name));
    if let Some(known) = InstanceType::named(name) {
        cell.beside = marks(language, known);
    }
    if has_own_price {
        cell.beside
            .push(Cell::badge(Tone::Info, language.plan_own_price()));
    }
    cell
}

/// The mark of a type whose memory capacity was not measured.
pub(super) fn estimated(language: Language, name: &str) -> Option<Cell> {
    let known = InstanceType::named(name)?;
    (!known.is_measured()).then(|| Cell::note(language.plan_estimated()))
}

fn marks(language: Language, known: &InstanceType) -> Vec<Cell> {
    let mut marks = Vec::new();
    if known.is_arm() {
        marks.push(Cell::badge(Tone::Info, language.plan_arm()));
    }
    if known.burstable {
        marks.push(Cell::badge(Tone::Info, language.plan_burstable()));
    }
    if known.gpus > 0 {
        marks.push(Cell::badge(
            Tone::Info,
            language.types_gpus(known.gpus.into()),
        ));
    }
    marks
}

fn label(language: Language, known: &InstanceType) -> Phrase {
    let gibibytes = Decimal::of(known.mebibytes.into(), 1024, 2);
    language.nodes_type_option(known.name, known.cores.into(), gibibytes)
}

/// `word` is in lower case.
fn has_word(known: &InstanceType, word: &str) -> bool {
    let unit = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = word[..word.len() - unit.len()].parse::<u32>();
    match (number, unit) {
        (Ok(cores), "cpu" | "vcpu") => u32::from(known.cores) == cores,
        (Ok(gibibytes), "gi" | "gib" | "gb") => known.mebibytes.div_ceil(1024) == gibibytes,
        (Err(_), "arm" | "arm64") => known.is_arm(),
        (Err(_), "gpu") => known.gpus > 0,
        (Err(_), "burstable") => known.burstable,
        _ => known.provider.key() == word || known.name.to_ascii_lowercase().contains(word),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(query: &str) -> Vec<&'static str> {
        let (choices, _) = search_types(Language::English, query);
        choices.into_iter().filter_map(|(_, name)| name).collect()
    }

    #[test]
    fn every_usual_type_is_known() {
        let listed = usual_types(Language::English, Some("m7i.large"));
        assert_eq!(listed.len(), USUAL.split(' ').count() + 2);
    }

    #[test]
    fn a_search_takes_names_sizes_and_slips() {
        assert_eq!(found("M7i. 8cpu"), ["m7i.2xlarge"]);
        assert_eq!(found("gke e2 4cpu 16gi"), ["e2-standard-4"]);
        assert_eq!(found("arm gpu 4vcpu"), ["g5g.xlarge"]);
        assert_eq!(found("n2-standard-4")[0], "n2-standard-4");
        assert_eq!(found("m6i.xlrage")[0], "m6i.xlarge");
        assert!(found("raspberry").is_empty());
    }
}
