//! Tells the YAML and JSON in a paste from the prose, commands and output around it.
//!
//! A slip must stay a syntax error, so a stray line inside YAML ends it only if it is plainly
//! something else.

use std::ops::Range;

use super::line::{Line, lines};

/// Fields that a copy of `kubectl describe` may start with. What is indented beneath them is not
/// YAML.
const DESCRIBED: [&str; 20] = [
    "Name",
    "Labels",
    "Annotations",
    "Pod Template",
    "Init Containers",
    "Containers",
    "Container ID",
    "Image",
    "State",
    "Last State",
    "Limits",
    "Requests",
    "Environment",
    "Capacity",
    "Allocatable",
    "Non-terminated Pods",
    "Allocated resources",
    "System Info",
    "Conditions",
    "Events",
];

const HELM_HEADINGS: [&str; 6] = [
    "LAST DEPLOYED",
    "USER-SUPPLIED VALUES",
    "COMPUTED VALUES",
    "HOOKS",
    "MANIFEST",
    "NOTES",
];

/// Text that is longer than this parts the YAML before it from the YAML after it.
const MAX_STRAY_LINES: usize = 4;

#[derive(Debug, Default)]
pub struct Sections {
    pub list: Vec<Section>,
    /// The first line of prose, or the first fence or command.
    pub wrapping: Option<Range<usize>>,
    /// The first of Helm's headings.
    pub helm: Option<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    /// It looks like YAML or JSON.
    pub is_data: bool,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Text,
    /// In YAML or JSON, whose outermost lines have this indentation.
    Data(usize),
    /// In `kubectl describe`, likewise.
    Described(usize),
    /// In a release's notes or values, which say nothing that its manifests do not.
    HelmAside,
}

pub fn sections(text: &str) -> Sections {
    let mut sections = Sections::default();
    let has_manifests = text.contains("\nMANIFEST:") || text.contains("\nHOOKS:");
    let mut rest = lines(text, 0..text.len()).peekable();
    let (mut state, mut start) = (State::Text, 0);
    while let Some(line) = rest.next() {
        let next = rest.peek().copied().unwrap_or_default();
        let helm_heading = || {
            line.field()
                .map(|field| field.0)
                .filter(|name| HELM_HEADINGS.contains(name))
        };
        let following = match state {
            State::Data(base) | State::Described(base) if line.indent > base => continue,
            State::Data(_)
                if line.is_comment()
                    && !(line.is_command() && next.text.starts_with("apiVersion:")) =>
            {
                continue;
            }
            State::HelmAside
                if line.indent > 0 || !(line.is_fence() || line.text.starts_with("$ ")) =>
            {
                continue;
            }
            _ if is_break(line) => State::Text,
            _ if line.indent == 0 && helm_heading().is_some() => {
                sections.helm.get_or_insert(line.range());
                if has_manifests || line.text == "NOTES:" {
                    State::HelmAside
                } else {
                    State::Text
                }
            }
            _ if is_described(line) || (line.opens_block() && is_described_container(next)) => {
                State::Described(line.indent)
            }
            State::Data(_) if !ends_data(line, next) => State::Data(line.indent),
            State::Data(base) if interrupts(line, rest.clone(), base, &text[start..]) => state,
            _ if opens_data(line) => State::Data(line.indent),
            State::Described(_) => state,
            _ if has_children(line, next) && opens_values(next) => State::Data(line.indent),
            _ => State::Text,
        };
        if following == State::Text && !line.is_comment() && (is_break(line) || is_sentence(line)) {
            sections.wrapping.get_or_insert(line.range());
        }
        if following.kind() != state.kind() {
            sections.close(state, start..line.start);
            start = line.start;
        }
        state = following;
    }
    sections.close(state, start..text.len());
    sections
}

impl State {
    /// Whether its section is data; none if it is left out.
    fn kind(self) -> Option<bool> {
        (self != State::HelmAside).then_some(matches!(self, State::Data(_)))
    }
}

impl Sections {
    fn close(&mut self, state: State, range: Range<usize>) {
        if let Some(is_data) = state.kind().filter(|_| !range.is_empty()) {
            self.list.push(Section { is_data, range });
        }
    }
}

fn is_described(line: Line) -> bool {
    !line.is_item()
        && line
            .field()
            .is_some_and(|(name, _)| DESCRIBED.contains(&name))
}

fn is_described_container(line: Line) -> bool {
    line.text.starts_with("Container ID:") || line.text.starts_with("Image:  ")
}

fn opens_data(line: Line) -> bool {
    let is_key = |key: &str| {
        let is_label = [".yaml", ".yml", ".json"]
            .iter()
            .any(|ending| key.ends_with(ending));
        let is_word = key.starts_with(|c: char| c.is_ascii_lowercase() || "\"'“_.".contains(c));
        (is_word && !is_label && !["error", "warning"].contains(&key))
            || key.eq_ignore_ascii_case("apiVersion")
    };
    let content = line.content();
    content.starts_with('{')
        || content.starts_with("apiVersion")
        || content.starts_with("[{")
        || ["[", "-"].contains(&content)
        || line.entry().is_some_and(|(key, _)| is_key(key))
}

/// Asked only of a line that is indented no more than the YAML before it.
fn ends_data(line: Line, next: Line) -> bool {
    match line.entry() {
        _ if line.is_item()
            || line
                .text
                .starts_with(['{', '}', '[', ']', '"', '\'', '“', '<']) =>
        {
            false
        }
        Some((key, _)) if key.starts_with(|c: char| c.is_ascii_uppercase()) => {
            let is_root_key = ["kind", "metadata", "spec"]
                .iter()
                .any(|known| key.eq_ignore_ascii_case(known));
            !is_root_key && !has_children(line, next) && !opens_data(line)
        }
        Some(_) => {
            !opens_data(line)
                && line.text.contains(' ')
                && !line.text.starts_with(|c: char| c.is_ascii_digit())
        }
        // It is a `---` that lost a dash.
        None if line.text == "--" => false,
        None if ["eof", "eot", "end", "yaml"].contains(&line.text) => true,
        None => {
            is_sentence(line)
                || line.text.contains('/')
                || line.text.starts_with(|c: char| !c.is_ascii_lowercase())
        }
    }
}

/// Whether the YAML before a stray line goes on after it. Parted there, it would count twice and
/// give no error.
fn interrupts<'a>(
    line: Line,
    after: impl Iterator<Item = Line<'a>>,
    base: usize,
    section: &str,
) -> bool {
    let starts_object = |text: &str| {
        ["apiVersion", "kind:", "{"]
            .iter()
            .any(|start| text.trim_start().starts_with(start))
    };
    let is_plain_text =
        |line: &Line| !is_break(*line) && !is_described(*line) && !line.text.ends_with(':');
    let resumed = after
        .take(MAX_STRAY_LINES)
        .find(|line| opens_data(*line) || !is_plain_text(line));
    let goes_on = |line: Line| {
        opens_data(line)
            && !starts_object(line.text)
            && (line.indent > base || starts_object(section))
    };
    is_plain_text(&line) && resumed.is_some_and(goes_on)
}

fn is_break(line: Line) -> bool {
    line.is_fence()
        || line.is_command()
        || (line.text.len() >= 3 && line.text.bytes().all(|byte| byte == b'-'))
}

/// Prose such as `Config:` leaves a blank line before what it introduces.
fn has_children(line: Line, next: Line) -> bool {
    line.opens_block() && next.number == line.number + 1 && next.indent > line.indent
}

/// A chart may write its keys with capitals, but a manifest's first key is none of these children.
fn opens_values(child: Line) -> bool {
    child
        .entry()
        .is_some_and(|(key, _)| !["apiVersion", "kind", "services", "version"].contains(&key))
        && !child.is_item()
}

fn is_sentence(line: Line) -> bool {
    let words = line.text.split_ascii_whitespace().take(4).count();
    words
        >= if line.text.starts_with(|c: char| c.is_ascii_lowercase()) {
            4
        } else {
            2
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn data(text: &str) -> Vec<&str> {
        sections(text)
            .list
            .into_iter()
            .filter(|section| section.is_data)
            .map(|section| &text[section.range])
            .collect()
    }

    #[test]
    fn prose_prompts_and_fences_are_set_apart() {
        let text = "We run this:\n```yaml\na: 1\n```\n$ cat <<EOF\nb: 2\nEOF\npod/b created\nme@host:~$ cat c\nc: 3\nAny idea?";
        assert_eq!(data(text), ["a: 1\n", "b: 2\n", "c: 3\n"]);
    }

    #[test]
    fn a_slip_stays_in_its_document() {
        for text in [
            "kind: Pod\nspec\n  a: 1\n",
            "a: 1\nkind Pod\n",
            "a: 1\nKind: Pod\n",
            "a: |\n  ```\n  $ ls\nb: 1\n",
        ] {
            assert_eq!(data(text), [text]);
        }
    }

    #[test]
    fn what_is_described_is_no_yaml() {
        assert_eq!(
            data("Name:  a\nCapacity:\n  cpu:  2\nEvents:  <none>\nkind: Pod\n"),
            ["kind: Pod\n"]
        );
    }

    #[test]
    fn a_release_s_values_and_notes_are_left_out() {
        assert_eq!(
            data("NAME: a\nCOMPUTED VALUES:\nresources: {}\n\nHOOKS:\n"),
            [""; 0]
        );
        assert_eq!(
            data("kind: Pod\n\nNOTES:\nFor example:\n  kind: Job\n"),
            ["kind: Pod\n\n"]
        );
        assert_eq!(
            data("USER-SUPPLIED VALUES:\nresources: {}\n"),
            ["resources: {}\n"]
        );
    }
}
