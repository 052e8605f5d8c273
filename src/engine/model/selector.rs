//! Tests on labels.

use super::Labels;

/// `matchLabels` and `matchExpressions` together. An empty one matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selector(pub Vec<Requirement>);

impl Selector {
    /// Upstream's `labels.Nothing()`.
    pub fn nothing() -> Selector {
        Selector(vec![Requirement {
            key: String::new(),
            operator: Operator::In,
            values: Vec::new(),
        }])
    }

    /// `matchLabels`.
    pub fn of(labels: &Labels) -> Selector {
        let same = |(key, value): &(String, String)| Requirement::new(key, Operator::In, value);
        Selector(labels.0.iter().map(same).collect())
    }

    pub fn matches(&self, labels: &Labels) -> bool {
        self.0
            .iter()
            .all(|requirement| requirement.holds_for(labels.get(&requirement.key)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requirement {
    pub key: String,
    pub operator: Operator,
    pub values: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
    Gt,
    Lt,
}

impl Requirement {
    pub fn new(key: &str, operator: Operator, value: &str) -> Requirement {
        Requirement {
            key: key.to_owned(),
            operator,
            values: vec![value.to_owned()],
        }
    }

    /// Whether it holds where its key has this value, or none.
    pub fn holds_for(&self, value: Option<&str>) -> bool {
        let is_listed = || {
            self.values
                .iter()
                .any(|listed| Some(listed.as_str()) == value)
        };
        let numbers = || {
            Some((
                value?.parse::<i64>().ok()?,
                self.values.first()?.parse::<i64>().ok()?,
            ))
        };
        match self.operator {
            Operator::In => is_listed(),
            Operator::NotIn => !is_listed(),
            Operator::Exists => value.is_some(),
            Operator::DoesNotExist => value.is_none(),
            Operator::Gt => numbers().is_some_and(|(value, bound)| value > bound),
            Operator::Lt => numbers().is_some_and(|(value, bound)| value < bound),
        }
    }
}

/// As `kubectl --selector` takes it.
impl std::fmt::Display for Requirement {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (key, values) = (&self.key, self.values.join(","));
        match self.operator {
            Operator::In if self.values.len() == 1 => write!(out, "{key}={values}"),
            Operator::In => write!(out, "{key} in ({values})"),
            Operator::NotIn => write!(out, "{key} notin ({values})"),
            Operator::Exists => write!(out, "{key}"),
            Operator::DoesNotExist => write!(out, "!{key}"),
            Operator::Gt => write!(out, "{key}>{values}"),
            Operator::Lt => write!(out, "{key}<{values}"),
        }
    }
}
