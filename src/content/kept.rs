//! What a designer has fixed by hand in a generated map.

use super::field::{Style, record};
use super::{Layout, Prefab, Preset, Ref};
use crate::error::Result;
use crate::grid::Pos;

record! {
    /// A piece of a region. Its blank cells are generated.
    pub struct Kept terse [at] {
        /// A prefab of the project, as it is painted.
        prefab: Option<Ref<Prefab>> = None, "Prefab";
        /// Where its top left cell lies.
        at: Pos = Pos::default(), "At";
        /// Cells that are stored here, in place of a prefab of the project.
        cells: Option<Prefab> = None, "Cells", Style::Hidden;
    }

    /// A room of a dungeon that is the same on every seed, though the layout moves it.
    pub struct Pin terse [prefab] {
        /// The Room that it always is.
        prefab: Ref<Prefab> = Ref::default(), "Prefab";
        /// That Room as it lay when it was pinned, with all that was in it. No pass changes these.
        cells: Option<Prefab> = None, "Cells", Style::Hidden;
    }
}

impl Preset {
    /// The prefabs that are stored in it.
    pub(crate) fn own_prefabs(&self) -> Vec<&Prefab> {
        match &self.map {
            Layout::Region(region) => region.kept.iter().flat_map(|kept| &kept.cells).collect(),
            Layout::Dungeon(dungeon) => dungeon
                .rooms
                .iter()
                .flat_map(|room| &room.pin)
                .flat_map(|pin| &pin.cells)
                .collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn own_prefabs_mut(&mut self) -> Vec<&mut Prefab> {
        match &mut self.map {
            Layout::Region(region) => region
                .kept
                .iter_mut()
                .flat_map(|kept| &mut kept.cells)
                .collect(),
            Layout::Dungeon(dungeon) => dungeon
                .rooms
                .iter_mut()
                .flat_map(|room| &mut room.pin)
                .flat_map(|pin| &mut pin.cells)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Squares off its own prefabs as they were typed.
    pub(super) fn settle(&mut self) -> Result<()> {
        self.own_prefabs_mut()
            .into_iter()
            .try_for_each(|prefab| prefab.settle().map_err(|error| error.within("cells")))
    }
}
