//! A machine.

#[derive(Clone, Debug, Default)]
pub struct Node {}
