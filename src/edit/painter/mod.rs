//! The painter's state: its tool, its inks, its layers and its selection.

mod drag;
mod selection;
mod thing;
mod tool;

use std::borrow::Cow;

use self::drag::Drag;
pub use self::tool::Tool;
use super::surface::Surface;
use super::{Aim, Clip, Ink, Mirror};
use crate::content::{ACCESS, Decal, FLOOR_GLYPH, Layer, LayerId, Layers, Prefab};
use crate::draw::Light;
use crate::grid::{BitGrid, Pos, Size, Transform};

/// The switches of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerState {
    pub shown: bool,
    pub locked: bool,
    pub dimmed: bool,
}

impl LayerState {
    pub fn light(self) -> Light {
        if !self.shown {
            Light::Dark
        } else if self.dimmed {
            Light::Dimmed
        } else {
            Light::Lit
        }
    }
}

/// An edit that is ready to be recorded.
#[derive(Debug)]
pub struct Change {
    pub label: &'static str,
    pub prefab: Prefab,
}

/// Turns presses and drags into edits of a prefab, which its caller owns.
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
    /// What the next click chooses, in place of what the tool does.
    pub aim: Option<Aim>,
    /// An edit of the selected thing goes to all that share its character.
    pub edits_all_alike: bool,
    /// The terrain that shows where the prefab has none, when it lies over a generated map.
    pub ground: Option<Layer>,
    /// The cell of the selected thing.
    thing: Option<Pos>,
    layer: LayerId,
    inks: Layers<Ink>,
    /// While there is one, it is painted instead of the layer's ink.
    stamp: Option<Clip>,
    selection: Option<BitGrid>,
    drag: Option<Drag>,
    /// Where the last stroke ended.
    last_point: Option<Pos>,
    /// Seeds the scatter, so that it changes from stroke to stroke but not under the ghost.
    strokes: u64,
}

impl Default for Painter {
    fn default() -> Self {
        let visible = LayerState {
            shown: true,
            locked: false,
            dimmed: false,
        };
        Self {
            tool: Tool::Brush,
            size: 1,
            solid: false,
            mirror: Mirror::Off,
            density: 0.25,
            layers: Layers::from_fn(|_| visible),
            aim: None,
            edits_all_alike: false,
            ground: None,
            thing: None,
            layer: LayerId::Terrain,
            inks: Layers::from_fn(|layer| match layer {
                LayerId::Terrain => Ink::Tile(FLOOR_GLYPH),
                LayerId::Machines => Ink::Machine('R', Size::new(2, 2)),
                LayerId::Script => Ink::Script(ACCESS),
                LayerId::Decoration(index) => Ink::Decal(index, None),
            }),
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
        match &self.stamp {
            Some(clip) => Ink::Stamp(clip.clone()),
            None => self.inks[self.layer].clone(),
        }
    }

    pub fn stamp(&self) -> Option<&Clip> {
        self.stamp.as_ref()
    }

    /// Goes to a layer, and to the ink last used there.
    pub fn choose_layer(&mut self, layer: LayerId) {
        self.layer = layer;
        self.stamp = None;
    }

    /// Choosing an ink chooses its layer, and a tool that can paint with it.
    pub fn choose(&mut self, ink: Ink) {
        self.aim = None;
        if !self.tool.paints() || ink.layer().is_none() {
            self.tool = Tool::Brush;
        }
        if let Ink::Stamp(clip) = ink {
            self.stamp = Some(clip);
            self.selection = None;
        } else {
            self.choose_layer(ink.layer().unwrap_or_default());
            self.inks[self.layer] = ink;
        }
    }

    /// Turns or flips the stamp, machine, one-way door or decal on the brush, and says whether there was one.
    pub fn turn_ink(&mut self, transform: Transform) -> bool {
        match (&mut self.stamp, &mut self.inks[self.layer]) {
            (Some(clip), _) => *clip = clip.transformed(transform),
            (None, Ink::Machine(_, piece)) => *piece = transform.size(*piece),
            (None, Ink::Thing(thing)) if let Some(heading) = thing.reference.one_way => {
                thing.reference.one_way = Some(heading.transformed(transform));
            }
            (None, Ink::Decal(_, Some(decal))) => {
                // What is turned on purpose turns, even if it otherwise stays upright.
                *decal = Decal {
                    upright: decal.upright,
                    ..Decal {
                        upright: false,
                        ..decal.clone()
                    }
                    .transformed(transform)
                };
            }
            _ => return false,
        }
        true
    }

    /// Forgets what belongs to one prefab, on going to another. The tools and the stamp stay.
    pub fn leave_prefab(&mut self) {
        self.select_thing(None);
        self.selection = None;
        self.drag = None;
        self.last_point = None;
        self.ground = None;
    }

    /// Goes back to the terrain if its layer is one that the prefab does not have.
    pub fn keep_to_layers_of(&mut self, prefab: &Prefab) {
        if !prefab.layers().any(|layer| layer == self.layer) {
            self.layer = LayerId::Terrain;
        }
    }

    /// Drops the first of these that there is: the gesture under way, the aim, what is selected, the stamp.
    pub fn cancel(&mut self) {
        if self.drag.is_some() {
            self.drag = None;
        } else if self.aim.is_some() {
            self.aim = None;
        } else if self.selection.is_some() || self.thing.is_some() {
            self.selection = None;
            self.thing = None;
        } else {
            self.stamp = None;
        }
    }

    fn shown_layers(&self) -> Layers<bool> {
        Layers::from_fn(|layer| self.layers[layer].shown)
    }

    /// Takes up a tool, and stops aiming.
    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.aim = None;
    }

    pub fn paintable(&self) -> Layers<bool> {
        Layers::from_fn(|layer| self.layers[layer].shown && !self.layers[layer].locked)
    }

    pub fn lights(&self) -> Layers<Light> {
        Layers::from_fn(|layer| self.layers[layer].light())
    }

    /// What shows through the blanks of the layer in hand.
    fn below(&self) -> &Layer {
        match (self.layer, &self.ground) {
            (LayerId::Terrain, Some(ground)) => ground,
            _ => const { &Layer::EMPTY },
        }
    }

    /// A prefab with the ground that shows through it. Over a map, this copies all of the terrain.
    fn as_seen<'a>(&self, prefab: &'a Prefab) -> Cow<'a, Prefab> {
        match &self.ground {
            Some(ground) => Cow::Owned(Prefab {
                terrain: prefab.terrain.over(ground, Pos::default()),
                ..prefab.clone()
            }),
            None => Cow::Borrowed(prefab),
        }
    }

    fn surface(&self, prefab: &Prefab) -> Surface<'_> {
        Surface {
            prefab: prefab.clone(),
            paintable: self.paintable(),
            selection: self.selection(prefab),
        }
    }
}
