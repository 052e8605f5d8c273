//! Writing the form as a manifest.

use super::form::{AMOUNTS, Container, Form, QUOTA_KEYS};
use crate::engine::model::{Role, Side};
use crate::engine::read::syntax::yaml_string;
use crate::web::ui::parse_count;

const HEAD: &str = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: app\nspec:\n";
const TEMPLATE: &str = "  selector:
    matchLabels:
      app: app
  template:
    metadata:
      labels:
        app: app
    spec:
";
const AUTOSCALER: &str = "---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: app
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: app
";
const QUOTA: &str = "---\napiVersion: v1\nkind: ResourceQuota\nmetadata:\n  name: quota\nspec:\n";

impl Form {
    /// A Deployment, with its autoscaler and its quota if the form has them.
    pub fn manifest(&self) -> String {
        let replicas = match self.replicas.trim() {
            "" => "1".to_owned(),
            typed => count(typed),
        };
        let mut text = format!("{HEAD}  replicas: {replicas}\n");
        let bounds = [
            ("maxSurge", &self.surge),
            ("maxUnavailable", &self.unavailable),
        ];
        text += &indent(
            &nest("strategy", &mapping("rollingUpdate", bounds, count)),
            1,
        );
        text += TEMPLATE;

        let (mut init_containers, mut containers) = (String::new(), String::new());
        for (index, container) in self.containers.iter().enumerate() {
            let item = container.item(&self.container_name(index));
            match container.role {
                Role::Regular => containers += &item,
                Role::Sidecar | Role::Init => init_containers += &item,
            }
        }
        text += &indent(&nest("initContainers", &init_containers), 3);
        text += &indent(&nest("containers", &containers), 3);

        if let Ok(Some(max)) = parse_count(&self.max_replicas) {
            let min = self.replica_count().clamp(1, max.max(1));
            text += &format!("{AUTOSCALER}  minReplicas: {min}\n  maxReplicas: {max}\n");
        }
        if self.has_quota() {
            let hard = mapping("hard", QUOTA_KEYS.into_iter().zip(&self.quota), quantity);
            text += QUOTA;
            text += &indent(&hard, 1);
        }
        text
    }
}

impl Container {
    /// Its `resources:` block; empty if nothing is set.
    pub fn resources(&self) -> String {
        let side = |side: Side| {
            let amounts = AMOUNTS.iter().zip(&self.amounts);
            let own = amounts.filter(|(amount, _)| amount.side == side);
            mapping(
                side.key(),
                own.map(|(amount, text)| (amount.resource, text)),
                quantity,
            )
        };
        nest("resources", &Side::BOTH.map(side).concat())
    }

    fn item(&self, name: &str) -> String {
        let mut item = format!("- name: {name}\n  image: example.com/{name}\n");
        if self.role == Role::Sidecar {
            item += "  restartPolicy: Always\n";
        }
        item + &indent(&self.resources(), 1)
    }
}

/// `key:` over the entries that are not blank, or nothing if all are.
fn mapping<'a>(
    key: &str,
    entries: impl IntoIterator<Item = (&'a str, &'a String)>,
    write: fn(&str) -> String,
) -> String {
    let mut body = String::new();
    for (name, text) in entries {
        if !text.trim().is_empty() {
            body += &format!("{name}: {}\n", write(text.trim()));
        }
    }
    nest(key, &body)
}

fn nest(key: &str, body: &str) -> String {
    if body.is_empty() {
        String::new()
    } else {
        format!("{key}:\n{}", indent(body, 1))
    }
}

fn indent(text: &str, levels: usize) -> String {
    text.lines()
        .map(|line| format!("{}{line}\n", "  ".repeat(levels)))
        .collect()
}

fn quantity(text: &str) -> String {
    yaml_string(text).into_owned()
}

/// A count must be a YAML number, and anything else a string.
fn count(text: &str) -> String {
    match parse_count(text) {
        Ok(Some(count)) => count.to_string(),
        _ => yaml_string(text).into_owned(),
    }
}
