//! Replaces names, the same everywhere, and lists those that stay.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::draft::{Draft, PLACEHOLDER, Role};
use super::words::{is_figure, is_standard_key, is_vocabulary, words};
use crate::engine::settings::Settings;

const SEPARATORS: [char; 3] = ['-', '_', '.'];

/// What Kubernetes makes hashes and random suffixes of. Readers tell a pod's owner by their shape.
const GENERATED_ALPHABET: &[u8] = b"2456789bcdfghjklmnpqrstvwxz";

#[derive(Clone, Default)]
pub struct Renaming<'a> {
    is_wanted: bool,
    names: HashSet<&'a str>,
    /// Those of the names that stand as a key.
    section_keys: HashSet<&'a str>,
    /// Names are replaced part by part, since a pod's name is made of its workload's.
    parts: HashMap<&'a str, String>,
    kept: BTreeSet<String>,
}

impl<'a> Renaming<'a> {
    pub fn none() -> Renaming<'a> {
        Renaming::default()
    }

    pub fn new(
        drafts: impl Iterator<Item = &'a Draft>,
        definitions: &[&str],
        settings: &'a Settings,
    ) -> Renaming<'a> {
        let words_of = |text: &'a str| words(text).map(|word| &text[word]);
        let mut renaming = Renaming {
            is_wanted: true,
            ..Renaming::default()
        };
        for draft in drafts {
            for (range, role) in draft.user_text() {
                let text = &draft.text()[range.clone()];
                if *role == Role::SectionKey {
                    renaming.section_keys.extend(words_of(text));
                }
                if matches!(role, Role::Name | Role::SectionKey) {
                    renaming.names.extend(words_of(text));
                }
            }
        }
        renaming.names.extend(settings.namespace.as_deref());
        for pool in &settings.pools {
            for text in [&pool.name, &pool.labels, &pool.taints, &pool.agents] {
                renaming.names.extend(words_of(text));
            }
        }
        renaming.choose_parts();
        for definition in definitions {
            renaming.keep_words_of(definition);
        }
        renaming
    }

    /// The same, with the keys of mappings left alone. None if that is no different.
    pub fn keeping_section_keys(mut self) -> Option<Renaming<'a>> {
        if self.section_keys.is_empty() {
            return None;
        }
        for key in &self.section_keys {
            self.names.remove(key);
        }
        Some(self)
    }

    pub fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    pub fn kept_names(self) -> Vec<String> {
        self.kept.into_iter().collect()
    }

    fn choose_parts(&mut self) {
        let replaced = self.names.iter().filter(|name| !must_stay(name));
        // Sorted, so that the new names come in the order of the old, which settles ties.
        let mut parts: Vec<&str> = replaced.flat_map(|name| name.split(SEPARATORS)).collect();
        parts.sort_unstable();
        parts.dedup();
        let width = parts.len().to_string().len();
        for (index, part) in parts.into_iter().enumerate() {
            // The pods of a workload whose name stays must go on starting with it.
            if part.is_empty() || (self.names.contains(part) && is_vocabulary(part)) {
                continue;
            }
            let new = if is_generated(part) {
                generated(index, part.len())
            } else {
                format!("n{index:0width$}")
            };
            self.parts.insert(part, new);
        }
    }

    /// An operator gives names and labels of its own, and makes others by adding to an object's name
    /// or namespace. Renaming cannot follow those, so they stay, even as parts of other names.
    fn keep_words_of(&mut self, definition: &str) {
        let lines = definition.lines().chain(["default"]);
        for line in lines.filter(|line| !line.trim_start().starts_with('#')) {
            for word in words(line)
                .map(|word| &line[word])
                .filter(|word| !is_figure(word))
            {
                let is_part = |part| self.parts.contains_key(part) || self.names.contains(part);
                if word.split(SEPARATORS).all(is_part) {
                    for part in word.split(SEPARATORS) {
                        if let Some(new) = self.parts.get_mut(part) {
                            part.clone_into(new);
                        }
                    }
                    self.kept.insert(word.to_owned());
                }
            }
        }
    }

    pub fn text(&mut self, draft: &Draft) -> String {
        let old = draft.text();
        if !self.is_wanted {
            return old.to_owned();
        }
        let (mut new, mut copied) = (String::new(), 0);
        for (range, role) in draft.user_text() {
            new.push_str(&old[copied..range.start]);
            new.push_str(&self.replace_words(&old[range.clone()], *role));
            copied = range.end;
        }
        new + &old[copied..]
    }

    pub fn settings(&mut self, settings: &Settings) -> Settings {
        let mut settings = settings.clone();
        if !self.is_wanted {
            return settings;
        }
        let ticked = settings
            .left_out
            .iter_mut()
            .chain(&mut settings.counted_tests);
        let counts = settings.replicas.iter_mut().chain(&mut settings.runs);
        for id in ticked.chain(counts.map(|(id, _)| id)) {
            *id = self.workload_id(id);
        }
        if let Some(namespace) = &mut settings.namespace {
            *namespace = self.replace_words(namespace, Role::Name);
        }
        for pool in &mut settings.pools {
            for text in [
                &mut pool.name,
                &mut pool.labels,
                &mut pool.taints,
                &mut pool.agents,
            ] {
                *text = self.replace_words(text, Role::Name);
            }
        }
        settings
    }

    /// `Kind/namespace/name`, where the name may be a path of keys with dots between them.
    fn workload_id(&mut self, id: &str) -> String {
        let (kind, rest) = id.split_at(id.find('/').unwrap_or(0));
        let mut new = kind.to_owned();
        for step in rest.split_inclusive(['/', ':']) {
            if self.names.contains(step.trim_end_matches(['/', ':'])) {
                new.push_str(&self.replace_words(step, Role::Value));
                continue;
            }
            for key in step.split_inclusive('.') {
                new.push_str(&self.replace_words(key, Role::Value));
            }
        }
        new
    }

    fn replace_words(&mut self, text: &str, role: Role) -> String {
        let (mut new, mut copied) = (String::new(), 0);
        for range in words(text) {
            let word = &text[range.clone()];
            new.push_str(&text[copied..range.start]);
            copied = range.end;
            // In a definition's path, such as `.logs`, it is a key, and those stay.
            let is_in_path = role == Role::Value && text[..range.start].ends_with('.');
            if role != Role::Identifier
                && !is_in_path
                && role != Role::Flags
                && self.names.contains(word)
                && !must_stay(word)
            {
                new.push_str(&self.new_name(word));
                continue;
            }
            new.push_str(word);
            let is_name = matches!(role, Role::Name | Role::SectionKey);
            let says_nothing = word == PLACEHOLDER
                || role == Role::Flags
                || (is_figure(word) && (!is_name || is_ordinal(word)))
                || (is_vocabulary(word) && !is_name);
            if !says_nothing && !self.kept.contains(word) {
                self.kept.insert(word.to_owned());
            }
        }
        new + &text[copied..]
    }

    fn new_name(&self, name: &str) -> String {
        let mut new = String::new();
        for piece in name.split_inclusive(SEPARATORS) {
            let part = piece.trim_end_matches(SEPARATORS);
            let is_last = part.len() == piece.len();
            match self.parts.get(part) {
                Some(replacement) if !(is_last && is_ordinal(part)) => new.push_str(replacement),
                _ => new.push_str(part),
            }
            new.push_str(&piece[part.len()..]);
        }
        new
    }
}

fn must_stay(name: &str) -> bool {
    name == PLACEHOLDER || is_vocabulary(name) || is_figure(name) || is_standard_key(name)
}

/// The number of a StatefulSet's pod, or of a node.
fn is_ordinal(part: &str) -> bool {
    part.len() < 4 && part.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_generated(part: &str) -> bool {
    part.len() >= 5 && part.bytes().all(|byte| GENERATED_ALPHABET.contains(&byte))
}

/// `index` in the alphabet of generated names. It starts with a letter, so that it is no number.
fn generated(mut index: usize, length: usize) -> String {
    let mut letters = vec![b'x'; length];
    for letter in letters.iter_mut().skip(1).rev() {
        *letter = GENERATED_ALPHABET[index % GENERATED_ALPHABET.len()];
        index /= GENERATED_ALPHABET.len();
    }
    letters.into_iter().map(char::from).collect()
}
