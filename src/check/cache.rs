//! What earlier checks found in each prefab. A quarter is checked beside its whole pool, and a stroke
//! on one quarter must not have all the others proved again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Fault;
use super::seams::Outline;
use crate::content::{Kind, Library, Prefab, Role};

/// What checking a prefab on its own gave.
pub(super) struct CheckedPrefab {
    pub faults: Vec<Fault>,
    /// One for each way that its variants look to a neighbour. None if it could not be walked.
    pub outlines: Vec<Outline>,
}

/// By name.
pub(super) type CheckedPrefabs = BTreeMap<String, Arc<CheckedPrefab>>;

/// Clones share what is kept, so that a check on another thread can add to it.
#[derive(Clone, Default)]
pub struct CheckCache(Arc<Mutex<(Library, CheckedPrefabs)>>);

impl CheckCache {
    /// The results that still hold in a library. No prefab's depends on a quarter but itself, and
    /// any other change may bear on them all.
    pub(super) fn still_true_in(&self, library: &Library) -> CheckedPrefabs {
        let (earlier, checked) = &*self.lock();
        let is_quarter = |name| {
            [earlier, library]
                .iter()
                .filter_map(|library| library.find::<Prefab>(name))
                .all(|prefab| prefab.role == Role::Quarter)
        };
        let mut checked = checked.clone();
        for &kind in Kind::ALL {
            for name in earlier.differences(library, kind) {
                if kind != Kind::Prefab || !is_quarter(name) {
                    return CheckedPrefabs::new();
                }
                checked.remove(name);
            }
        }
        checked
    }

    pub(super) fn keep(&self, library: &Library, checked: CheckedPrefabs) {
        *self.lock() = (library.clone(), checked);
    }

    fn lock(&self) -> MutexGuard<'_, (Library, CheckedPrefabs)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
