//! The characters of a prefab that mean nothing, which would otherwise vanish from its map in silence.

use std::collections::BTreeMap;
use std::fmt;

use super::legend::Legend;
use crate::content::{ACCESS, LayerId, Library, Prefab};
use crate::grid::Pos;

pub struct UndefinedMark {
    pub layer: LayerId,
    pub glyph: char,
    /// Never empty.
    pub cells: Vec<Pos>,
}

impl UndefinedMark {
    pub fn message(&self) -> String {
        let glyph = self.glyph;
        match self.layer {
            LayerId::Terrain => format!("no tile has the glyph {glyph:?}"),
            LayerId::Machines => format!("no machine has the glyph {glyph:?}"),
            LayerId::Script => format!("script {glyph:?} has no reference"),
            LayerId::Decoration(_) => format!("decoration {glyph:?} has no picture"),
        }
    }
}

impl fmt::Display for UndefinedMark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cell {}: {}", self.cells[0], self.message())
    }
}

pub fn undefined_marks(prefab: &Prefab, library: &Library, legend: &Legend) -> Vec<UndefinedMark> {
    let is_defined = |layer, glyph| match layer {
        LayerId::Terrain => legend.by_glyph(glyph).is_some(),
        LayerId::Machines => library.machine_with_glyph(glyph).is_some(),
        LayerId::Script => glyph == ACCESS || prefab.refs.contains_key(&glyph),
        // It changes nothing in play, so it stops no map from being made.
        LayerId::Decoration(_) => true,
    };
    let mut marks = Vec::new();
    for layer in LayerId::ALL {
        let mut undefined: BTreeMap<char, Vec<Pos>> = BTreeMap::new();
        for (pos, glyph) in prefab[layer].marks() {
            if !is_defined(layer, glyph) {
                undefined.entry(glyph).or_default().push(pos);
            }
        }
        marks.extend(undefined.into_iter().map(|(glyph, cells)| UndefinedMark {
            layer,
            glyph,
            cells,
        }));
    }
    marks
}
