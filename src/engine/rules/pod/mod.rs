use super::Rule;
pub const RULES: &[Rule] = &[];
pub fn make_guaranteed(_: &crate::engine::facts::Facts, _: &crate::engine::kube::Deployed) -> Vec<super::fix::Fix> {
    Vec::new()
}
