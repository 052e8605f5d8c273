//! Pools, as the NodePool objects that mean the same.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::model::Pool;
use crate::engine::read::syntax::yaml_string;

/// In JSON it is the YAML alone. The page gets the pools too, to put them in its form.
#[derive(Clone, Debug, PartialEq)]
pub struct NodePools {
    pub yaml: String,
    pub pools: Vec<Pool>,
}

impl NodePools {
    pub fn new(pools: Vec<Pool>) -> NodePools {
        NodePools {
            yaml: pools_as_yaml(&pools),
            pools,
        }
    }
}

impl Serialize for NodePools {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.yaml.serialize(serializer)
        } else {
            self.pools.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for NodePools {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<NodePools, D::Error> {
        if !deserializer.is_human_readable() {
            return Vec::deserialize(deserializer).map(NodePools::new);
        }
        Ok(NodePools {
            yaml: String::deserialize(deserializer)?,
            pools: Vec::new(),
        })
    }
}

pub fn pools_as_yaml(pools: &[Pool]) -> String {
    pools.iter().map(object).collect::<Vec<_>>().join("---\n")
}

fn object(pool: &Pool) -> String {
    let mut yaml = format!(
        "apiVersion: podfit/v1\nkind: NodePool\nmetadata:\n  name: {}\nspec:\n",
        yaml_string(pool.name.trim())
    );
    let mut pool = pool.clone();
    for (field, key) in Pool::FIELDS {
        let text = pool.field_mut(field).trim();
        let is_number = text
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.');
        if !text.is_empty() {
            yaml += &format!(
                "  {key}: {}\n",
                if is_number {
                    text.to_owned()
                } else {
                    yaml_string(text).into_owned()
                }
            );
        }
    }
    yaml + if pool.spot { "  spot: true\n" } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Settings, Source, analyze};

    #[test]
    fn the_text_gives_the_cluster_that_the_form_does() {
        let [name, instance_type, count, labels, taints, price] = [
            "no",
            "t3.large",
            "2",
            "a=b, c=on",
            "a=b:NoSchedule",
            "$0.10",
        ]
        .map(String::from);
        let form = [Pool {
            name,
            instance_type,
            count,
            labels,
            taints,
            price,
            spot: true,
            ..Pool::default()
        }];
        let from_text = analyze(
            &[Source::new("pools", pools_as_yaml(&form))],
            &Settings::default(),
        );
        let from_form = analyze(
            &[],
            &Settings {
                pools: form.to_vec(),
                ..Settings::default()
            },
        );
        assert_eq!(from_text.nodes, from_form.nodes);
        let [text, form] = [from_text, from_form]
            .map(|report| report.cluster.map(|cluster| (cluster.pools, cluster.cost)));
        assert!(text.is_some() && text == form);
    }
}
