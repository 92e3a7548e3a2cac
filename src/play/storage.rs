//! Helpers for how a game's state is written in a recording.

/// For fields that are left out when unused, so that earlier recordings keep their digests.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Stores a map whose keys are cells as a list of pairs, since JSON's keys are strings.
pub mod by_cell {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::grid::Pos;

    pub fn serialize<S: Serializer, T: Serialize>(
        map: &BTreeMap<Pos, T>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
        from: D,
    ) -> Result<BTreeMap<Pos, T>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().collect())
    }
}
