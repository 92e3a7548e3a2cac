//! Reads a Tiled tile set, as TSX or as JSON: its image, its grid and its Wang sets.

use std::collections::BTreeMap;

use roxmltree::Node;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::xml::{children, number, parse};
use crate::content::Rgb;
use crate::error::{Error, Result, fail};
use crate::formats::json;
use crate::grid::Size;

/// The fields have the names that Tiled's JSON gives them.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct TileSet {
    /// The path of its image, from the tile set's folder.
    pub image: String,
    #[serde(rename = "tilewidth")]
    pub tile_width: i32,
    #[serde(rename = "tileheight")]
    pub tile_height: i32,
    pub margin: i32,
    pub spacing: i32,
    #[serde(rename = "transparentcolor")]
    pub transparent: Option<Rgb>,
    /// 0 if it does not say.
    columns: i32,
    #[serde(rename = "tileoffset")]
    offset: Option<IgnoredAny>,
    transformations: Option<IgnoredAny>,
    tiles: Vec<TileEntry>,
    #[serde(rename = "wangsets")]
    pub wang_sets: Vec<WangSet>,
}

#[derive(Debug, Deserialize)]
struct TileEntry {
    id: i32,
    probability: Option<f64>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct WangSet {
    pub name: String,
    #[serde(rename = "colors")]
    pub colours: Vec<WangColour>,
    #[serde(rename = "wangtiles")]
    pub tiles: Vec<WangTile>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct WangColour {
    pub name: String,
}

#[derive(Debug, Deserialize)]
pub struct WangTile {
    #[serde(rename = "tileid")]
    pub id: i32,
    /// The number of a colour, from 1, clockwise from the top edge. 0 is none.
    #[serde(rename = "wangid")]
    pub colours: [u8; 8],
}

impl TileSet {
    /// Goes by the text, since Tiled saves either syntax under any extension.
    pub fn read(text: &str) -> Result<Self> {
        let tile_set = if text.trim_start().starts_with('<') {
            Self::from_xml(parse(text)?.root_element())?
        } else {
            json::read(text)?
        };
        if tile_set.image.is_empty() {
            fail!(
                "this is not a tile set with one image; a collection of images cannot be imported"
            );
        }
        for set in &tile_set.wang_sets {
            if set.colours.is_empty() && !set.tiles.is_empty() {
                fail!(
                    "the Wang set \"{}\" has no colours; if it is from before Tiled 1.5, save it in a later one",
                    set.name
                );
            }
            let is_unknown = |&colour: &u8| usize::from(colour) > set.colours.len();
            if let Some(tile) = set
                .tiles
                .iter()
                .find(|tile| tile.colours.iter().any(is_unknown))
            {
                fail!(
                    "in the Wang set \"{}\", tile {} has a colour that the set does not list",
                    set.name,
                    tile.id
                );
            }
        }
        Ok(tile_set)
    }

    fn from_xml(root: Node<'_, '_>) -> Result<Self> {
        if !root.has_tag_name("tileset") {
            fail!(
                "this is a <{}>, not a Tiled tile set",
                root.tag_name().name()
            );
        }
        let image = children(root, "image").next();
        let transparent = image.and_then(|image| image.attribute("trans"));
        let tile = |node| {
            Ok(TileEntry {
                id: number(node, "id", 0)?,
                probability: Some(number(node, "probability", 1.0)?),
            })
        };
        let sets = children(root, "wangsets").flat_map(|sets| children(sets, "wangset"));
        let present = |name| children(root, name).next().map(|_| IgnoredAny);
        Ok(Self {
            columns: number(root, "columns", 0)?,
            offset: present("tileoffset"),
            transformations: present("transformations"),
            image: image.map_or(String::new(), |image| text(image, "source")),
            tile_width: number(root, "tilewidth", 0)?,
            tile_height: number(root, "tileheight", 0)?,
            margin: number(root, "margin", 0)?,
            spacing: number(root, "spacing", 0)?,
            transparent: transparent
                .map(str::parse)
                .transpose()
                .map_err(Error::new)?,
            tiles: children(root, "tile").map(tile).collect::<Result<_>>()?,
            wang_sets: sets.map(wang_set).collect::<Result<_>>()?,
        })
    }

    /// Refuses an image, of so many cells, in which its tiles' numbers would mean other pictures or none.
    pub fn check_image(&self, cells: Size) -> Result<()> {
        if self.columns != 0 && self.columns != cells.width {
            fail!(
                "it has {} columns of tiles, but its image has {}; open and save it in Tiled",
                self.columns,
                cells.width
            );
        }
        let tiles = self.wang_sets.iter().flat_map(|set| &set.tiles);
        match tiles.map(|tile| tile.id).max() {
            Some(last) if last >= cells.area() as i32 => fail!(
                "a Wang set has tile {last}, but the image holds only {} tiles",
                cells.area()
            ),
            _ => Ok(()),
        }
    }

    /// Notes of what it has that a palette does not take over.
    pub fn left_out(&self) -> impl Iterator<Item = String> {
        let notes = [
            self.offset
                .map(|_| "its drawing offset is left out; each rule has a Position"),
            self.transformations
                .map(|_| "its tiles are not flipped or turned to make more cases"),
        ];
        notes.into_iter().flatten().map(str::to_owned)
    }

    /// The probability of each tile that states one.
    pub fn probabilities(&self) -> BTreeMap<i32, f64> {
        self.tiles
            .iter()
            .filter_map(|tile| Some((tile.id, tile.probability?)))
            .collect()
    }
}

fn text(node: Node<'_, '_>, attribute: &str) -> String {
    node.attribute(attribute).unwrap_or_default().to_owned()
}

fn wang_set(node: Node<'_, '_>) -> Result<WangSet> {
    Ok(WangSet {
        name: text(node, "name"),
        colours: children(node, "wangcolor")
            .map(|colour| WangColour {
                name: text(colour, "name"),
            })
            .collect(),
        tiles: children(node, "wangtile")
            .map(wang_tile)
            .collect::<Result<_>>()?,
    })
}

fn wang_tile(node: Node<'_, '_>) -> Result<WangTile> {
    let id = number(node, "tileid", 0)?;
    let written = text(node, "wangid");
    let colours: Option<Vec<u8>> = written
        .split(',')
        .map(|colour| colour.trim().parse::<u8>().ok())
        .collect();
    match colours.and_then(|colours| colours.try_into().ok()) {
        Some(colours) => Ok(WangTile { id, colours }),
        None => fail!(
            "the wangid of tile {id} is \"{written}\", and not eight numbers; if it is from before Tiled 1.5, save it in a later one"
        ),
    }
}
