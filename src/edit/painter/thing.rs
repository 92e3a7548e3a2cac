//! The selected thing, and the clicks and drags that select it, move it and point it at others.

use super::{Change, Painter, Tool};
use crate::content::{Layer, LayerId, Library, Prefab};
use crate::edit::pointing::{door_glyphs, lay_door};
use crate::edit::{Aim, Ink, things};
use crate::grid::Pos;

impl Painter {
    /// The cell whose values are on show.
    pub fn thing(&self, prefab: &Prefab) -> Option<Pos> {
        self.thing.filter(|&at| prefab.size().contains(at))
    }

    pub fn select_thing(&mut self, at: Option<Pos>) {
        self.thing = at;
        self.edits_all_alike = false;
        self.aim = None;
    }

    /// The cells that an edit of the selected thing applies to.
    pub fn thing_cells(&self, prefab: &Prefab) -> Vec<Pos> {
        match self.thing(prefab) {
            Some(at) if self.edits_all_alike && prefab.script.at(at) != Layer::BLANK => {
                things::cells_with(prefab, prefab.script.at(at))
            }
            Some(at) => things::cells_of(prefab, at),
            None => Vec::new(),
        }
    }

    /// Whether a press on a cell selects or aims, and paints nothing. With a thing on the brush, a
    /// press on another thing does.
    pub fn points_at(&self, prefab: &Prefab, at: Pos) -> bool {
        let holds_thing = self.tool == Tool::Brush && matches!(self.ink(), Ink::Thing(_));
        self.aim.is_some()
            || self.tool == Tool::Point
            || (holds_thing && things::has_thing(prefab, at))
    }

    /// The edit that a press on one cell makes if it is let go on another, or on the same. With Shift it moves the thing.
    pub(super) fn pointed(
        &self,
        prefab: &Prefab,
        [from, to]: [Pos; 2],
        shift: bool,
        library: &Library,
    ) -> Option<Change> {
        let (label, after) = match &self.aim {
            _ if !self.paintable()[LayerId::Script] => return None,
            Some(aim) => (
                "Link",
                aim.point(prefab, &self.thing_cells(prefab), to, library)?,
            ),
            None if from == to || !can_be_dragged(prefab, from) => return None,
            None if shift => {
                let mut moved = things::moved(prefab, from, to - from)?;
                if things::reference_at(prefab, from).is_barrier() {
                    lay_door(&mut moved, to, &door_glyphs(library));
                }
                ("Move", moved)
            }
            None => {
                let aim = Aim::of_drag(prefab, from, library);
                (
                    "Link",
                    aim.point(prefab, &things::cells_of(prefab, from), to, library)?,
                )
            }
        };
        Some(Change {
            label,
            prefab: after,
        })
    }

    /// Selects what was pressed, or goes on aiming. A drag that began a route goes on to its next stop.
    pub(super) fn finish_pointing(
        &mut self,
        prefab: &Prefab,
        [from, to]: [Pos; 2],
        shift: bool,
        has_edited: bool,
        library: &Library,
    ) {
        if self.aim.is_some() {
            self.aim.take_if(|aim| !(has_edited && aim.repeats()));
        } else if has_edited && shift {
            self.select_thing(Some(to));
        } else {
            self.select_thing(Some(from));
            self.aim = has_edited
                .then(|| Aim::of_drag(prefab, from, library))
                .filter(|aim| *aim == Aim::Route);
        }
    }
}

fn can_be_dragged(prefab: &Prefab, at: Pos) -> bool {
    prefab.script.at(at) != Layer::BLANK || prefab.machines.at(at) != Layer::BLANK
}
