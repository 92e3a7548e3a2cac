//! What a drag does with each tool. The ghost and the commit are one computation, so they cannot differ.

use std::iter;

use super::{Change, Painter, Tool};
use crate::content::{Layer, LayerId, Library, Prefab};
use crate::edit::{Clip, Ink, things};
use crate::grid::{BitGrid, Pos, Rect, Size, Transform, shapes};
use crate::random::Rng;

/// The pointer's travels since it was pressed.
#[derive(Clone, Debug)]
pub(super) struct Drag {
    /// Never empty.
    points: Vec<Pos>,
    /// Where the button went down. With Shift, a stroke starts before that.
    pressed: Pos,
    shift: bool,
    /// It began with the right button, and picks or captures whatever the tool.
    capturing: bool,
}

impl Drag {
    fn start(&self) -> Pos {
        self.points[0]
    }

    fn end(&self) -> Pos {
        self.points[self.points.len() - 1]
    }

    /// The rectangle that has its ends at opposite corners.
    fn bounds(&self) -> Rect {
        Rect::spanning(self.start(), self.end())
    }

    /// Its points joined by lines, which keeps a fast drag free of gaps.
    fn path(&self) -> impl Iterator<Item = Pos> {
        let legs = self
            .points
            .windows(2)
            .flat_map(|leg| shapes::line(leg[0], leg[1]));
        iter::once(self.start()).chain(legs)
    }
}

impl Painter {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn press(&mut self, at: Pos, shift: bool) {
        self.drag = Some(self.drag_from(at, shift));
    }

    /// Begins to pick a cell, or to capture a stamp.
    pub fn press_to_capture(&mut self, at: Pos) {
        self.drag = Some(Drag {
            points: vec![at],
            pressed: at,
            shift: false,
            capturing: true,
        });
    }

    pub fn drag_to(&mut self, at: Pos) {
        if let Some(drag) = &mut self.drag
            && drag.end() != at
        {
            drag.points.push(at);
        }
    }

    /// Ends the drag, and gives the edit that it made, if it made one.
    pub fn release(&mut self, prefab: &Prefab, library: &Library) -> Option<Change> {
        let drag = self.drag.take()?;
        let change = self.change(prefab, &drag, library);
        if self.is_pointing(prefab, &drag) {
            self.finish_pointing(
                prefab,
                [drag.pressed, drag.end()],
                drag.shift,
                change.is_some(),
                library,
            );
            return change;
        }
        let marked = self.marked_cells(prefab, &drag);

        if self.is_picking(&drag) {
            let prefab = &self.as_seen(prefab);
            if drag.start() == drag.end() {
                self.pick(prefab, drag.start(), library);
            } else if let Some(cells) = marked
                && let Some(clip) = Clip::copy_from(prefab, &cells, self.shown_layers())
            {
                self.choose(Ink::Stamp(clip));
            }
        } else {
            let is_plain_click = drag.points.len() == 1 && !drag.shift;
            match self.tool {
                Tool::Select if is_plain_click => self.selection = None,
                Tool::Select | Tool::Wand => self.select(marked),
                _ => {
                    let is_placed = change
                        .as_ref()
                        .is_some_and(|change| change.prefab.script.at(drag.end()) != Layer::BLANK);
                    let has_thing = self.tool.paints() && matches!(self.ink(), Ink::Thing(_));
                    self.select_thing((has_thing && is_placed).then_some(drag.end()));
                    self.last_point = Some(drag.end());
                    self.strokes += 1;
                }
            }
        }
        change
    }

    /// Exactly what letting go now would commit; or, with no button down, what a click here would.
    pub fn ghost(
        &self,
        prefab: &Prefab,
        hover: Option<Pos>,
        shift: bool,
        library: &Library,
    ) -> Option<Prefab> {
        let change = match &self.drag {
            Some(drag) => self.change(prefab, drag, library),
            None => self.change(prefab, &self.drag_from(hover?, shift), library),
        };
        change.map(|change| change.prefab)
    }

    fn change(&self, prefab: &Prefab, drag: &Drag, library: &Library) -> Option<Change> {
        if self.is_pointing(prefab, drag) {
            return self.pointed(prefab, [drag.pressed, drag.end()], drag.shift, library);
        }
        let mut after = self.edited(prefab, drag)?;
        for layer in &mut after.decoration {
            layer.drop_unused();
        }
        let on_the_brush = match self.inks[LayerId::Script] {
            Ink::Script(letter) => Some(letter),
            _ => None,
        };
        things::tidy(prefab, &mut after, on_the_brush);
        let label = match self.tool {
            Tool::Select => "Move",
            tool => tool.label(),
        };
        Some(Change {
            label,
            prefab: after,
        })
    }

    /// The cells that letting go now, or a click here, would select or capture.
    pub fn marquee(&self, prefab: &Prefab, hover: Option<Pos>, shift: bool) -> Option<BitGrid> {
        if let Some(drag) = &self.drag {
            self.marked_cells(prefab, drag)
        } else if self.tool == Tool::Wand {
            self.marked_cells(prefab, &self.drag_from(hover?, shift))
        } else {
            None
        }
    }

    /// What pressing here would begin. With Shift, a stroke starts where the last one ended.
    fn drag_from(&self, at: Pos, shift: bool) -> Drag {
        let can_join = matches!(
            self.tool,
            Tool::Brush | Tool::Erase | Tool::Scatter | Tool::Line
        );
        let points = if shift
            && can_join
            && let Some(last) = self.last_point
        {
            vec![last, at]
        } else {
            vec![at]
        };
        Drag {
            points,
            pressed: at,
            shift,
            capturing: false,
        }
    }

    /// The two ends of a drag that links or moves a thing.
    pub fn rubber_band(&self, prefab: &Prefab) -> Option<[Pos; 2]> {
        let drag = self
            .drag
            .as_ref()
            .filter(|drag| self.aim.is_none() && self.is_pointing(prefab, drag))?;
        Some([drag.pressed, drag.end()])
    }

    fn is_pointing(&self, prefab: &Prefab, drag: &Drag) -> bool {
        !drag.capturing && self.points_at(prefab, drag.pressed)
    }

    fn is_picking(&self, drag: &Drag) -> bool {
        drag.capturing || self.tool == Tool::Pick
    }

    fn is_moving(&self, prefab: &Prefab, drag: &Drag) -> bool {
        self.tool == Tool::Select
            && !drag.shift
            && !drag.capturing
            && self
                .selection(prefab)
                .is_some_and(|cells| cells.get(drag.start()))
    }

    /// The prefab and the selection, once a drag has moved the selection.
    fn moved(&self, prefab: &Prefab, drag: &Drag) -> Option<(Prefab, BitGrid)> {
        let offset = drag.end() - drag.start();
        self.rearranged(prefab, Transform::default(), offset).ok()
    }

    /// Makes an ink of the topmost glyph that shows on a cell. Decoration is picked only from the layer in hand.
    fn pick(&mut self, prefab: &Prefab, at: Pos, library: &Library) {
        let shown_glyph = |layer: LayerId| {
            let glyph = prefab[layer].at(at);
            (glyph != Layer::BLANK && self.layers[layer].shown).then_some(glyph)
        };
        let ink = if let LayerId::Decoration(index) = self.layer
            && let Some(glyph) = shown_glyph(self.layer)
        {
            Ink::Decal(
                index,
                prefab.decoration[usize::from(index)].decal(glyph).cloned(),
            )
        } else if let Some(glyph) = shown_glyph(LayerId::Script) {
            Ink::Script(glyph)
        } else if let Some(glyph) = shown_glyph(LayerId::Machines) {
            let size = match library.machine_with_glyph(glyph) {
                Some((_, machine)) => Size::new(machine.width, machine.height),
                None => Size::new(1, 1),
            };
            Ink::Machine(glyph, size)
        } else if let Some(glyph) = shown_glyph(LayerId::Terrain) {
            Ink::Tile(glyph)
        } else {
            return;
        };
        self.choose(ink);
    }

    /// The cells that a drag selects or captures, if it does either.
    fn marked_cells(&self, prefab: &Prefab, drag: &Drag) -> Option<BitGrid> {
        if self.is_moving(prefab, drag) {
            return self.moved(prefab, drag).map(|(_, cells)| cells);
        }
        let size = prefab.size();
        let cells = if self.tool == Tool::Wand && !drag.capturing {
            BitGrid::of(
                size,
                prefab[self.layer].patch_over(self.below(), drag.end()),
            )
        } else if self.tool == Tool::Select || self.is_picking(drag) {
            BitGrid::of(size, drag.bounds().clipped(size.rect()).cells())
        } else {
            return None;
        };
        let cells = prefab.with_whole_machines(cells);
        if drag.shift
            && let Some(selected) = self.selection(prefab)
        {
            Some(selected | &cells)
        } else {
            Some(cells)
        }
    }

    /// The prefab as a drag leaves it, if the drag is one that edits.
    fn edited(&self, prefab: &Prefab, drag: &Drag) -> Option<Prefab> {
        if self.is_moving(prefab, drag) {
            return self.moved(prefab, drag).map(|(prefab, _)| prefab);
        }
        if drag.capturing || !(self.tool.paints() || self.tool == Tool::Erase) {
            return None;
        }
        let size = prefab.size();
        let cells = self.stroke_cells(prefab, drag);
        let copies = self.mirror.copies(size);
        let mut surface = self.surface(prefab);
        if self.tool == Tool::Erase {
            for copy in copies {
                for &pos in &cells {
                    surface.erase(self.layer, copy.apply(pos, size));
                }
            }
        } else {
            surface.paint(&self.ink(), &cells, &copies);
        }
        Some(surface.prefab)
    }

    /// The cells that a drag covers with the present tool, in the order that it covers them.
    fn stroke_cells(&self, prefab: &Prefab, drag: &Drag) -> Vec<Pos> {
        let size = prefab.size();
        let end = drag.end();
        let side = self.brush_side();
        let under_brush = |pos: Pos| {
            let corner = pos - Pos::new(1, 1) * ((side - 1) / 2);
            Rect::at(corner, Size::new(side, side)).cells()
        };
        let mut cells: Vec<Pos> = match self.tool {
            Tool::Fill => prefab[self.layer].patch_over(self.below(), end),
            Tool::Replace => {
                let (layer, below) = (&prefab[self.layer], self.below());
                let glyph = layer.get_over(below, end);
                size.cells()
                    .filter(|&pos| layer.get_over(below, pos) == glyph)
                    .collect()
            }
            Tool::Line => shapes::line(drag.start(), end)
                .flat_map(under_brush)
                .collect(),
            Tool::Rectangle | Tool::Ellipse => self.shape_cells(drag.bounds(), size),
            _ => drag.path().flat_map(under_brush).collect(),
        };
        let mut seen = BitGrid::new(size);
        cells.retain(|&pos| seen.insert(pos));
        if self.tool == Tool::Scatter {
            cells.retain(|pos| Rng::new(self.strokes, &pos.to_string()).chance(self.density));
        }
        cells
    }

    /// Stamps, machines and things have a size of their own, so a wide brush only scatters them.
    fn brush_side(&self) -> i32 {
        let places_pieces = !matches!(self.tool, Tool::Erase | Tool::Scatter)
            && matches!(self.ink(), Ink::Stamp(_) | Ink::Machine(..) | Ink::Thing(_));
        if places_pieces { 1 } else { self.size }
    }

    /// The rectangle or ellipse that fills `bounds`, as far as it lies in a prefab of this size.
    fn shape_cells(&self, bounds: Rect, size: Size) -> Vec<Pos> {
        let is_inside = |pos: Pos| {
            if self.tool == Tool::Ellipse {
                shapes::in_ellipse(bounds, pos)
            } else {
                bounds.contains(pos)
            }
        };
        let is_on_outline = |pos: Pos| !pos.around().into_iter().all(is_inside);
        bounds
            .clipped(size.rect())
            .cells()
            .filter(|&pos| is_inside(pos) && (self.solid || is_on_outline(pos)))
            .collect()
    }
}
