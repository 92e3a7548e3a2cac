//! The painter's tools. The ghost and the commit are one computation, so they cannot differ.

use super::ink::Surface;
use super::selection::with_whole_machines;
use super::{Clip, Ink, Mirror};
use crate::content::{ACCESS, FLOOR_GLYPH, Layer, LayerId, Layers, Library, Prefab};
use crate::draw::Light;
use crate::grid::{BitGrid, Pos, Rect, Size, Transform, shapes};
use crate::random::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Erase,
    Fill,
    Line,
    Rectangle,
    Ellipse,
    Scatter,
    Replace,
    Select,
    Wand,
    Pick,
}

impl Tool {
    pub const ALL: [Self; 11] = {
        use Tool::*;
        [
            Brush, Erase, Fill, Line, Rectangle, Ellipse, Scatter, Replace, Select, Wand, Pick,
        ]
    };

    pub fn label(self) -> &'static str {
        [
            "Brush",
            "Erase",
            "Fill",
            "Line",
            "Rectangle",
            "Ellipse",
            "Scatter",
            "Replace all",
            "Select",
            "Wand",
            "Pick",
        ][self as usize]
    }

    /// Whether it lays down ink.
    pub fn paints(self) -> bool {
        !matches!(self, Self::Erase | Self::Select | Self::Wand | Self::Pick)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerState {
    pub shown: bool,
    pub locked: bool,
    pub dimmed: bool,
}

impl LayerState {
    pub fn light(self) -> Light {
        match (self.shown, self.dimmed) {
            (false, _) => Light::Dark,
            (_, true) => Light::Dimmed,
            _ => Light::Lit,
        }
    }
}

/// An edit that is ready to be recorded.
#[derive(Debug)]
pub struct Change {
    pub label: &'static str,
    pub prefab: Prefab,
}

/// The pointer's travels since it was pressed.
#[derive(Clone, Debug)]
struct Drag {
    /// Never empty.
    points: Vec<Pos>,
    shift: bool,
    /// It began with the right button, and picks or captures whatever the tool.
    capturing: bool,
}

impl Drag {
    fn ends(&self) -> (Pos, Pos) {
        (self.points[0], self.points[self.points.len() - 1])
    }
}

#[derive(Clone, Debug)]
pub struct Painter {
    pub tool: Tool,
    /// The side of the brush, in cells.
    pub size: i32,
    pub solid: bool,
    pub mirror: Mirror,
    /// The share of cells that scattering paints.
    pub density: f64,
    pub layers: Layers<LayerState>,
    layer: LayerId,
    inks: Layers<Ink>,
    /// While there is one, it is painted instead of the layer's ink.
    stamp: Option<Clip>,
    pub(super) selection: Option<BitGrid>,
    drag: Option<Drag>,
    last_point: Option<Pos>,
    /// Seeds the scatter, so that it changes from stroke to stroke but not under the ghost.
    strokes: u64,
}

impl Default for Painter {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            size: 1,
            solid: false,
            mirror: Mirror::Off,
            density: 0.25,
            layers: Layers(
                [LayerState {
                    shown: true,
                    locked: false,
                    dimmed: false,
                }; 3],
            ),
            layer: LayerId::Terrain,
            inks: Layers([
                Ink::Tile(FLOOR_GLYPH),
                Ink::Machine('R', Size::new(2, 2)),
                Ink::Script(ACCESS),
            ]),
            stamp: None,
            selection: None,
            drag: None,
            last_point: None,
            strokes: 0,
        }
    }
}

impl Painter {
    pub fn layer(&self) -> LayerId {
        self.layer
    }

    pub fn ink(&self) -> Ink {
        self.stamp
            .clone()
            .map_or_else(|| self.inks[self.layer].clone(), Ink::Stamp)
    }

    pub fn stamp(&self) -> Option<&Clip> {
        self.stamp.as_ref()
    }

    /// Goes to a layer, and to the ink last used there.
    pub fn choose_layer(&mut self, layer: LayerId) {
        (self.layer, self.stamp) = (layer, None);
    }

    /// Choosing an ink chooses its layer, and a tool that can paint with it.
    pub fn choose(&mut self, ink: Ink) {
        if !self.tool.paints() || ink.layer().is_none() {
            self.tool = Tool::Brush;
        }
        match (ink.layer(), ink) {
            (_, Ink::Stamp(clip)) => (self.stamp, self.selection) = (Some(clip), None),
            (layer, ink) => {
                self.choose_layer(layer.unwrap_or_default());
                self.inks[self.layer] = ink;
            }
        }
    }

    /// Turns or flips the stamp or the machine on the brush, and says whether there was one.
    pub fn turn_ink(&mut self, transform: Transform) -> bool {
        match (&mut self.stamp, &mut self.inks[self.layer]) {
            (Some(clip), _) => *clip = clip.transformed(transform),
            (None, Ink::Machine(_, piece)) => *piece = transform.size(*piece),
            _ => return false,
        }
        true
    }

    /// Forgets what belongs to one prefab, on going to another. The tools and the stamp stay.
    pub fn leave_prefab(&mut self) {
        (self.selection, self.drag, self.last_point) = (None, None, None);
    }

    /// Drops the gesture under way, or else the selection, or else the stamp.
    pub fn cancel(&mut self) {
        _ = self.drag.take().is_some()
            || self.selection.take().is_some()
            || self.stamp.take().is_some();
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub(super) fn layers_where(&self, test: impl Fn(LayerState) -> bool) -> Layers<bool> {
        Layers(self.layers.0.map(test))
    }

    pub fn paintable(&self) -> Layers<bool> {
        self.layers_where(|layer| layer.shown && !layer.locked)
    }

    pub(super) fn surface(&self, prefab: &Prefab) -> Surface<'_> {
        Surface {
            prefab: prefab.clone(),
            layers: self.paintable(),
            selection: self.selection(prefab),
        }
    }

    /// What pressing here would begin. With Shift, a stroke starts where the last one ended.
    fn drag_from(&self, at: Pos, shift: bool) -> Drag {
        let joins = shift
            && matches!(
                self.tool,
                Tool::Brush | Tool::Erase | Tool::Scatter | Tool::Line
            );
        Drag {
            points: self
                .last_point
                .filter(|_| joins)
                .into_iter()
                .chain([at])
                .collect(),
            shift,
            capturing: false,
        }
    }

    pub fn press(&mut self, at: Pos, shift: bool) {
        self.drag = Some(self.drag_from(at, shift));
    }

    /// Begins to pick a cell, or to capture a stamp.
    pub fn press_to_capture(&mut self, at: Pos) {
        self.drag = Some(Drag {
            points: vec![at],
            shift: false,
            capturing: true,
        });
    }

    pub fn drag_to(&mut self, at: Pos) {
        if let Some(drag) = self.drag.as_mut().filter(|drag| drag.ends().1 != at) {
            drag.points.push(at);
        }
    }

    /// Exactly what letting go now would commit; or, with no button down, what a click here would.
    pub fn ghost(&self, prefab: &Prefab, hover: Option<Pos>, shift: bool) -> Option<Prefab> {
        let drag = self
            .drag
            .clone()
            .or_else(|| Some(self.drag_from(hover?, shift)))?;
        self.outcome(prefab, &drag)
    }

    /// The cells that letting go now, or a click here, would select or capture.
    pub fn marquee(&self, prefab: &Prefab, hover: Option<Pos>, shift: bool) -> Option<BitGrid> {
        let hovering = || Some(self.drag_from(hover.filter(|_| self.tool == Tool::Wand)?, shift));
        self.marked(prefab, &self.drag.clone().or_else(hovering)?)
    }

    pub fn release(&mut self, prefab: &Prefab, library: &Library) -> Option<Change> {
        let drag = self.drag.take()?;
        let ((first, last), marked) = (drag.ends(), self.marked(prefab, &drag));
        let change = self.outcome(prefab, &drag).map(|prefab| Change {
            label: if self.tool == Tool::Select {
                "Move"
            } else {
                self.tool.label()
            },
            prefab,
        });
        match self.tool {
            _ if self.is_picking(&drag) && first == last => self.pick(prefab, first, library),
            _ if self.is_picking(&drag) => {
                let clip = marked.and_then(|cells| {
                    Clip::cut_from(prefab, &cells, self.layers_where(|layer| layer.shown))
                });
                clip.into_iter()
                    .for_each(|clip| self.choose(Ink::Stamp(clip)));
            }
            Tool::Select if drag.points.len() == 1 && !drag.shift => self.selection = None,
            Tool::Select | Tool::Wand => self.select(marked),
            _ => (self.last_point, self.strokes) = (Some(last), self.strokes + 1),
        }
        change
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
                .is_some_and(|cells| cells.get(drag.points[0]))
    }

    /// Takes up the topmost thing on a cell.
    fn pick(&mut self, prefab: &Prefab, at: Pos, library: &Library) {
        let glyph = |layer: LayerId| {
            Some(prefab[layer].at(at))
                .filter(|&glyph| glyph != Layer::BLANK && self.layers[layer].shown)
        };
        let machine = |glyph| {
            Ink::Machine(
                glyph,
                library
                    .machine_with_glyph(glyph)
                    .map_or(Size::new(1, 1), |(_, it)| Size::new(it.width, it.height)),
            )
        };
        let ink = glyph(LayerId::Script)
            .map(Ink::Script)
            .or(glyph(LayerId::Machines).map(machine))
            .or(glyph(LayerId::Terrain).map(Ink::Tile));
        ink.into_iter().for_each(|ink| self.choose(ink));
    }

    fn marked(&self, prefab: &Prefab, drag: &Drag) -> Option<BitGrid> {
        let ((first, last), size) = (drag.ends(), prefab.size());
        let cells = match self.tool {
            _ if self.is_moving(prefab, drag) => {
                return self
                    .rearranged(prefab, Transform::default(), last - first)
                    .ok()
                    .map(|(_, cells)| cells);
            }
            Tool::Wand if !drag.capturing => BitGrid::of(size, prefab[self.layer].patch_at(last)),
            _ if self.tool == Tool::Select || self.is_picking(drag) => BitGrid::of(
                size,
                Rect::spanning(first, last).clipped(size.rect()).cells(),
            ),
            _ => return None,
        };
        let cells = with_whole_machines(prefab, cells);
        Some(
            self.selection(prefab)
                .filter(|_| drag.shift)
                .map_or(cells.clone(), |old| old | &cells),
        )
    }

    fn outcome(&self, prefab: &Prefab, drag: &Drag) -> Option<Prefab> {
        if self.is_moving(prefab, drag) {
            let (first, last) = drag.ends();
            return self
                .rearranged(prefab, Transform::default(), last - first)
                .ok()
                .map(|(prefab, _)| prefab);
        }
        if drag.capturing || !(self.tool.paints() || self.tool == Tool::Erase) {
            return None;
        }
        let (mut surface, cells, size) = (
            self.surface(prefab),
            self.cells(prefab, drag),
            prefab.size(),
        );
        let copies = self.mirror.copies(size);
        if self.tool == Tool::Erase {
            copies.iter().for_each(|copy| {
                cells
                    .iter()
                    .for_each(|&pos| surface.erase(self.layer, copy.apply(pos, size)))
            });
        } else {
            surface.paint(&self.ink(), &cells, &copies);
        }
        Some(surface.prefab)
    }

    /// The cells that a drag covers with the present tool, in the order that it covers them.
    fn cells(&self, prefab: &Prefab, drag: &Drag) -> Vec<Pos> {
        let ((first, last), size) = (drag.ends(), prefab.size());
        let (bounds, layer) = (Rect::spanning(first, last), &prefab[self.layer]);
        // Joining the points is what keeps a fast drag free of gaps.
        let stroke = || {
            [first].into_iter().chain(
                drag.points
                    .windows(2)
                    .flat_map(|leg| shapes::line(leg[0], leg[1])),
            )
        };
        let inside = |pos: Pos| {
            if self.tool == Tool::Ellipse {
                shapes::in_ellipse(bounds, pos)
            } else {
                bounds.contains(pos)
            }
        };
        let is_piece =
            self.tool != Tool::Erase && matches!(self.ink(), Ink::Stamp(_) | Ink::Machine(..));
        let nib = if is_piece && self.tool != Tool::Scatter {
            1
        } else {
            self.size
        };
        let widened = |pos: Pos| {
            Rect::at(pos - Pos::new(1, 1) * ((nib - 1) / 2), Size::new(nib, nib)).cells()
        };
        let mut cells: Vec<Pos> = match self.tool {
            Tool::Fill => layer.patch_at(last),
            Tool::Replace => size
                .cells()
                .filter(|&pos| layer.get(pos) == layer.get(last))
                .collect(),
            Tool::Line => shapes::line(first, last).flat_map(widened).collect(),
            Tool::Rectangle | Tool::Ellipse => {
                let is_painted = |&pos: &Pos| {
                    inside(pos) && (self.solid || !pos.around().into_iter().all(inside))
                };
                bounds
                    .clipped(size.rect())
                    .cells()
                    .filter(is_painted)
                    .collect()
            }
            _ => stroke().flat_map(widened).collect(),
        };
        let mut seen = BitGrid::new(size);
        let is_hit = |pos: Pos| {
            self.tool != Tool::Scatter
                || Rng::new(self.strokes, &pos.to_string()).chance(self.density)
        };
        cells.retain(|&pos| seen.insert(pos) && is_hit(pos));
        cells
    }
}
