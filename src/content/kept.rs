//! What a designer has fixed by hand in a generated map.

use super::field::{Style, record};
use super::{Prefab, Ref};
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
