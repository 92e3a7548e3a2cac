//! Hand-painted pieces: garrison quarters, rooms, and whole levels.

use std::ops::{Index, IndexMut, RangeInclusive};

use super::field::{Style, choice, record, span};
use super::{
    CustomField, DECORATION_LAYERS, Decoration, Layer, LayerId, Preset, Ref, References, Values,
};
use crate::error::{Result, fail};
use crate::grid::{Pos, Size, Transform};
use crate::limits;

/// The glyphs that the painter and the file reader fill with.
pub const WALL_GLYPH: char = '#';
pub const FLOOR_GLYPH: char = '.';

/// The sides that a quarter may have.
pub const QUARTER_SIDES: RangeInclusive<i32> = 12..=64;

record! {
    /// Layers of one size, and what their script characters mean.
    pub struct Prefab stored [role, terrain] {
        /// Where it is used.
        role: Role = Role::Room, "Role";
        /// How often it is drawn beside the others of its pool. At zero it never is.
        weight: i32 = 50, "Weight", span(0, 100_000, "");
        /// Words that presets choose prefabs by.
        tags: Vec<String> = Vec::new(), "Tags";
        /// Whatever you want remembered.
        notes: String = String::new(), "Notes", Style::Lines;
        /// The preset whose palette, depth, party and rules it is shown and played with.
        preset: Option<Ref<Preset>> = None, "Plays as";
        /// All of it starts under mist.
        mist: bool = false, "Under mist";
        /// Where it is stamped, set in a slot or laid in a dungeon, its north stays north.
        upright: bool = false, "Never turned";
        /// There it is never mirrored.
        unmirrored: bool = false, "Never mirrored";
        /// A tile's glyph for every cell. In a Room, a space leaves the map as it was.
        terrain: Layer = Layer::filled(Size::new(9, 9), FLOOR_GLYPH), "Terrain", Style::Hidden;
        /// A machine's glyph, or a space.
        machines: Layer = Layer::default(), "Machines", Style::Hidden;
        /// A reference's character, or a space.
        script: Layer = Layer::default(), "Script", Style::Hidden;
        /// What each script character places.
        refs: References = References::default(), "References", Style::Hidden;
        /// Layers of pictures that change nothing in play, from the bottom up.
        decoration: Vec<Decoration> = Vec::new(), "Decoration", Style::Hidden;
        /// Problems that are deliberate, and so are not reported.
        allow: Vec<Exception> = Vec::new(), "Deliberate exceptions";
        /// Values that it has as a whole, for your own game to read.
        fields: Vec<CustomField> = Vec::new(), "Fields", Style::Hidden;
        /// Its values for those fields, where they are not the defaults.
        values: Values = Values::default(), "Values", Style::Hidden;
    }

    pub struct Exception {
        /// The check that is waived.
        rule: Waiver = Waiver::Vault, "Check", Style::Inline;
        /// The one cell or pocket that it covers. With none, the whole prefab.
        at: Option<Pos> = None, "Only at";
        /// Why this is meant.
        reason: String = String::new(), "Reason";
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Role {
        /// Stamped into regions, or set in the slots of other prefabs.
        Room = "Room",
        /// One of the four pieces of a garrison, painted as the north-west one.
        Quarter = "Quarter",
        /// A whole hand-made map.
        Level = "Level",
        /// A piece that is kept for the painter's brush.
        Stamp = "Stamp",
        /// Terrain for a Sample pass to learn from.
        Sketch = "Sketch",
    }

    /// The checks that a prefab may opt out of: every warning, and the sealed pocket.
    #[derive(Copy, Eq)]
    pub enum Waiver {
        /// A pocket that the party cannot get to, and the triggers in it.
        Vault = "Sealed vault",
        /// An opening on a seam that meets wall in some neighbour.
        BlindSeam = "Blind seam",
        /// A door that leads nowhere.
        DoorIntoRock = "Door into rock",
        /// A side path wider than the arm.
        NarrowArm = "Narrow arm",
        /// A quarter without a relay.
        NoRelay = "No relay",
        /// A relay with no checkpoint or guard near it.
        UnguardedRelay = "Unguarded relay",
        /// A reference that is painted nowhere.
        UnusedReference = "Unused reference",
        /// A Level that cannot be won.
        NoExit = "No exit",
        /// An exit or a portal that can only be got to over another.
        BehindExit = "Behind an exit",
        /// A way out that costs more health than the party has.
        LethalWay = "Lethal way",
        /// A trigger that can do nothing.
        IdleTrigger = "Idle trigger",
        /// An error at a depth where no preset uses the prefab.
        OtherDepth = "Other depth",
        /// More rolls, blasts or orders of play than the check can try.
        Unproved = "Unproved",
        /// An order of play after which the party cannot win.
        SoftLock = "Soft lock",
        /// A link to something that some rolls leave out.
        UnsureLink = "Unsure link",
    }
}

impl Prefab {
    /// A prefab with this terrain and nothing else.
    pub fn with_terrain(role: Role, terrain: Layer) -> Self {
        let blank = Layer::filled(terrain.size(), Layer::BLANK);
        Self {
            role,
            terrain,
            machines: blank.clone(),
            script: blank,
            ..Self::default()
        }
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// The layers that it has.
    pub fn layers(&self) -> impl Iterator<Item = LayerId> + use<> {
        LayerId::possible().take(LayerId::ALL.len() + self.decoration.len())
    }

    /// With one more layer of decoration, which is empty.
    #[cfg(feature = "gui")]
    #[must_use]
    pub fn with_more_decoration(&self) -> Self {
        let mut prefab = self.clone();
        let name = super::unused_name(&Decoration::default().name, |name| {
            self.decoration.iter().any(|layer| layer.name == name)
        });
        prefab.decoration.push(Decoration {
            name,
            ..Decoration::default().emptied(self.size())
        });
        prefab
    }

    /// Whether it is only ever a source of cells, and so needs no entrance, exit or border.
    #[cfg(feature = "authoring")]
    pub fn is_material(&self) -> bool {
        matches!(self.role, Role::Stamp | Role::Sketch)
    }

    pub fn is_square_of(&self, side: i32) -> bool {
        self.size() == Size::new(side, side)
    }

    /// Squares off the rows as they were typed: short terrain rows with wall, the others with
    /// blanks.
    pub(super) fn settle(&mut self) -> Result<()> {
        let size = self.size();
        if size.area() == 0 {
            fail!("terrain has no cells");
        }
        if size.width.max(size.height) > limits::PREFAB_SIDE {
            fail!(
                "terrain is {size}, and the limit for a prefab is {0}×{0}",
                limits::PREFAB_SIDE
            );
        }
        if self.decoration.len() > DECORATION_LAYERS {
            fail!(
                "there are {} layers of decoration, and the limit is {DECORATION_LAYERS}",
                self.decoration.len()
            );
        }
        for layer in self.layers() {
            if let Some((pos, glyph)) = self[layer].marks().find(|&(pos, _)| !size.contains(pos)) {
                fail!(
                    "{} has '{glyph}' at {pos}, outside the {size} terrain",
                    layer.label().to_lowercase()
                );
            }
        }
        *self = self.reframed(size, Pos::default());
        Ok(())
    }

    /// The same painting moved by `offset` on another size. New terrain is wall.
    #[must_use]
    pub fn reframed(&self, size: Size, offset: Pos) -> Self {
        let fill = |layer| {
            if layer == LayerId::Terrain {
                WALL_GLYPH
            } else {
                Layer::BLANK
            }
        };
        self.remapped(
            |layer| self[layer].reframed(size, offset, fill(layer)),
            |pos| pos + offset,
        )
    }

    /// Turns or flips all its layers together.
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let mut turned = self.remapped(
            |layer| self[layer].transformed(transform),
            |pos| transform.apply(pos, self.size()),
        );
        for decal in turned
            .decoration
            .iter_mut()
            .flat_map(|layer| &mut layer.decals)
        {
            *decal = decal.transformed(transform);
        }
        for reference in turned.refs.values_mut() {
            reference.one_way = reference
                .one_way
                .map(|heading| heading.transformed(transform));
        }
        turned
    }

    /// The ways that a generator may lay it, starting with the one that changes nothing.
    pub fn transforms(&self) -> impl Iterator<Item = Transform> + use<> {
        let (upright, unmirrored) = (self.upright, self.unmirrored);
        Transform::all().filter(move |&transform| {
            let stands = [Transform::default(), Transform::FLIP_ACROSS].contains(&transform);
            (stands || !upright) && !(transform.mirrored && unmirrored)
        })
    }

    /// A copy with each layer replaced, and each exception's cell moved to match.
    fn remapped(
        &self,
        new_layer: impl Fn(LayerId) -> Layer,
        new_cell: impl Fn(Pos) -> Pos,
    ) -> Self {
        let mut prefab = self.clone();
        for layer in self.layers() {
            prefab[layer] = new_layer(layer);
        }
        for exception in &mut prefab.allow {
            exception.at = exception.at.map(&new_cell);
        }
        prefab
    }

    /// Some cells, with the rest of every machine that they touch.
    #[cfg(feature = "gui")]
    pub fn with_whole_machines(&self, mut cells: crate::grid::BitGrid) -> crate::grid::BitGrid {
        for (_, machine) in self.machines.patches() {
            if machine.iter().any(|&cell| cells.get(cell)) {
                machine.into_iter().for_each(|cell| cells.set(cell, true));
            }
        }
        cells
    }

    /// Whether it has any of the tags. Every prefab matches an empty list.
    pub fn matches(&self, tags: &[String]) -> bool {
        tags.is_empty() || tags.iter().any(|tag| self.tags.contains(tag))
    }

    /// Whether it has more than one variant.
    pub fn varies(&self) -> bool {
        self.refs.values().any(super::Reference::varies)
    }

    /// The script characters that are neither defined nor painted, letters first.
    pub fn free_letters(&self) -> impl Iterator<Item = char> + use<> {
        let mut taken: std::collections::BTreeSet<char> = self.mentions().collect();
        taken.extend(self.refs.keys());
        taken.extend(self.script.marks().map(|(_, letter)| letter));
        super::script_letters().filter(move |letter| !taken.contains(letter))
    }

    /// The script characters that stand on some cell.
    #[cfg(feature = "authoring")]
    pub fn painted_letters(&self) -> std::collections::BTreeSet<char> {
        self.script.marks().map(|(_, letter)| letter).collect()
    }

    /// The script characters that a route, a trigger or a value points at.
    pub fn mentions(&self) -> impl Iterator<Item = char> {
        let of_references = self.refs.values().flat_map(super::Reference::mentions);
        of_references.chain(self.values.letters())
    }
}

/// A layer of decoration that it lacks has no cells.
impl Index<LayerId> for Prefab {
    type Output = Layer;
    fn index(&self, layer: LayerId) -> &Layer {
        match layer {
            LayerId::Terrain => &self.terrain,
            LayerId::Machines => &self.machines,
            LayerId::Script => &self.script,
            LayerId::Decoration(index) => self
                .decoration
                .get(usize::from(index))
                .map_or(const { &Layer::EMPTY }, |layer| &layer.cells),
        }
    }
}

impl IndexMut<LayerId> for Prefab {
    fn index_mut(&mut self, layer: LayerId) -> &mut Layer {
        match layer {
            LayerId::Terrain => &mut self.terrain,
            LayerId::Machines => &mut self.machines,
            LayerId::Script => &mut self.script,
            LayerId::Decoration(index) => &mut self.decoration[usize::from(index)].cells,
        }
    }
}

impl super::PrefabSlot {
    /// Whether it asks for a prefab, whatever the size of that.
    pub fn takes(&self, prefab: &Prefab) -> bool {
        matches!(prefab.role, Role::Room | Role::Stamp)
            && prefab.weight > 0
            && prefab.matches(&self.tags)
    }
}
