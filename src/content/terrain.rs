//! What the terrain and machine layers are painted with.

use super::field::{Style, choice, record, span};
use super::{CustomField, Picture, Ref, Rgb, Sprite};

/// The tiles that generators build with. The built-in assets always supply them.
pub const WALL: &str = "wall";
pub const FLOOR: &str = "floor";

record! {
    /// A kind of terrain.
    pub struct Tile stored [glyph] {
        /// The character that stands for it in prefabs and exports. No two tiles may share one.
        glyph: char = '¤', "Glyph";
        /// What hovering over it says.
        notes: String = String::new(), "Notes", Style::Lines;
        /// The party passes without destroying anything.
        walkable: bool = false, "Walkable";
        /// It blocks sight and shots, for as long as it is shut.
        opaque: bool = false, "Blocks sight";
        /// Whether it opens, and for whom.
        opening: Opening = Opening::Never, "Opens";
        /// Explosives turn it into floor.
        breakable: bool = false, "Breakable";
        /// A picture from a sheet of your own, in place of the sprite.
        picture: Option<Picture> = None, "Picture";
        /// Its picture while it stands open. With none, only the floor shows.
        open_picture: Option<Picture> = None, "Picture when open";
        /// It is drawn for a way that runs north and south, and turns where the way runs east and west.
        turns: bool = false, "Turns to fit";
        /// How it is drawn, unless a palette says otherwise.
        sprite: Option<Ref<Sprite>> = None, "Sprite";
        /// How it is drawn while it stands open. With none, as floor.
        open_sprite: Option<Ref<Sprite>> = None, "Sprite when open";
        /// The colour of its sprite and its glyph.
        colour: Rgb = Rgb::hex(0x9a94a6), "Colour";
        /// Values that each one on a map has, for your own game to read.
        fields: Vec<CustomField> = Vec::new(), "Fields", Style::Hidden;
    }

    /// A solid piece on the machine layer. Touching cells of one kind are one machine.
    pub struct Machine stored [glyph] {
        /// The character that stands for it on the machine layer.
        glyph: char = '¤', "Glyph";
        /// What hovering over it says.
        notes: String = String::new(), "Notes", Style::Lines;
        /// What destroying it does in a garrison.
        function: Function = Function::Scenery, "Function";
        /// The width of the piece that the painter places.
        width: i32 = 1, "Width", span(1, 8, "cells");
        /// The height of the piece that the painter places.
        height: i32 = 1, "Height", span(1, 8, "cells");
        /// The damage that it takes to destroy.
        hp: i32 = 12, "Health", span(1, 999, "hp");
        /// How many steps away it can be heard. Sound passes doors and phase walls.
        hum: i32 = 0, "Hum", span(0, 40, "cells");
        /// How far its explosion reaches when it is destroyed. Zero for none.
        blast_radius: i32 = 0, "Blast radius", span(0, 12, "cells");
        /// The attack of that explosion.
        blast: i32 = 0, "Blast", span(0, 999, "attack");
        /// The Godot scene that an export makes it an instance of, such as res://wolf.tscn.
        scene: String = String::new(), "Godot scene";
        /// A picture from a sheet of your own, in place of the sprite.
        picture: Option<Picture> = None, "Picture";
        /// The picture, stretched over the whole piece.
        sprite: Option<Ref<Sprite>> = None, "Sprite";
        /// The colour of its sprite and its glyph.
        colour: Rgb = Rgb::hex(0x38c8d8), "Colour";
        /// Values that each one on a map has, for your own game to read.
        fields: Vec<CustomField> = Vec::new(), "Fields", Style::Hidden;
    }
}

choice! {
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Opening {
        /// It stays as it is.
        Never = "Never",
        /// It opens for whoever walks into it, and stays open.
        Door = "As a door",
        /// It looks like wall, and opens for anyone who passes by.
        Hidden = "As a hidden door",
        /// It looks like wall, and opens only for hostiles.
        Phase = "As a phase wall",
    }

    #[derive(Copy, Eq)]
    pub enum Function {
        /// Nothing, beyond its own explosion.
        Scenery = "Scenery",
        /// Improves hacking, raises security, scores, and makes exits likelier to open.
        Relay = "Relay",
        /// Drops every phase wall, ends scrambling and raises security.
        Generator = "Phase generator",
    }
}

impl Tile {
    pub fn lets_hostiles_pass(&self) -> bool {
        self.walkable || self.opening == Opening::Phase
    }

    /// Whether nobody can see or pass through it, hostiles included.
    pub fn is_sheer_wall(&self) -> bool {
        self.opaque && !self.lets_hostiles_pass()
    }

    /// Whether there is nothing on it to open or to knock down.
    pub fn is_open_ground(&self) -> bool {
        self.walkable && self.opening == Opening::Never
    }

    /// Sound crosses all but solid wall.
    pub fn carries_sound(&self) -> bool {
        self.walkable || !self.opaque || self.opening != Opening::Never
    }

    /// Whether the party takes it for wall until they see it open.
    pub fn is_secret(&self) -> bool {
        matches!(self.opening, Opening::Hidden | Opening::Phase)
    }
}
