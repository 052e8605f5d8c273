//! The sentences with which a cluster refuses a pod, wherever they stand: in events, logs or a chat.

use std::ops::Range;

use crate::engine::model::{
    InputNote, Inventory, NoteKind, OutOfRange, Overrun, PastedError, PastedErrorKind, RangeBound,
    RequiredScope, Side, Span,
};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::syntax::Node;

/// No sentence is looked for further than this from its first word, which keeps the search linear.
const MAX_WORDS: usize = 120;

/// Goes by words, so that a sentence may be wrapped over lines.
pub fn complaints(text: &str) -> Vec<(Range<usize>, PastedError)> {
    if ![
        "quota:",
        "scopes:",
        "Container",
        "Pod",
        "PersistentVolumeClaim",
        "available:",
        "Invalid",
    ]
    .iter()
    .any(|word| text.contains(word))
    {
        return Vec::new();
    }
    let words: Vec<&str> = text.split_ascii_whitespace().collect();
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let (mut found, mut subject, mut at) = (Vec::new(), None, 0);
    while at < words.len() {
        let ahead = &words[at..words.len().min(at + MAX_WORDS)];
        if let [name, "is", "forbidden:" | "invalid:", ..] = ahead {
            subject = Some(bounded_name(bare(name)));
        }
        let kind = match ahead {
            ["preemption:", _, "nodes", ..] => {
                at += 2;
                continue;
            }
            [count, "nodes", "are", "available:", reasons @ ..] => unschedulable(count, reasons),
            [_, "quota:", ..] => quota_exceeded(ahead).or_else(|| must_specify(ahead)),
            [_, "quota", "to", "match", "these", "scopes:", list @ ..] => no_quota_for_scopes(list),
            ["Invalid", "value:", ..] => above_limit(ahead),
            _ => out_of_range(ahead),
        };
        let Some((length, kind)) = kind else {
            at += 1;
            continue;
        };
        let last = ahead[length.min(ahead.len()) - 1];
        let subject = subject
            .clone()
            .filter(|_| !matches!(kind, PastedErrorKind::Unschedulable { .. }));
        found.push((
            offset(ahead[0])..offset(last) + last.len(),
            PastedError { subject, kind },
        ));
        at += length;
    }
    found
}

/// An objection, and how many words it took.
type Parsed = Option<(usize, PastedErrorKind)>;

/// A word without the quotes, brackets and punctuation around it.
fn bare(word: &str) -> &str {
    let word = word.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
    word.split(['"', '\\', '\''])
        .next()
        .unwrap_or_default()
        .trim_end_matches(|c: char| !c.is_ascii_alphanumeric())
}

fn amount(word: &str) -> Option<Quantity> {
    Some(bare(word))
        .filter(|word| word.starts_with(|c: char| c.is_ascii_digit()))?
        .parse()
        .ok()
}

fn quota_exceeded(words: &[&str]) -> Parsed {
    let [
        verb,
        _,
        quota,
        "requested:",
        requested,
        "used:",
        used,
        "limited:",
        hard,
        ..,
    ] = words
    else {
        return None;
    };
    let pairs = |list| {
        bare(list)
            .split(',')
            .filter_map(|pair| pair.split_once('='))
    };
    let rows = pairs(requested).zip(pairs(used)).zip(pairs(hard));
    let overrun =
        |(((key, requested), (_, used)), (hard_key, hard)): (((&str, _), (_, _)), (&str, _))| {
            let overrun = Overrun {
                key: key.into(),
                requested: amount(requested)?,
                used: amount(used)?,
                hard: amount(hard)?,
            };
            (key == hard_key).then_some(overrun)
        };
    let keys: Vec<Overrun> = rows.filter_map(overrun).collect();
    (verb.ends_with("xceeded") && !keys.is_empty()).then(|| {
        (
            9,
            PastedErrorKind::QuotaExceeded {
                quota: bare(quota).into(),
                keys,
            },
        )
    })
}

/// `words` are Go's print of the scopes: `[{PriorityClass In [a b]} {Terminating Exists []}]`.
fn no_quota_for_scopes(words: &[&str]) -> Parsed {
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
    let length = "insufficient quota to match these scopes:"
        .split(' ')
        .count()
        + last
        + 1;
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
    let (bound, resource, per, allowed, rest) = match words {
        [
            bound,
            resource,
            "usage",
            "per",
            per,
            "is",
            allowed,
            rest @ ..,
        ] => {
            let bound = if bound.ends_with("minimum") {
                RangeBound::Min
            } else {
                RangeBound::Max
            };
            (bound, resource, per, allowed, rest)
        }
        [
            resource,
            "max",
            "limit",
            "to",
            "request",
            "ratio",
            "per",
            per,
            "is",
            allowed,
            rest @ ..,
        ] => (RangeBound::Ratio, resource, per, allowed, rest),
        _ => return None,
    };
    let (side, found, length) = match rest {
        ["but", "provided", "ratio", "is", ratio, ..] => (&"limit", Some(amount(ratio)?), 5),
        ["but", "no", side, ..] => (side, None, 9),
        ["but", side, "is", found, ..] => (side, Some(amount(found)?), 4),
        ["No", side, ..] => (side, None, 4),
        _ => return None,
    };
    let side = if *side == "request" {
        Side::Requests
    } else {
        Side::Limits
    };
    let (resource, per) = (bare(resource).into(), bare(per).into());
    let breach = OutOfRange {
        bound,
        resource,
        per,
        allowed: amount(allowed)?,
        side,
        found,
    };
    Some((
        words.len() - rest.len() + length,
        PastedErrorKind::OutOfRange(breach),
    ))
}

fn above_limit(words: &[&str]) -> Parsed {
    let [
        _,
        _,
        request,
        "must",
        "be",
        "less",
        "than",
        "or",
        "equal",
        "to",
        resource,
        last,
        rest @ ..,
    ] = words
    else {
        return None;
    };
    // Older servers do not say how large the limit is.
    let limit = if let ["of", limit, ..] = rest {
        amount(limit)
    } else {
        None
    };
    let kind = PastedErrorKind::RequestAboveLimit {
        resource: (*resource).into(),
        request: amount(request)?,
        limit,
    };
    last.starts_with("limit")
        .then_some((if limit.is_some() { 14 } else { 12 }, kind))
}

fn unschedulable(count: &str, words: &[&str]) -> Parsed {
    let nodes = count.rsplit_once("0/")?.1.parse().ok()?;
    let mut reasons: Vec<(u64, String)> = Vec::new();
    let mut length = 0;
    let mut starts_reason = true;
    for word in words.iter().take_while(|word| **word != "preemption:") {
        length += 1;
        let text = word
            .split(['"', '\\'])
            .next()
            .unwrap_or_default()
            .trim_end_matches('\'');
        match (
            text.parse().ok().filter(|_| starts_reason),
            reasons.last_mut(),
        ) {
            (Some(nodes), _) => reasons.push((nodes, String::new())),
            (None, Some((_, reason))) => reason.extend([text, " "]),
            // What rules out every node at once comes without a count.
            (None, None) => reasons.push((nodes, [text, " "].concat())),
        }
        starts_reason = text.ends_with(',');
        if text.ends_with('.') || text.len() < word.len() {
            break;
        }
    }
    for (_, reason) in &mut reasons {
        reason.truncate(reason.trim_end_matches([' ', ',', '.']).len());
    }
    reasons.retain(|(_, reason)| !reason.is_empty());
    (!reasons.is_empty()).then_some((
        4 + length,
        PastedErrorKind::Unschedulable { nodes, reasons },
    ))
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
    for (range, pasted_error) in complaints(text) {
        found.notes.push(InputNote {
            span: span_of(range),
            kind: NoteKind::PastedError(pasted_error),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn objections(text: &str) -> Vec<PastedErrorKind> {
        complaints(text)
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
        ] = &complaints(text)[..]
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
        let keys = |text| match objections(text).pop() {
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
        let shown = objections(text).into_iter().map(|kind| match kind {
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
            objections(text),
            [PastedErrorKind::Unschedulable { nodes: 3, reasons }]
        );
    }
}
