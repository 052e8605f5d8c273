//! What is worked out only when someone looks.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::facts::Facts;

/// An explanation or a what-if. The page can ask those that `session/queries.rs` lists.
pub trait Query: Serialize + DeserializeOwned {
    const NAME: &'static str;
    type Answer: Serialize + DeserializeOwned;

    fn answer(self, facts: &Facts) -> Self::Answer;
}
