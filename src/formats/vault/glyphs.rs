//! What the glyphs of Crawl's and Angband's vaults mean there.

use std::collections::BTreeSet;

use crate::content::{Meaning, Placement, Ref};
use crate::formats::drawing::{Drawing, SymbolKey};

/// The nearest that a project may have to what a glyph is. The first that it does have counts.
enum Nearest {
    Tile(&'static [&'static str]),
    /// A roll on a table, or else a marker with this note.
    Table(&'static str, &'static str),
    Exit,
    /// Floor with a reference that places nothing, under this note.
    Marker(&'static str),
}

const WALL: Nearest = Nearest::Tile(&["wall"]);
const FLOOR: Nearest = Nearest::Tile(&["floor"]);
const OWN: Nearest = Nearest::Marker("what the vault's own lines say");
const TRAP: Nearest = Nearest::Table("traps", "a trap");
const ITEM: Nearest = Nearest::Table("treasure", "an item");

#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    Crawl,
    Angband,
}

impl Game {
    fn nearest(self, glyph: char) -> Nearest {
        match (self, glyph) {
            (_, '.') | (Self::Crawl, '@') => FLOOR,
            (_, '^') => TRAP,
            (_, '>') | (Self::Crawl, '}' | ')' | ']') => Nearest::Exit,
            (_, '<') | (Self::Crawl, '{' | '(' | '[') => Nearest::Marker("stairs up"),

            (Self::Crawl, 'x' | 'X' | 'c' | 'v' | 'b' | 'm' | 'n' | 'o') => WALL,
            (Self::Crawl, 't') => Nearest::Tile(&["tree", "wall"]),
            (Self::Crawl, '+' | '=') => Nearest::Tile(&["door"]),
            (Self::Crawl, 'w') => Nearest::Tile(&["water"]),
            (Self::Crawl, 'W') => Nearest::Tile(&["shallows", "water"]),
            (Self::Crawl, 'l') => Nearest::Tile(&["lava"]),
            (Self::Crawl, 'B' | 'C') => Nearest::Tile(&["altar", "floor"]),
            (Self::Crawl, 'G' | 'I') => Nearest::Tile(&["statue", "wall"]),
            (Self::Crawl, 'T' | 'U' | 'V' | 'Y') => Nearest::Tile(&["fountain", "floor"]),
            (Self::Crawl, '$' | '%' | '*' | '|' | 'd'..='k') => ITEM,
            (Self::Crawl, '0'..='9') => Nearest::Marker("a monster"),
            (Self::Crawl, _) => OWN,

            (Self::Angband, '%' | '#' | '@' | '*') => WALL,
            (Self::Angband, '+') => Nearest::Tile(&["hidden-door", "door"]),
            (Self::Angband, ':') => Nearest::Tile(&["rubble", "floor"]),
            (Self::Angband, '`') => Nearest::Tile(&["lava"]),
            (Self::Angband, '&') => Nearest::Table("treasure", "treasure or a trap"),
            (
                Self::Angband,
                '~' | '$' | ']' | '|' | '=' | '"' | '!' | '?' | '_' | '-' | ',' | '3' | '5' | '7',
            ) => ITEM,
            (Self::Angband, _) => Nearest::Marker("a monster"),
        }
    }

    /// Gives a vault's glyphs their meanings, and its missing cells theirs. Its own lines have `redefined` some.
    pub fn explain(self, drawing: &mut Drawing, redefined: &str) {
        let drawn = drawing
            .layers
            .iter()
            .flat_map(|layer| &layer.symbols)
            .filter_map(|used| used.symbol.key.character());
        let rolled = drawing.rolls.iter().flat_map(|roll| roll.glyphs());
        let mut markers = String::new();
        for glyph in drawn
            .chain(rolled)
            .filter(|&glyph| glyph != ' ')
            .collect::<BTreeSet<_>>()
        {
            let marker = Meaning::Reference(Placement::Nothing);
            let nearest = if redefined.contains(glyph) {
                OWN
            } else {
                self.nearest(glyph)
            };
            let (meanings, note) = match nearest {
                Nearest::Tile(names) => (
                    names
                        .iter()
                        .map(|&name| Meaning::Terrain(Ref::to(name)))
                        .collect(),
                    None,
                ),
                Nearest::Exit => (vec![Meaning::Reference(Placement::Exit)], None),
                Nearest::Table(table, note) => (
                    vec![Meaning::Reference(Placement::Table(Ref::to(table))), marker],
                    Some(note),
                ),
                Nearest::Marker(note) => {
                    markers.extend(
                        drawing
                            .rolls
                            .iter()
                            .all(|roll| roll.glyph != glyph)
                            .then_some(glyph),
                    );
                    (vec![marker], Some(note))
                }
            };
            drawing
                .meanings
                .insert(SymbolKey::Character(glyph), meanings);
            drawing
                .marker_notes
                .extend(note.map(|note| (glyph, format!("{glyph:?} was {note}"))));
        }
        drawing
            .remarks
            .retain(|remark| !remark.starts_with(super::SHORT_ROWS));
        if !markers.is_empty() {
            drawing.remarks.push(format!(
                "monsters and the like are only marked, until they are mapped: {markers}"
            ));
        }
        drawing.short_rows_are_wall = false;
    }
}
