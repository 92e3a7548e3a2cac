//! The pictures that a scene is made of.

use std::sync::Arc;

use super::choose::choose;
use super::scene::Scene;
use super::stacks::{StackId, Stacks};
use crate::grid::{Grid, Pos, Rect, Size};

/// The side of the squares of cells whose pictures are chosen together.
pub const CHUNK: i32 = 32;

/// For each cell of a scene, a stack of pictures in layers. They are chosen when they are first asked for.
///
/// Cells that look alike share a stack, so a cell takes four bytes however many layers it has.
#[derive(Debug)]
pub struct Art {
    scene: Arc<Scene>,
    /// Row by row.
    chunks: Vec<Chunk>,
    stacks: Stacks,
}

#[derive(Clone, Debug, Default)]
struct Chunk {
    cells: Option<Grid<StackId>>,
    /// The indices of the scene's decoration that may show on it.
    decoration: Vec<usize>,
}

impl Art {
    pub fn new(scene: Arc<Scene>) -> Self {
        let mut art = Self {
            chunks: vec![Chunk::default(); chunks_of(scene.size()).area()],
            stacks: Stacks::default(),
            scene,
        };
        art.sort_decoration();
        art
    }

    fn sort_decoration(&mut self) {
        for chunk in &mut self.chunks {
            chunk.decoration.clear();
        }
        for (index, shown) in self.scene.decoration.iter().enumerate() {
            for chunk in chunks_under(shown.extent(), self.scene.size()) {
                self.chunks[chunk].decoration.push(index);
            }
        }
    }

    /// Moves on to another scene, forgetting only the parts that differ. Every stack stays as it is.
    ///
    /// Says whether it could: the scene has to be in the very same art set.
    #[cfg(feature = "gui")]
    pub fn follow(&mut self, scene: &Arc<Scene>) -> bool {
        let old = &self.scene;
        if !Arc::ptr_eq(&scene.art_set, &old.art_set) {
            return false;
        }
        if (scene.size(), scene.origin) == (old.size(), old.origin) {
            old.changes(scene, |area| {
                for chunk in chunks_under(area, scene.size()) {
                    self.chunks[chunk].cells = None;
                }
            });
        } else {
            self.chunks = vec![Chunk::default(); chunks_of(scene.size()).area()];
        }
        self.scene = scene.clone();
        self.sort_decoration();
        true
    }

    #[inline]
    pub fn stack_at(&mut self, pos: Pos) -> StackId {
        let corner = Pos::new(pos.x - pos.x % CHUNK, pos.y - pos.y % CHUNK);
        let scene = &self.scene;
        let chunk = &mut self.chunks
            [(pos.y / CHUNK * chunks_of(scene.size()).width + pos.x / CHUNK) as usize];
        let cells = chunk.cells.get_or_insert_with(|| {
            let area = Rect::at(corner, Size::new(CHUNK, CHUNK)).clipped(scene.size().rect());
            let decoration: Vec<_> = chunk
                .decoration
                .iter()
                .map(|&index| &scene.decoration[index])
                .collect();
            choose(scene, area, &decoration, &mut self.stacks)
        });
        cells[pos - corner]
    }

    pub(super) fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub(super) fn stacks(&self) -> &Stacks {
        &self.stacks
    }
}

fn chunks_of(map: Size) -> Size {
    Size::new(
        (map.width + CHUNK - 1) / CHUNK,
        (map.height + CHUNK - 1) / CHUNK,
    )
}

/// The columns and rows of the chunks that an area touches.
pub fn chunks_touching(area: Rect) -> Rect {
    let chunk = |pos: Pos| Pos::new(pos.x.div_euclid(CHUNK), pos.y.div_euclid(CHUNK));
    Rect {
        min: chunk(area.min),
        max: chunk(area.max),
    }
}

/// The indices of the chunks of a map that an area touches.
fn chunks_under(area: Rect, map: Size) -> impl Iterator<Item = usize> {
    let all = chunks_of(map);
    chunks_touching(area)
        .clipped(all.rect())
        .cells()
        .map(move |pos| (pos.y * all.width + pos.x) as usize)
}
