//! Writing the form as a manifest.

use super::form::{Container, FIELDS, Form, QUOTA_KEYS};
use crate::engine::model::{Role, Side};
use crate::engine::read::syntax::yaml_string;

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
        let replicas = self.replicas.unwrap_or(1);
        let mut text = format!("{HEAD}  replicas: {replicas}\n");
        let bounds = [
            ("maxSurge", &self.surge),
            ("maxUnavailable", &self.unavailable),
        ];
        let bounds = mapping("rollingUpdate", &mut bounds.into_iter(), portion);
        text += &indent(&nest("strategy", &bounds), 1);
        text += TEMPLATE;
        for (key, is_init) in [("initContainers", true), ("containers", false)] {
            let listed = self
                .containers
                .iter()
                .enumerate()
                .filter(|(_, it)| (it.role != Role::Regular) == is_init);
            let items: String = listed
                .map(|(index, it)| it.item(&self.container_name(index)))
                .collect();
            text += &indent(&nest(key, &items), 3);
        }
        if let Some(max) = self.max_replicas {
            text += &format!(
                "{AUTOSCALER}  minReplicas: {}\n  maxReplicas: {max}\n",
                replicas.clamp(1, max.max(1))
            );
        }
        let hard = mapping(
            "hard",
            &mut QUOTA_KEYS.into_iter().zip(&self.quota),
            quantity,
        );
        if !hard.is_empty() {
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
            let fields = FIELDS
                .iter()
                .zip(&self.amounts)
                .filter(|(field, _)| field.side == side);
            mapping(
                side.key(),
                &mut fields.map(|(field, text)| (field.resource, text)),
                quantity,
            )
        };
        nest("resources", &Side::BOTH.map(side).concat())
    }

    fn item(&self, name: &str) -> String {
        let restart = if self.role == Role::Sidecar {
            "  restartPolicy: Always\n"
        } else {
            ""
        };
        format!(
            "- name: {name}\n  image: example.com/{name}\n{restart}{}",
            indent(&self.resources(), 1)
        )
    }
}

/// `key:` over the entries that are not blank, or nothing if all are.
fn mapping(
    key: &str,
    entries: &mut dyn Iterator<Item = (&str, &String)>,
    write: fn(&str) -> String,
) -> String {
    let set = entries.filter(|(_, text)| !text.trim().is_empty());
    nest(
        key,
        &set.map(|(name, text)| format!("{name}: {}\n", write(text.trim())))
            .collect::<String>(),
    )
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

/// A count must be a YAML number, and a percentage a string.
fn portion(text: &str) -> String {
    text.parse::<u32>()
        .map_or_else(|_| quantity(text), |pods| pods.to_string())
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test]
    fn typed_text_cannot_leave_its_field() {
        let container = Container::new(Role::Regular, ["010", "", " 1Gi ", "x\"\nkind: y"]);
        let expected = "resources:\n  requests:\n    cpu: \"010\"\n    memory: 1Gi\n  limits:\n    memory: \"x\\\"\\nkind: y\"\n";
        assert_eq!(container.resources(), expected);
        assert_eq!(Container::default().resources(), "");
    }
}
