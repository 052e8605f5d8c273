//! Trims output for people: kubectl's descriptions and tables, events and logs.
//!
//! Its readers search plain text, so what they use is known only by its words. A word stays if the
//! model holds it, if it is a figure, or if readers go by it. Lines with nothing to read are left
//! out.

use std::ops::Range;

use foldhash::HashSet;

use super::draft::{Draft, PLACEHOLDER, Role};
use super::heap;
use super::words::{is_figure, is_standard_key, is_vocabulary, words};
use crate::engine::model::Symptom;
use crate::engine::read::syntax::Excerpt;
use crate::engine::read::{incidents, pasted_errors};

/// The fields of a described container that hold its environment and command line.
const SETTINGS_FIELDS: [&str; 3] = ["Environment", "Args", "Command"];

/// The words that the readers took from all terminal output.
#[derive(Default)]
pub struct Known<'a> {
    pub names: HashSet<&'a str>,
    /// Resources, kinds and scopes.
    pub identifiers: HashSet<&'a str>,
    /// The fields that readers look for in a description.
    pub fields: HashSet<&'a str>,
}

pub fn trim(text: &str, known: &Known, drop_namespaces: bool) -> Draft {
    let (sentences, sentence_ranges) = sentences(text);
    let incident_starts = incident_starts(text);
    let mut draft = Draft::default();
    // The lines that the current one is indented under, and whether each is written yet.
    let mut headings: Vec<(Line, bool)> = Vec::new();
    let mut next_start = 0;
    let mut is_in_data = false;
    for whole in text.split_inclusive('\n') {
        let range = next_start..next_start + whole.len();
        next_start = range.end;
        let line = Line::new(whole);
        // A ConfigMap's values follow, at the margin, and may look like anything.
        is_in_data = (is_in_data || line.text == "----") && line.field != "Events";
        if line.text.is_empty() || is_in_data {
            continue;
        }
        while headings
            .last()
            .is_some_and(|(heading, _)| heading.indent >= line.indent)
        {
            headings.pop();
        }
        let is_setting = headings
            .iter()
            .any(|(heading, _)| SETTINGS_FIELDS.contains(&heading.field));
        let is_namespace = line.field == "Namespace" || line.namespace_flag().is_some();
        let kept = if overlaps(&sentence_ranges, &range) || (is_namespace && drop_namespaces) {
            None
        } else if is_setting {
            line.setting()
        } else if headings
            .last()
            .is_some_and(|(heading, _)| heading.field == "Metrics")
        {
            // Those of other metrics hold the user's queries.
            let is_resource = line.text.starts_with("resource ");
            Some(if is_resource { line.text } else { PLACEHOLDER }.to_owned())
        } else if incident_starts.contains(&range.start) {
            Some(known.signs(line.text))
        } else {
            known.line(line)
        };
        if let Some(kept) = &kept {
            for (heading, is_written) in &mut headings {
                if !*is_written && !heading.field.is_empty() {
                    known.write(heading.indent, &known.heading(*heading), &mut draft);
                }
                *is_written = true;
            }
            known.write(line.indent, kept, &mut draft);
        }
        headings.push((line, kept.is_some()));
    }
    for sentence in sentences {
        known.write(0, &sentence, &mut draft);
    }
    draft
}

/// What matters in the message of an event, a condition or a status.
pub fn message(text: &str) -> String {
    let (sentences, _) = sentences(text);
    if !sentences.is_empty() {
        return sentences.join(" ");
    }
    if incident_starts(text).is_empty() {
        return PLACEHOLDER.to_owned();
    }
    Known::default().signs(text)
}

/// A cluster's error sentences without the text around them, and where they stood.
fn sentences(text: &str) -> (Vec<String>, Vec<Range<usize>>) {
    let (mut sentences, mut ranges) = (Vec::new(), Vec::new());
    for (range, error) in pasted_errors::find_errors(text) {
        let mut words: Vec<&str> = text[range.clone()].split_ascii_whitespace().collect();
        // In a log line, the first and the last word run into their neighbours.
        if let [first, .., last] = &mut words[..] {
            *first = first
                .rsplit(['"', '\'', '=', '[', '('])
                .next()
                .unwrap_or_default();
            *last = last.split(['"', '\\']).next().unwrap_or_default();
        }
        let sentence = words.join(" ").replace('\\', "");
        let sentence = sentence.trim_end_matches([',', '.']);
        sentences.push(match error.subject {
            Some(subject) => format!("Warning: \"{subject}\" is forbidden: {sentence}."),
            None => format!("Warning: {sentence}."),
        });
        ranges.push(range);
    }
    (sentences, ranges)
}

/// Where each line starts that tells of a kill or an eviction.
fn incident_starts(text: &str) -> HashSet<usize> {
    let mut starts = HashSet::default();
    for incident in incidents::in_text(Excerpt::new(text, 1)) {
        if !matches!(incident.symptom, Symptom::Throttling { .. }) {
            starts.insert(incident.span.start as usize);
        }
    }
    starts
}

/// `ranges` are in order.
fn overlaps(ranges: &[Range<usize>], line: &Range<usize>) -> bool {
    let next = ranges.partition_point(|range| range.end <= line.start);
    ranges.get(next).is_some_and(|range| range.start < line.end)
}

#[derive(Clone, Copy)]
struct Line<'a> {
    indent: usize,
    /// Without the space around it.
    text: &'a str,
    /// What stands before its first colon, if that ends a word.
    field: &'a str,
}

impl<'a> Line<'a> {
    fn new(whole: &'a str) -> Line<'a> {
        let text = whole.trim_ascii();
        let ends_word = |at: &usize| {
            text.as_bytes()
                .get(at + 1)
                .is_none_or(u8::is_ascii_whitespace)
        };
        let colon = text.match_indices(':').map(|(at, _)| at).find(ends_word);
        Line {
            indent: whole.len() - whole.trim_ascii_start().len(),
            text,
            field: &text[..colon.unwrap_or(0)],
        }
    }

    /// What follows the field's colon, with the space before it.
    fn value(self) -> &'a str {
        self.text.get(self.field.len() + 1..).unwrap_or_default()
    }

    /// The namespace, if the line is a command that names one.
    fn namespace_flag(self) -> Option<&'a str> {
        let mut words = self.text.split([' ', '=']);
        words.find(|word| ["kubectl", "k", "oc"].contains(word))?;
        words.find(|word| ["-n", "--namespace"].contains(word))?;
        words.next()
    }

    fn setting(self) -> Option<String> {
        if self.field.is_empty() {
            return Some(heap::settings("", self.text)).filter(|flags| !flags.is_empty());
        }
        let settings = heap::settings(self.field, self.value().trim());
        if settings.is_empty() {
            return None;
        }
        Some(format!("{}:  {settings}", heap::variable_name(self.field)))
    }
}

impl Known<'_> {
    fn has(&self, word: &str) -> bool {
        is_figure(word) || self.is_telling(word)
    }

    fn is_telling(&self, word: &str) -> bool {
        is_vocabulary(word) || self.names.contains(word) || self.identifiers.contains(word)
    }

    /// What is kept of an ordinary line.
    fn line(&self, line: Line) -> Option<String> {
        if line.indent == 0
            && line
                .text
                .split(' ')
                .any(|word| word == "kubectl" || word == "oc")
            || line.namespace_flag().is_some()
        {
            // The namespace of one command holds until the next.
            return Some(match line.namespace_flag() {
                Some(namespace) if self.names.contains(namespace) => {
                    format!("$ kubectl -n {namespace}")
                }
                _ => "$ kubectl".to_owned(),
            });
        }
        if line.field == "Image" {
            // A container with no line under it would not be read.
            return Some(format!("Image:  {PLACEHOLDER}"));
        }
        if self.fields.contains(line.field) {
            return self.field(line);
        }
        if self.fields.contains(line.text) {
            return Some(line.text.to_owned());
        }
        if line.text.starts_with("NAME") && line.text.contains("  READY  ") {
            return Some("NAME  READY  STATUS".to_owned());
        }
        let mut found = words(line.text).map(|word| &line.text[word]).peekable();
        found.peek()?;
        let mut is_telling = false;
        for word in found {
            if !self.has(word) {
                return None;
            }
            is_telling |= self.is_telling(word);
        }
        // A heading is written once something under it is.
        let is_heading = line.text.ends_with(':') || line.text.ends_with("<none>");
        if is_telling && !is_heading {
            Some(line.text.to_owned())
        } else {
            None
        }
    }

    /// A field that readers look for, up to the first word that they did not take.
    fn field(&self, line: Line) -> Option<String> {
        let value = line.value();
        if let Some((_, delay)) = value.split_once(" delay=") {
            let delay = delay.split(' ').next().filter(|delay| is_figure(delay))?;
            return Some(format!("{}:  delay={delay}", line.field));
        }
        if line.field.starts_with("Host Port") && value.contains('/') {
            // Each may be followed by its name.
            let ports: Vec<&str> = value
                .split([' ', ','])
                .filter(|word| word.contains('/'))
                .collect();
            return Some(format!("{}:  {}", line.field, ports.join(", ")));
        }
        let is_enumeration = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_uppercase())
                && word.chars().all(|c| c.is_ascii_alphabetic())
                && !["Name", "Annotations"].contains(&line.field)
        };
        let is_unknown = |word: &Range<usize>| {
            let word = &value[word.clone()];
            !self.has(word) && !is_enumeration(word)
        };
        let Some(unknown) = words(value).find(is_unknown) else {
            return Some(line.text.to_owned());
        };
        let value = value[..unknown.start].trim_end_matches([' ', '/', '|', '(', ',', '<']);
        if !value.is_empty() {
            Some(format!("{}:{value}", line.field))
        } else if line.field == "Name" && line.indent > 0 {
            None
        } else {
            Some(format!("{}:  <{PLACEHOLDER}>", line.field))
        }
    }

    /// A line that was not kept for itself, but has one under it that is.
    fn heading(&self, line: Line) -> String {
        let is_known = SETTINGS_FIELDS.contains(&line.field)
            || ["Last State", "Events"].contains(&line.field)
            || words(line.field).all(|word| self.has(&line.field[word]));
        format!("{}:", if is_known { line.field } else { PLACEHOLDER })
    }

    /// The words of a line that tell what happened, and to which pod.
    fn signs(&self, line: &str) -> String {
        let mut kept = Vec::new();
        for token in line.split_whitespace() {
            let mut token_words = words(token).map(|word| &token[word]);
            let is_ready_count = token.contains('/') && token.len() <= 5;
            if token_words.all(|word| {
                self.is_telling(word) || word == "137" || (is_ready_count && is_figure(word))
            }) {
                kept.push(token);
            } else {
                // Such as `constraint=CONSTRAINT_MEMCG,nodemask=(null)`.
                let signs = words(token).map(|word| &token[word]);
                kept.extend(signs.filter(|word| is_vocabulary(word) && word.len() > 6));
            }
        }
        kept.join(" ")
    }

    fn write(&self, indent: usize, line: &str, draft: &mut Draft) {
        draft.indent(indent);
        let field = Line::new(line).field;
        let is_own_field = self.fields.contains(field) || SETTINGS_FIELDS.contains(&field);
        let mut written = 0;
        for range in words(line) {
            let word = &line[range.clone()];
            let role = if is_own_field && range.end <= field.len() {
                continue;
            } else if self.identifiers.contains(word) || is_standard_key(word) {
                Role::Identifier
            } else if self.names.contains(word) {
                Role::Name
            } else {
                continue;
            };
            draft.push(&line[written..range.start]);
            draft.push_as(role, word);
            written = range.end;
        }
        draft.push(&line[written..]);
        draft.push("\n");
    }
}
