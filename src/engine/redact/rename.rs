//! Replaces names, and checks that no number changes.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::names::{is_name_character, names};
use super::outline::{replaced, runs};
use crate::engine::analysis::Analysis;
use crate::engine::input::Input;
use crate::engine::source::Source;

/// Each trial is a whole analysis. Names that are still in doubt after this many are kept.
const MAX_TRIALS: usize = 150;

/// The input under other names, and the names that had to stay.
pub fn rename(input: &Input) -> (Input, Vec<String>) {
    let names = names(input);
    let mut parts: Vec<String> = names
        .iter()
        .flat_map(|name| name.split(SEPARATORS))
        .map(str::to_owned)
        .collect();
    parts.sort();
    parts.dedup();
    let mut renaming = Renaming {
        scopes: vec![Scope::Nowhere; names.len()],
        names,
        parts,
    };

    let wanted = numbers(input);
    let mut doubtful = vec![0..renaming.names.len(); 1];
    for _ in 0..MAX_TRIALS {
        let Some(group) = doubtful.pop() else { break };
        let scopes: &[Scope] = if group.len() == 1 {
            &[Scope::Everywhere, Scope::Values]
        } else {
            &[Scope::Everywhere]
        };
        let holds = scopes.iter().any(|&scope| {
            renaming.scopes[group.clone()].fill(scope);
            numbers(&renaming.input(input)) == wanted
        });
        if !holds {
            renaming.scopes[group.clone()].fill(Scope::Nowhere);
            let middle = group.start.midpoint(group.end);
            doubtful.extend(
                [group.start..middle, middle..group.end]
                    .into_iter()
                    .filter(|_| group.len() > 1),
            );
        }
    }
    let kept = renaming
        .names
        .iter()
        .zip(&renaming.scopes)
        .filter(|(_, scope)| **scope == Scope::Nowhere);
    (
        renaming.input(input),
        kept.map(|(name, _)| name.clone()).collect(),
    )
}

const SEPARATORS: [char; 3] = ['-', '_', '.'];

/// Names are replaced part by part, since Kubernetes makes a pod's name out of its workload's.
struct Renaming {
    /// Sorted.
    names: Vec<String>,
    scopes: Vec<Scope>,
    /// Sorted, so that the new names come in the order of the old, which settles ties.
    parts: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Nowhere,
    /// Not as a key: a container may well be called `controller`.
    Values,
    Everywhere,
}

impl Renaming {
    fn input(&self, input: &Input) -> Input {
        let mut renamed = input.clone();
        for sources in std::iter::once(&mut renamed.sources).chain(&mut renamed.before) {
            let is_alone = sources
                .iter()
                .filter(|source| !source.is_house_rules())
                .count()
                == 1;
            for (index, source) in sources.iter_mut().enumerate() {
                let name = match (source.is_house_rules(), is_alone) {
                    (true, _) => source.name.to_string(),
                    (false, true) => String::new(),
                    (false, false) => format!("file-{}.yaml", index + 1),
                };
                *source = Source::new(name, self.text(&source.text));
            }
        }
        let settings = &mut renamed.settings;
        let ids = settings
            .left_out
            .iter_mut()
            .chain(&mut settings.counted_tests)
            .chain(settings.runs.iter_mut().map(|(id, _)| id))
            .chain(settings.replicas.iter_mut().map(|(id, _)| id));
        let pools = settings
            .pools
            .iter_mut()
            .flat_map(|pool| [&mut pool.name, &mut pool.labels, &mut pool.taints]);
        settings
            .namespace
            .iter_mut()
            .chain(ids)
            .chain(pools)
            .for_each(|text| *text = self.text(text));
        renamed
    }

    fn text(&self, text: &str) -> String {
        text.split_inclusive('\n')
            .map(|line| self.line(line))
            .collect()
    }

    fn line(&self, line: &str) -> String {
        runs(line, &is_name_character)
            .into_iter()
            .rfold(line.to_owned(), |renamed, run| {
                let name = &line[run.clone()];
                let is_key = line[run.end..].starts_with(':');
                match self
                    .names
                    .binary_search_by(|own| own.as_str().cmp(name))
                    .map(|index| self.scopes[index])
                {
                    Ok(Scope::Everywhere) => replaced(&renamed, run, &self.name(name)),
                    Ok(Scope::Values) if !is_key => replaced(&renamed, run, &self.name(name)),
                    _ => renamed,
                }
            })
    }

    fn name(&self, name: &str) -> String {
        let width = self.parts.len().to_string().len();
        let piece = |piece: &str| {
            let part = piece.trim_end_matches(SEPARATORS);
            let is_ordinal =
                part == piece && part.len() < 4 && part.bytes().all(|byte| byte.is_ascii_digit());
            match self.parts.binary_search_by(|own| own.as_str().cmp(part)) {
                Ok(index) if !is_ordinal && !is_generated(part) => {
                    format!("n{index:0width$}{}", &piece[part.len()..])
                }
                _ => piece.to_owned(),
            }
        };
        name.split_inclusive(SEPARATORS).map(piece).collect()
    }
}

/// It is a hash or a random suffix, from the alphabet that Kubernetes makes those of. It says nothing, and its shape is read.
fn is_generated(part: &str) -> bool {
    part.len() >= 5
        && part
            .bytes()
            .all(|byte| b"bcdfghjklmnpqrstvwxz2456789".contains(&byte))
}

/// A hash of the figures, verdicts and rules in the input's report, in any order, and of no name.
fn numbers(input: &Input) -> u64 {
    let json = serde_json::to_string(&Analysis::of(input).report).unwrap_or_default();
    let (mut sum, mut previous) = (0_u64, "");
    for run in runs(&json, &is_name_character) {
        let word = &json[run.clone()];
        let is_figure = word.starts_with(|c: char| c.is_ascii_digit());
        let is_verdict =
            ["rule", "qos", "rollout", "upgrade", "refusedBy", "complete"].contains(&previous);
        let is_place = ["start", "end", "column"].contains(&previous);
        if (is_figure && !is_place) || is_verdict {
            sum = sum.wrapping_add(FixedState::default().hash_one(word));
        }
        previous = if json[run.end..].starts_with("\":") {
            word
        } else {
            ""
        };
    }
    sum
}
