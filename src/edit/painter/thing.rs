//! The selected thing, and the clicks and drags that select it, move it and point it at others.

use super::{Change, Painter, Tool};
use crate::content::{Layer, LayerId, Library, Prefab};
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

    /// Ends a press on one cell that was let go on another, or on the same. With Shift it moves the thing.
    pub(super) fn point(
        &mut self,
        prefab: &Prefab,
        from: Pos,
        to: Pos,
        shift: bool,
        library: &Library,
    ) -> Option<Change> {
        let can_edit = self.paintable()[LayerId::Script];
        if let Some(aim) = self.aim.take() {
            let after = aim
                .point(prefab, &self.thing_cells(prefab), to, library)
                .filter(|_| can_edit)?;
            self.aim = aim.repeats().then_some(aim);
            return Some(Change {
                label: "Point",
                prefab: after,
            });
        }
        self.select_thing(prefab.size().contains(from).then_some(from));
        if from == to || !can_edit || !can_be_dragged(prefab, from) {
            return None;
        }
        if shift {
            return self.move_thing(prefab, to - from);
        }
        let aim = Aim::of_drag(prefab, from, library);
        let after = aim.point(prefab, &self.thing_cells(prefab), to, library)?;
        self.aim = (aim == Aim::Route).then_some(aim);
        Some(Change {
            label: "Link",
            prefab: after,
        })
    }

    /// Moves the selected thing, if there is room. What points at it follows.
    fn move_thing(&mut self, prefab: &Prefab, by: Pos) -> Option<Change> {
        let cells = self.thing_cells(prefab);
        let mut after = prefab.clone();
        for &cell in &cells {
            after.script.set(cell, Layer::BLANK);
        }
        for &cell in &cells {
            after
                .script
                .get(cell + by)
                .filter(|&letter| letter == Layer::BLANK)?;
            after.script.set(cell + by, prefab.script.at(cell));
        }
        self.thing = self.thing.map(|at| at + by);
        Some(Change {
            label: "Move",
            prefab: after,
        })
    }
}

fn can_be_dragged(prefab: &Prefab, at: Pos) -> bool {
    prefab.script.at(at) != Layer::BLANK || prefab.machines.at(at) != Layer::BLANK
}
