//! The pictures that a scene is made of.

use std::sync::Arc;

use super::art_set::ArtSet;
use super::choose::{Chooser, StackId};
use super::scene::Scene;
use crate::grid::{Grid, Pos};

/// For each cell of a scene, a stack of pictures in layers. A cell's are chosen when they are first asked for.
///
/// Cells that look alike share a stack, so a cell takes four bytes however many layers it has.
#[derive(Debug)]
pub struct Art {
    scene: Arc<Scene>,
    cells: Grid<Option<StackId>>,
    chooser: Chooser,
}

impl Art {
    pub fn new(scene: Arc<Scene>) -> Self {
        Self {
            cells: Grid::new(scene.size(), None),
            chooser: Chooser::new(&scene.art_set),
            scene,
        }
    }

    /// Moves on to a later state of the same map, forgetting only the cells that changed. Every stack stays as it is.
    ///
    /// Says whether it could: the scene has to be of the same size, in the very same art set.
    #[cfg(feature = "gui")]
    pub fn follow(&mut self, scene: &Arc<Scene>) -> bool {
        if !Arc::ptr_eq(&scene.art_set, &self.scene.art_set) || scene.size() != self.scene.size() {
            return false;
        }
        for pos in self.scene.changes(scene).iter() {
            self.cells[pos] = None;
        }
        self.scene = scene.clone();
        true
    }

    #[inline]
    pub fn stack_at(&mut self, pos: Pos) -> StackId {
        *self.cells[pos].get_or_insert_with(|| {
            self.chooser.choose(
                &self.scene.art_set,
                self.scene.appearance(pos),
                self.scene.icons_at(pos),
            )
        })
    }

    pub(super) fn art_set(&self) -> &ArtSet {
        &self.scene.art_set
    }

    pub(super) fn chooser(&self) -> &Chooser {
        &self.chooser
    }
}
