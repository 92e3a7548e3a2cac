//! Legends: what the symbols of another tool's file become.

use super::field::{Style, choice, record, span};
use super::{Machine, Placement, Ref, Rgb, Tile};

record! {
    /// Kept from one import for the next.
    pub struct ImportLegend stored [] {
        /// Which files it is for.
        notes: String = String::new(), "Notes", Style::Lines;
        /// Of those that match a cell, the one that asks for most wins, and then the last.
        readings: Vec<Reading> = Vec::new(), "Readings";
    }

    pub struct Reading {
        /// The layer that it is for, counted from 1 at the bottom. With none, it is for all.
        layer: Option<i32> = None, "Layer", span(1, 999, "");
        /// A character of a text, a glyph number, a tile id or an object's class. If empty, any will do.
        symbol: String = String::new(), "Symbol";
        /// The colour that the glyph has to have.
        foreground: Option<Rgb> = None, "Foreground";
        /// The colour that has to be behind it.
        background: Option<Rgb> = None, "Background";
        /// How far each of red, green and blue may be from those colours. The nearest reading wins.
        tolerance: Option<i32> = None, "Tolerance", span(0, 255, "");
        /// What such a cell becomes.
        becomes: Meaning = Meaning::default(), "Becomes", Style::Inline;
    }
}

choice! {
    pub enum Meaning {
        /// Nothing. A cell with nothing on any layer is not part of the prefab.
        Nothing = "Nothing",
        /// A tile on the terrain layer.
        Terrain(Ref<Tile>) = "Terrain",
        /// Part of a machine.
        Machine(Ref<Machine>) = "Machine",
        /// A script character, with a new reference that places this.
        Reference(Placement) = "Reference",
        /// This script character. `0` is the access point; any other is yours to define.
        Script(char) = "Script character",
    }
}
