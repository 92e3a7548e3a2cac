//! Another tool's file, read but not yet understood: layers of symbols.

#[cfg(feature = "cli")]
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;

use super::drawn::{DrawnArt, DrawnObject, Given, GlyphRoll, ThingEdit};
use super::{code_page, ron};
use crate::content::{Asset, Meaning, Prefab, Rgb, is_reserved_name};
use crate::error::{Result, fail};
use crate::grid::{Grid, Pos, Size};
use crate::limits::PREFAB_SIDE;

/// What a cell holds, apart from its colours.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SymbolKey {
    Character(char),
    /// An index into REXPaint's font.
    Glyph(u32),
    /// A global tile id of Tiled's, without its flips.
    Tile(u32),
    /// The class of an object of Tiled's, or else its name.
    Object(String),
}

impl fmt::Display for SymbolKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(character) => character.fmt(f),
            Self::Glyph(number) | Self::Tile(number) => number.fmt(f),
            Self::Object(class) => class.fmt(f),
        }
    }
}

impl SymbolKey {
    /// The character that it is drawn as, if it is one.
    pub fn character(&self) -> Option<char> {
        match *self {
            Self::Character(character) => Some(character),
            Self::Glyph(number) => code_page::character(number),
            Self::Tile(_) | Self::Object(_) => None,
        }
    }

    /// How a message names it.
    pub fn title(&self) -> String {
        match (self, self.character()) {
            (Self::Character(character), _) => format!("{character:?}"),
            (Self::Glyph(number), Some(character)) => format!("glyph {number} {character:?}"),
            (Self::Glyph(number), None) => format!("glyph {number}"),
            (Self::Tile(id), _) => format!("tile {id}"),
            (Self::Object(class), _) => format!("object {class:?}"),
        }
    }
}

/// What a cell holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub key: SymbolKey,
    /// Its foreground and background.
    pub colours: Option<[Rgb; 2]>,
}

impl From<SymbolKey> for Symbol {
    fn from(key: SymbolKey) -> Self {
        Self { key, colours: None }
    }
}

/// A symbol, and where one layer uses it.
#[derive(Clone, Debug)]
pub struct UsedSymbol {
    pub symbol: Symbol,
    /// How many cells hold it.
    pub count: usize,
    pub first_cell: Pos,
}

/// One layer of a drawing, with at most one symbol in each cell.
#[derive(Clone, Debug)]
pub struct ImportLayer {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub name: String,
    /// It counts only for the mappings that name it.
    pub is_hidden: bool,
    /// In the order that they were first put.
    pub symbols: Vec<UsedSymbol>,
    /// One more than the index of each cell's symbol, or 0 for none.
    cells: Grid<u32>,
    /// The number that stands for each symbol in `cells`.
    numbers: HashMap<Symbol, u32>,
}

impl ImportLayer {
    /// More than this are a photograph, not a map, and would take more memory than the cells.
    const MOST_SYMBOLS: usize = 100_000;

    pub fn new(name: impl Into<String>, size: Size) -> Self {
        Self {
            name: name.into(),
            is_hidden: false,
            symbols: Vec::new(),
            cells: Grid::new(size, 0),
            numbers: HashMap::new(),
        }
    }

    /// Puts a symbol in a cell. A cell outside the layer is ignored.
    pub fn put(&mut self, at: Pos, symbol: Symbol) -> Result<()> {
        if !self.cells.size().contains(at) {
            return Ok(());
        }
        let number = *self.numbers.entry(symbol).or_insert_with_key(|symbol| {
            self.symbols.push(UsedSymbol {
                symbol: symbol.clone(),
                count: 0,
                first_cell: at,
            });
            self.symbols.len() as u32
        });
        if self.symbols.len() > Self::MOST_SYMBOLS {
            fail!(
                "the limit for a layer is {} different symbols",
                Self::MOST_SYMBOLS
            );
        }
        self.symbols[number as usize - 1].count += 1;
        self.cells[at] = number;
        Ok(())
    }

    /// Each cell that holds something, with the index of its symbol.
    pub fn marks(&self) -> impl Iterator<Item = (Pos, usize)> {
        self.cells
            .iter()
            .filter_map(|(at, number)| Some((at, (number as usize).checked_sub(1)?)))
    }

    /// How many cells hold each key, in any colours.
    pub fn counts(&self) -> BTreeMap<&SymbolKey, usize> {
        let mut counts = BTreeMap::new();
        for used in &self.symbols {
            *counts.entry(&used.symbol.key).or_insert(0) += used.count;
        }
        counts
    }

    /// The colours that a key comes in, each with its count, the commonest first.
    #[cfg(feature = "cli")]
    pub fn colours_of(&self, key: &SymbolKey) -> Vec<([Rgb; 2], usize)> {
        let mut colours: Vec<_> = self
            .symbols
            .iter()
            .filter(|used| used.symbol.key == *key)
            .filter_map(|used| Some((used.symbol.colours?, used.count)))
            .collect();
        colours.sort_by_key(|&(_, count)| Reverse(count));
        colours
    }

    pub fn holds_objects(&self) -> bool {
        self.symbols
            .first()
            .is_some_and(|used| matches!(used.symbol.key, SymbolKey::Object(_)))
    }
}

/// One map from another tool's file.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// The name that the file gives it, if it holds several.
    pub name: String,
    pub size: Size,
    /// The bottom one first.
    pub layers: Vec<ImportLayer>,
    /// What the file or its game says that some of its keys are. The first that the project has counts.
    pub meanings: BTreeMap<SymbolKey, Vec<Meaning>>,
    /// For Tiled's global ids, names by tile set and local id.
    pub aliases: BTreeMap<u32, String>,
    /// Those of the ids that have collision shapes.
    pub solid_tiles: Vec<u32>,
    /// Their classes are the symbols of the last layer.
    pub objects: Vec<DrawnObject>,
    /// Their classes are names in the project, as those of our own exports are.
    pub objects_are_named: bool,
    pub edits: Vec<ThingEdit>,
    /// The map's own properties.
    pub fields: Vec<(String, Given)>,
    pub art: DrawnArt,
    /// A symbol that only `otherwise` maps covers no terrain of a lower layer.
    pub lays_floor: bool,
    pub rolls: Vec<GlyphRoll>,
    /// What some of a game's glyphs were there, for the references that only mark them.
    pub marker_notes: BTreeMap<char, String>,
    pub short_rows_are_wall: bool,
    /// A text with the rows and columns of spaces round it, which count if a space is mapped.
    pub with_margins: Option<Box<Drawing>>,
    /// All of a prefab but its layers: from our own exports, or a title.
    pub details: Option<Prefab>,
    /// What the designer should know about how it was read.
    pub remarks: Vec<String>,
}

/// What a drawing has to fit in. It is held to that before its cells are inflated.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Map,
    Prefab,
}

impl Limit {
    pub(super) fn admit(self, size: Size) -> Result<()> {
        if self == Self::Prefab && size.width.max(size.height) > PREFAB_SIDE {
            fail!("this is {size}, and the limit for a prefab is {PREFAB_SIDE}×{PREFAB_SIDE}");
        }
        Ok(())
    }
}

/// A name with nothing in it that could steer a path.
pub fn safe_name(name: &str) -> String {
    let safe = name.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
    match safe[..safe.floor_char_boundary(80)].trim_matches('-') {
        "" => "imported".to_owned(),
        name if is_reserved_name(name) => format!("{name}-imported"),
        name => name.to_owned(),
    }
}

impl Drawing {
    pub fn blank(size: Size) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    /// Adds an object after all the layers, or remarks that it is off the map.
    pub fn add_object(&mut self, object: DrawnObject) -> Result<()> {
        if !self.size.contains(object.at) {
            self.remarks.push(format!(
                "the {} at {} is outside the map, and is left out",
                object.class, object.at
            ));
            return Ok(());
        }
        if self.objects.is_empty() {
            self.layers.push(ImportLayer::new("Objects", self.size));
        }
        if let Some(layer) = self.layers.last_mut() {
            layer.put(object.at, SymbolKey::Object(object.class.clone()).into())?;
        }
        self.objects.push(object);
        Ok(())
    }

    /// What a legend should call a key.
    pub fn lasting_name(&self, key: &SymbolKey) -> String {
        match key {
            SymbolKey::Tile(id) if self.aliases.contains_key(id) => self.aliases[id].clone(),
            _ => key.to_string(),
        }
    }

    /// A name for its prefab: its own or its file's.
    pub fn file_name(&self, file: &Path) -> String {
        let name = if self.name.is_empty() {
            file.file_stem().unwrap_or_default().to_string_lossy()
        } else {
            self.name.as_str().into()
        };
        safe_name(&name)
    }

    /// Reads the details that one of our own exports carries, or remarks that it could not.
    pub(super) fn unpack_details(&mut self, text: &str) {
        match ron::read_asset(text, None) {
            Ok(Asset::Prefab(prefab)) => self.details = Some(Prefab::clone(&prefab)),
            Ok(_) => {}
            Err(error) => self.remarks.push(format!(
                "the references that the file carries were left out: {error}"
            )),
        }
    }
}
