//! Takes out every line and word that makes no difference to what podfit reads.

use std::hash::BuildHasher;
use std::mem;
use std::ops::Range;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::meaning::{Judge, Meaning};
use super::outline::{Outline, replaced, runs};

/// It stands for a value that must be there, whatever it is.
const PLACEHOLDER: &str = "hidden";

/// A manifest without these would look broken.
const ALWAYS_KEPT: [&str; 4] = ["apiVersion", "kind", "name", "image"];

/// What earlier objects have shown, which spares most trials on the objects that are like them.
#[derive(Default)]
pub struct Experience {
    /// Paths of keys that could go. They are still tried, but all at once.
    dropped: HashSet<u64>,
    /// Lines, with those that they stand under, that are in the result already. Keeping them gives nothing more away.
    disclosed: HashSet<u64>,
}

pub fn trim(text: &str, judge: &mut Judge, experience: &mut Experience) -> String {
    let outline = Outline::new(text);
    let meaning = judge.meaning(outline.text());
    if meaning.is_empty() {
        return String::new();
    }
    let all = 0..outline.lines.len();
    let mut trimmer = Trimmer {
        outline,
        meaning,
        judge,
        experience,
    };
    let mut likely = Vec::new();
    trimmer.find_likely(all.clone(), 0, &mut likely);
    trimmer.try_dropping(&likely);
    trimmer.trim_branches(all, 0);
    trimmer.outline.text()
}

struct Trimmer<'a> {
    outline: Outline,
    meaning: Meaning,
    judge: &'a mut Judge,
    experience: &'a mut Experience,
}

impl Trimmer<'_> {
    fn find_likely(&self, range: Range<usize>, path: u64, likely: &mut Vec<usize>) {
        for branch in self.outline.branches(range) {
            let path = extend(path, self.outline.lines[branch.start].key());
            if self.experience.dropped.contains(&path) {
                likely.extend(branch);
            } else {
                self.find_likely(branch.start + 1..branch.end, path, likely);
            }
        }
    }

    fn trim_branches(&mut self, range: Range<usize>, path: u64) {
        let mut branches = self.outline.branches(range);
        // Every trial reads all that is left, so the bulk goes first.
        if let Some(largest) = (0..branches.len()).max_by_key(|&index| branches[index].len()) {
            branches.swap(0, largest);
        }
        for branch in branches {
            self.trim_branch(branch, path);
        }
    }

    fn trim_branch(&mut self, branch: Range<usize>, parent: u64) {
        let (line, inside) = (
            &self.outline.lines[branch.start],
            branch.start + 1..branch.end,
        );
        if !line.kept {
            return;
        }
        let (path, whole, key) = (
            extend(parent, line.key()),
            extend(parent, &line.text),
            line.key().to_owned(),
        );
        let is_disclosed = key != "-" && self.experience.disclosed.contains(&whole);
        if !is_disclosed
            && !ALWAYS_KEPT.contains(&key.as_str())
            && self.try_dropping_branch(branch.clone(), path)
        {
            return;
        }
        self.trim_branches(inside.clone(), path);
        let is_emptied =
            !inside.is_empty() && self.outline.lines[inside].iter().all(|line| !line.kept);
        if is_emptied && self.try_dropping_branch(branch.clone(), path) {
            return;
        }
        // An apiVersion or a kind is never private.
        let is_public =
            branch.len() == 1 && parent == 0 && ALWAYS_KEPT[..2].contains(&key.as_str());
        if !is_disclosed && !is_public {
            self.mask(branch.start);
        }
        self.experience.dropped.remove(&path);
        self.experience
            .disclosed
            .insert(extend(parent, &self.outline.lines[branch.start].text));
    }

    fn try_dropping_branch(&mut self, branch: Range<usize>, path: u64) -> bool {
        let lines: Vec<_> = branch
            .filter(|&index| self.outline.lines[index].kept)
            .collect();
        let is_dropped = self.try_dropping(&lines);
        if is_dropped && self.outline.lines[lines[0]].text != "-" {
            self.experience.dropped.insert(path);
        }
        is_dropped
    }

    fn try_dropping(&mut self, lines: &[usize]) -> bool {
        lines
            .iter()
            .for_each(|&index| self.outline.lines[index].kept = false);
        let is_same = lines.is_empty() || self.means_the_same();
        lines
            .iter()
            .for_each(|&index| self.outline.lines[index].kept = !is_same);
        is_same
    }

    /// Hides the line's value if any will do, and otherwise each word of it that is not needed.
    fn mask(&mut self, index: usize) {
        let text = self.outline.lines[index].text.clone();
        let is_key = |key: &str| !key.contains([' ', '#', '"', '{']);
        let start = text
            .split_once(": ")
            .filter(|(key, _)| is_key(key))
            .map_or(0, |(key, _)| key.len() + 2);
        let value = text.get(start..).unwrap_or_default();
        let is_bare_key = text.strip_suffix(':').is_some_and(is_key);
        if is_bare_key || !value.contains(is_in_word) || self.try_hiding(index, start..text.len()) {
            return;
        }
        // From the right, so that each change leaves the earlier ranges as they are.
        let words = runs(value, &|c| !c.is_whitespace() && !"\"',".contains(c));
        for word in words.iter().rev().filter(|_| words.len() > 1) {
            let current = &self.outline.lines[index].text;
            self.try_text(
                index,
                without_word(current, start + word.start..start + word.end),
            );
        }
        let rest = self.outline.lines[index]
            .text
            .get(start..)
            .unwrap_or_default()
            .to_owned();
        for word in runs(&rest, &is_in_word)
            .into_iter()
            .rev()
            .filter(|word| word.len() < value.len())
        {
            self.try_hiding(index, start + word.start..start + word.end);
        }
    }

    fn try_hiding(&mut self, index: usize, range: Range<usize>) -> bool {
        let text = &self.outline.lines[index].text;
        let is_number = text
            .get(range.clone())
            .is_some_and(|word| word.bytes().all(|b| b"0123456789.".contains(&b)));
        self.try_text(
            index,
            replaced(text, range, if is_number { "0" } else { PLACEHOLDER }),
        )
    }

    fn try_text(&mut self, index: usize, text: String) -> bool {
        let old = mem::replace(&mut self.outline.lines[index].text, text);
        let is_same = self.means_the_same();
        if !is_same {
            self.outline.lines[index].text = old;
        }
        is_same
    }

    fn means_the_same(&mut self) -> bool {
        !self.judge.is_exhausted() && self.judge.meaning(self.outline.text()) == self.meaning
    }
}

/// One of the spaces around it goes too.
fn without_word(text: &str, word: Range<usize>) -> String {
    let [head, tail] =
        [text.get(..word.start), text.get(word.end..)].map(Option::unwrap_or_default);
    if tail.starts_with(' ') {
        [head, tail.trim_start()].concat()
    } else {
        [head.trim_end(), tail].concat()
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || !c.is_ascii()
}

fn extend(path: u64, step: &str) -> u64 {
    FixedState::default().hash_one((path, step))
}
