//! An object of any kind.

use std::rc::Rc;

use super::{
    Autoscaler, Budget, Claim, Feature, FieldError, Injector, KarpenterPool, LimitRange, Node,
    NodeClass, Observation, PoolSpec, PriorityClass, Provisioning, Quota, ResourceList,
    RuntimeClass, Service, Span, Spanned, Volume, Workload, WorkloadKind,
};

#[derive(Clone, Debug, Hash)]
pub struct Object {
    pub meta: Meta,
    pub body: Body,
    /// What the API server would refuse it for, as far as reading alone can tell.
    pub field_errors: Vec<FieldError>,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Meta {
    /// The API group: `apps`, or empty for the core.
    pub group: String,
    pub kind: String,
    /// Its `name`, or else its `generateName`.
    pub name: String,
    /// The server makes up the rest of the name, so two such objects are never the same one.
    pub name_is_generated: bool,
    pub namespace: Option<String>,
    pub labels: Labels,
    /// Those of its annotations that a mesh or another webhook reads.
    pub mesh: Labels,
    /// The owner reference that is its controller.
    pub owner: Option<Reference>,
    /// It came from a cluster, and so exists already: it has a `uid`, a `creationTimestamp` or a
    /// `status` that is not empty.
    pub live: bool,
    /// Only `helm test` creates it, and the input does not show that it has.
    pub is_helm_test: bool,
    /// Its operator also places its pods by rules that podfit does not follow.
    pub has_unknown_placement: bool,
    /// Those of its fields that versions treat differently, and that its body does not hold.
    pub features: Vec<Spanned<Feature>>,
    /// Where a finding about the whole object points: its name, or else its first line.
    pub span: Span,
}

/// Another object in the same namespace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reference {
    pub kind: String,
    pub name: String,
}

/// Labels or a node selector, in the order written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Labels(pub Vec<(String, String)>);

impl Labels {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(own, _)| own == key)
            .map(|(_, value)| value.as_str())
    }
}

#[derive(Clone, Debug, Hash)]
pub enum Body {
    Workload(Rc<Workload>),
    Autoscaler(Rc<Autoscaler>),
    Budget(Rc<Budget>),
    LimitRange(Rc<LimitRange>),
    Quota(Rc<Quota>),
    Claim(Rc<Claim>),
    Service(Service),
    RuntimeClass(Rc<RuntimeClass>),
    PriorityClass(PriorityClass),
    StorageClass {
        is_default: bool,
        provisioning: Rc<Provisioning>,
    },
    Volume(Rc<Volume>),
    Node(Rc<Node>),
    /// podfit's own `NodePool`.
    Pool(Rc<PoolSpec>),
    KarpenterPool(Rc<KarpenterPool>),
    NodeClass(NodeClass),
    WorkloadKind(Rc<WorkloadKind>),
    Injector(Rc<Injector>),
    ServingRuntime(Rc<super::ServingRuntime>),
    Namespace,
    /// Measurements and incidents, which are no object of the cluster's: never refused, counted or
    /// taken for a duplicate.
    Observed(Vec<Observation>),
    /// A namespaced object that matters only to a quota's count, such as a ConfigMap.
    Counted,
}

impl Object {
    pub fn workload(&self) -> Option<&Workload> {
        match &self.body {
            Body::Workload(workload) => Some(workload),
            _ => None,
        }
    }

    /// A value that the totals may rest on could not be read.
    pub fn has_unread_values(&self) -> bool {
        let has_unparsable =
            |list: &&ResourceList| list.entries.iter().any(|entry| entry.value.is_err());
        let is_definition = matches!(self.body, Body::WorkloadKind(_) | Body::Injector(_));
        let mut errors = self.field_errors.iter();
        errors.any(|error| is_definition || error.leaves_uncounted())
            || self.body.resource_lists().iter().any(has_unparsable)
    }
}

impl Body {
    /// Every list of amounts that is written in it.
    pub fn resource_lists(&self) -> Vec<&ResourceList> {
        match self {
            Body::Workload(workload) => workload.resource_lists(),
            Body::LimitRange(limit_range) => {
                let items = limit_range.items.iter();
                items
                    .flat_map(|item| {
                        [
                            &item.min,
                            &item.max,
                            &item.default,
                            &item.default_request,
                            &item.max_ratio,
                        ]
                    })
                    .collect()
            }
            Body::Quota(quota) => vec![&quota.hard],
            Body::Claim(claim) => vec![&claim.requests],
            Body::RuntimeClass(class) => vec![&class.overhead],
            Body::KarpenterPool(pool) => vec![&pool.limits],
            Body::Node(node) => vec![&node.capacity, &node.allocatable],
            _ => Vec::new(),
        }
    }
}
