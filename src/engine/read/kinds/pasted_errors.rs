//! The sentences with which a cluster refuses a pod, wherever they stand: in events, logs or a
//! chat.

use std::ops::Range;

use crate::engine::model::{
    InputNote, Inventory, NoteKind, OutOfRange, Overrun, PastedError, PastedErrorKind, RangeBound,
    RequiredScope, Side, Span,
};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::syntax::Node;

/// No sentence is followed further than this from its first word, which keeps the search linear.
const MAX_WORDS: usize = 120;

/// Every error has one of these, so a text with none need not be split into words.
const KEYWORDS: [&str; 7] = [
    "quota:",
    "scopes:",
    "Container",
    "Pod",
    "PersistentVolumeClaim",
    "available:",
    "Invalid",
];

/// Each error, with the bytes that it covers. It goes by words, so a sentence may wrap over lines.
pub fn find_errors(text: &str) -> Vec<(Range<usize>, PastedError)> {
    let mut errors = Vec::new();
    if !KEYWORDS.iter().any(|keyword| text.contains(keyword)) {
        return errors;
    }
    let words: Vec<&str> = text.split_ascii_whitespace().collect();
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let mut refused_object = None;
    let mut index = 0;
    while index < words.len() {
        let ahead = &words[index..words.len().min(index + MAX_WORDS)];
        if let [name, "is", "forbidden:" | "invalid:", ..] = ahead {
            refused_object = Some(bounded_name(bare(name)));
        }
        // What preemption could do is told in the same words as why the pod does not fit.
        if let ["preemption:", _, "nodes", ..] = ahead {
            index += 2;
            continue;
        }
        let Some((length, kind)) = parse_error(ahead) else {
            index += 1;
            continue;
        };
        let subject = match kind {
            PastedErrorKind::Unschedulable { .. } => None,
            _ => refused_object.clone(),
        };
        let last = ahead[length.min(ahead.len()) - 1];
        let bytes = offset(ahead[0])..offset(last) + last.len();
        errors.push((bytes, PastedError { subject, kind }));
        index += length;
    }
    errors
}

/// How many words an error takes, and what it says.
type Parsed = Option<(usize, PastedErrorKind)>;

/// The error that `words` start with.
fn parse_error(words: &[&str]) -> Parsed {
    match words {
        [count, "nodes", "are", "available:", reasons @ ..] => unschedulable(count, reasons),
        [_, "quota:", ..] => quota_exceeded(words).or_else(|| must_specify(words)),
        [_, "quota", "to", "match", "these", "scopes:", list @ ..] => no_quota_for_scopes(list),
        ["Invalid", "value:", ..] => above_limit(words),
        _ => out_of_range(words),
    }
}

/// What follows `phrase`, if `words` start with it. Each `*` stands for any word, and these are
/// returned in order.
fn strip_phrase<'a, const N: usize>(
    words: &'a [&'a str],
    phrase: &str,
) -> Option<([&'a str; N], &'a [&'a str])> {
    let mut captures = [""; N];
    let mut slots = captures.iter_mut();
    let mut rest = words;
    for expected in phrase.split(' ') {
        let (word, after) = rest.split_first()?;
        if expected == "*" {
            *slots.next()? = word;
        } else if expected != *word {
            return None;
        }
        rest = after;
    }
    Some((captures, rest))
}

/// A word without the quotes, brackets and punctuation around it.
fn bare(word: &str) -> &str {
    let word = word.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
    word.split(['"', '\\', '\''])
        .next()
        .unwrap_or_default()
        .trim_end_matches(|c: char| !c.is_ascii_alphanumeric())
}

fn amount(word: &str) -> Option<Quantity> {
    let word = bare(word);
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    word.parse().ok()
}

/// The pairs in `cpu=1,pods=2`.
fn pairs(list: &str) -> impl Iterator<Item = (&str, &str)> {
    bare(list)
        .split(',')
        .filter_map(|pair| pair.split_once('='))
}

fn quota_exceeded(words: &[&str]) -> Parsed {
    let ([verb, quota, requested, used, hard], rest) =
        strip_phrase(words, "* quota: * requested: * used: * limited: *")?;
    let mut keys = Vec::new();
    for (((key, requested), (_, used)), (hard_key, hard)) in
        pairs(requested).zip(pairs(used)).zip(pairs(hard))
    {
        if key == hard_key
            && let [Some(requested), Some(used), Some(hard)] = [requested, used, hard].map(amount)
        {
            keys.push(Overrun {
                key: key.into(),
                requested,
                used,
                hard,
            });
        }
    }
    if !verb.ends_with("xceeded") || keys.is_empty() {
        return None;
    }
    let quota = bare(quota).into();
    Some((
        words.len() - rest.len(),
        PastedErrorKind::QuotaExceeded { quota, keys },
    ))
}

/// `words` are Go's print of the scopes: `[{PriorityClass In [a b]} {Terminating Exists []}]`.
fn no_quota_for_scopes(words: &[&str]) -> Parsed {
    const LEADING_WORDS: usize = 6;
    let last = words.iter().position(|word| word.contains("}]"))?;
    let list = words[..=last].join(" ");
    let mut scopes = Vec::new();
    for expression in list.split('{').skip(1) {
        let (head, tail) = expression.split_once('[')?;
        let (values, _) = tail.split_once(']')?;
        let mut head = head.split_whitespace();
        scopes.push(RequiredScope {
            name: head.next()?.to_owned(),
            operator: head.next().unwrap_or("Exists").to_owned(),
            values: values.split_whitespace().map(str::to_owned).collect(),
        });
    }
    if scopes.is_empty() {
        return None;
    }
    let length = LEADING_WORDS + last + 1;
    Some((length, PastedErrorKind::NoQuotaForScopes(scopes)))
}

fn must_specify(words: &[&str]) -> Parsed {
    let [_, _, quota, "must", "specify", after @ ..] = words else {
        return None;
    };
    let names = |list| bare(list).split(',').map(str::to_owned);
    let (mut keys, mut rest) = (Vec::new(), after);
    while let [key, "for:", containers, more @ ..] = rest {
        keys.push((bare(key).to_owned(), names(containers).collect()));
        rest = more;
    }
    if keys.is_empty() {
        // Older servers do not name the containers.
        let (list, more) = rest.split_first()?;
        keys.extend(names(list).map(|key| (key, Vec::new())));
        rest = more;
    }
    Some((
        words.len() - rest.len(),
        PastedErrorKind::MustSpecify {
            quota: bare(quota).into(),
            keys,
        },
    ))
}

fn out_of_range(words: &[&str]) -> Parsed {
    let (bound, [resource, per, allowed], rest) = match words {
        [first, _, "usage", ..] => {
            let bound = if first.ends_with("minimum") {
                RangeBound::Min
            } else {
                RangeBound::Max
            };
            let (captures, rest) = strip_phrase(&words[1..], "* usage per * is *")?;
            (bound, captures, rest)
        }
        [_, "max", ..] => {
            let (captures, rest) = strip_phrase(words, "* max limit to request ratio per * is *")?;
            (RangeBound::Ratio, captures, rest)
        }
        _ => return None,
    };
    let (side, found, ending_length) = match *rest {
        ["but", "provided", "ratio", "is", ratio, ..] => ("limit", Some(amount(ratio)?), 5),
        // "but no limit is specified or limit is 0"
        ["but", "no", side, ..] => (side, None, 9),
        ["but", side, "is", found, ..] => (side, Some(amount(found)?), 4),
        // "No limit is specified"
        ["No", side, ..] => (side, None, 4),
        _ => return None,
    };
    let violation = OutOfRange {
        bound,
        resource: bare(resource).into(),
        per: bare(per).into(),
        allowed: amount(allowed)?,
        side: if side == "request" {
            Side::Requests
        } else {
            Side::Limits
        },
        found,
    };
    let length = words.len() - rest.len() + ending_length;
    Some((length, PastedErrorKind::OutOfRange(violation)))
}

fn above_limit(words: &[&str]) -> Parsed {
    let ([request, resource, last], rest) =
        strip_phrase(words, "Invalid value: * must be less than or equal to * *")?;
    if !last.starts_with("limit") {
        return None;
    }
    // Older servers do not say how large the limit is.
    let limit = match rest {
        ["of", limit, ..] => amount(limit),
        _ => None,
    };
    let length = words.len() - rest.len() + if limit.is_some() { 2 } else { 0 };
    let kind = PastedErrorKind::RequestAboveLimit {
        resource: resource.into(),
        request: amount(request)?,
        limit,
    };
    Some((length, kind))
}

/// `count` is such as `0/3`, and `words` are the reasons: `1 Too many pods, 2 Insufficient cpu.`
fn unschedulable(count: &str, words: &[&str]) -> Parsed {
    const LEADING_WORDS: usize = 4;
    let (_, total) = count.rsplit_once("0/")?;
    let nodes = total.parse().ok()?;
    let mut reasons: Vec<(u64, String)> = Vec::new();
    let mut length = LEADING_WORDS;
    let mut follows_comma = true;
    for word in words.iter().take_while(|word| **word != "preemption:") {
        length += 1;
        let unquoted = word.split(['"', '\\']).next().unwrap_or_default();
        let text = unquoted.trim_end_matches('\'');
        if follows_comma && let Ok(count) = text.parse() {
            reasons.push((count, String::new()));
        } else if let Some((_, reason)) = reasons.last_mut() {
            reason.extend([text, " "]);
        } else {
            // What rules out every node at once comes without a count.
            reasons.push((nodes, format!("{text} ")));
        }
        follows_comma = text.ends_with(',');
        let closes_quote = text.len() < word.len();
        if text.ends_with('.') || closes_quote {
            break;
        }
    }
    for (_, reason) in &mut reasons {
        reason.truncate(reason.trim_end_matches([' ', ',', '.']).len());
    }
    reasons.retain(|(_, reason)| !reason.is_empty());
    if reasons.is_empty() {
        return None;
    }
    Some((length, PastedErrorKind::Unschedulable { nodes, reasons }))
}

/// Notes the errors in an event's or a condition's message.
pub fn read_message(message: Node, found: &mut Inventory) {
    read(
        message.str().unwrap_or_default(),
        &|_| message.span(),
        found,
    );
}

pub fn read(text: &str, span_of: &dyn Fn(Range<usize>) -> Span, found: &mut Inventory) {
    for (range, pasted_error) in find_errors(text) {
        found.notes.push(InputNote {
            span: span_of(range),
            kind: NoteKind::PastedError(pasted_error),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(text: &str) -> Vec<PastedErrorKind> {
        find_errors(text)
            .into_iter()
            .map(|(_, pasted_error)| pasted_error.kind)
            .collect()
    }

    #[test]
    fn a_quota_error_is_read_from_a_wrapped_log_line() {
        let text = "{\"msg\":\"pods \\\"a-1\\\" is forbidden: exceeded quota: q, requested:\n  cpu=1,pods=1, used: cpu=2,pods=4, \
                    limited: cpu=2500m,pods=4\"}";
        let [
            (
                _,
                PastedError {
                    subject,
                    kind: PastedErrorKind::QuotaExceeded { quota, keys },
                },
            ),
        ] = &find_errors(text)[..]
        else {
            panic!("not one quota error");
        };
        assert_eq!((subject.as_deref(), quota.as_str()), (Some("a-1"), "q"));
        assert_eq!(
            keys.iter()
                .map(|key| key.hard.to_string())
                .collect::<Vec<_>>(),
            ["2500m", "4"]
        );
    }

    #[test]
    fn must_specify_is_read_in_both_wordings() {
        let keys = |text| match kinds(text).pop() {
            Some(PastedErrorKind::MustSpecify { keys, .. }) => format!("{keys:?}"),
            other => panic!("{other:?}"),
        };
        let new = "failed quota: q: must specify limits.cpu for: a,b; requests.memory for: a";
        assert_eq!(
            keys(new),
            r#"[("limits.cpu", ["a", "b"]), ("requests.memory", ["a"])]"#
        );
        assert_eq!(
            keys("failed quota: q: must specify cpu,memory"),
            r#"[("cpu", []), ("memory", [])]"#
        );
    }

    #[test]
    fn every_broken_rule_of_a_limit_range_is_read() {
        let text = "forbidden: [minimum memory usage per Container is 10Mi, but request is 1Mi, maximum cpu usage per Pod \
                    is 2.  No limit is specified, cpu max limit to request ratio per Container is 10, but provided ratio \
                    is 30.000000]";
        let shown = kinds(text).into_iter().map(|kind| match kind {
            PastedErrorKind::OutOfRange(own) => {
                (own.bound, own.side, own.found.map(Quantity::units))
            }
            other => panic!("{other:?}"),
        });
        let expected = [
            (RangeBound::Min, Side::Requests, Some(1 << 20)),
            (RangeBound::Max, Side::Limits, None),
            (RangeBound::Ratio, Side::Limits, Some(30)),
        ];
        assert_eq!(shown.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn the_scheduler_s_reasons_stop_before_preemption() {
        let text = "0/3 nodes are available: 1 node(s) had taint {a.io/b: }, that the pod didn't tolerate, 2 Insufficient \
                    cpu. preemption: 0/3 nodes are available: 3 No preemption victims found for incoming pod.";
        let reasons = vec![
            (
                1,
                "node(s) had taint {a.io/b: }, that the pod didn't tolerate".into(),
            ),
            (2, "Insufficient cpu".into()),
        ];
        assert_eq!(
            kinds(text),
            [PastedErrorKind::Unschedulable { nodes: 3, reasons }]
        );
    }
}
