//! A map's tile sets and templates, which may be files of their own.

use std::collections::BTreeMap;
use std::path::Path;

use super::node::{Node, Point, Property};
use super::tmx;
use crate::error::Result;
use crate::formats::allowance::Allowance;
use crate::formats::json;

/// The bits of a tile id that are not flips.
pub(super) const ID_BITS: u32 = 0x0fff_ffff;
/// The most files that one map has read.
const MOST_FILES: usize = 1000;

/// Reads a file that a map names, by its path from the map's folder.
pub type Fetch<'a> = &'a dyn Fn(&str) -> Result<String>;

pub(super) struct Linked<'a> {
    fetch: Fetch<'a>,
    /// In order of their first ids, each with its tiles in order. Their images' paths are from the map's folder.
    pub tilesets: Vec<Node>,
    /// Each with the length of its text.
    files: BTreeMap<String, Option<(Node, usize)>>,
    /// Spent on each file that is read, and on each copy of a file or a tile.
    allowance: Allowance,
    pub remarks: Vec<String>,
}

/// A tile of one of a map's tile sets.
#[derive(Clone, Copy)]
pub(super) struct TileOf<'a> {
    /// The index of its tile set.
    pub index: usize,
    pub set: &'a Node,
    pub local: u32,
}

impl<'a> TileOf<'a> {
    /// What its tile set says of it, if anything.
    pub fn entry(self) -> Option<&'a Node> {
        let tiles = &self.set.tiles;
        Some(
            &tiles[tiles
                .binary_search_by_key(&u64::from(self.local), |tile| tile.id)
                .ok()?],
        )
    }

    /// A name that stays the same whatever other tile sets a map has.
    pub fn alias(self) -> String {
        format!("{}:{}", self.set.name, self.local)
    }
}

/// A path that `file` holds, as one from where `file`'s own path starts.
fn beside(file: &str, path: &str) -> String {
    let folder = Path::new(file).parent().unwrap_or(Path::new(""));
    folder
        .join(path.replace('\\', "/"))
        .to_string_lossy()
        .into_owned()
}

fn stem(path: &str) -> String {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

impl<'a> Linked<'a> {
    pub fn new(tilesets: Vec<Node>, fetch: Fetch<'a>) -> Result<Self> {
        let mut linked = Self {
            fetch,
            tilesets: Vec::new(),
            files: BTreeMap::new(),
            allowance: Allowance::new("its tile sets and templates, as often as they are used,"),
            remarks: Vec::new(),
        };
        for set in tilesets {
            let set = linked.resolve(set)?;
            linked.tilesets.push(set);
        }
        linked.tilesets.sort_by_key(|set| set.firstgid);
        Ok(linked)
    }

    /// Each is read once. One that cannot be is remarked on.
    fn load(&mut self, path: &str, root: &str) -> Result<()> {
        if self.files.contains_key(path) || self.files.len() >= MOST_FILES {
            return Ok(());
        }
        let read = |text: String| -> Result<(Node, usize)> {
            let node: Node = if text.trim_start().starts_with('<') {
                tmx::read(&text, root)?
            } else {
                json::read(&text)?
            };
            Ok((node, text.len()))
        };
        let file = (self.fetch)(path).and_then(read);
        match &file {
            Ok((_, bytes)) => self.allowance.spend(*bytes)?,
            Err(error) => self.remarks.push(format!(
                "the {root} {path} was not read, so its classes and properties are lacking: {}",
                error.detail()
            )),
        }
        self.files.insert(path.to_owned(), file.ok());
        Ok(())
    }

    /// A copy of what a file holds, if it can be read.
    fn file(&mut self, path: &str, root: &str) -> Result<Option<Node>> {
        self.load(path, root)?;
        let Some(Some((node, bytes))) = self.files.get(path) else {
            return Ok(None);
        };
        self.allowance.spend(*bytes)?;
        Ok(Some(node.clone()))
    }

    /// One of the map's tile sets as its own file has it, if it has one.
    fn resolve(&mut self, mut set: Node) -> Result<Node> {
        if !set.source.is_empty() {
            let (firstgid, source) = (set.firstgid, beside("", &set.source));
            set = self.file(&source, "tileset")?.unwrap_or_default();
            // Its file's name is known even when the file is not.
            set.name = stem(&source);
            if !set.image.is_empty() {
                set.image = beside(&source, &set.image);
            }
            (set.firstgid, set.source) = (firstgid, source);
        }
        set.tiles.sort_by_key(|tile| tile.id);
        Ok(set)
    }

    /// The name that a template's tile set would have among the map's.
    fn name_of(&mut self, set: &Node, template: &str) -> Result<String> {
        if set.source.is_empty() {
            return Ok(set.name.clone());
        }
        let source = beside(template, &set.source);
        self.load(&source, "tileset")?;
        Ok(stem(&source))
    }

    pub fn tile(&self, id: u32) -> Option<TileOf<'_>> {
        let id = id & ID_BITS;
        let index = self
            .tilesets
            .partition_point(|set| set.firstgid <= id)
            .checked_sub(1)?;
        let set = &self.tilesets[index];
        Some(TileOf {
            index,
            set,
            local: id - set.firstgid,
        })
    }

    /// An object with all that it takes from its template, and then from its tile.
    pub fn inherit(&mut self, mut object: Node) -> Result<Node> {
        let path = object.template.replace('\\', "/");
        if !path.is_empty()
            && let Some(template) = self.file(&path, "template")?
        {
            let mut parent = *template.object.unwrap_or_default();
            // The template numbers its tile in a tile set of its own.
            if let (Some(gid), Some(set)) = (parent.gid, template.tileset) {
                let name = self.name_of(&set, &path)?;
                let ours = self.tilesets.iter().find(|ours| ours.name == name);
                let local = (gid & ID_BITS).saturating_sub(set.firstgid);
                parent.gid = Some(
                    gid & !ID_BITS | ours.map_or(0, |ours| ours.firstgid.saturating_add(local)),
                );
            }
            object.inherit(parent);
        } else if object.name.is_empty() {
            object.name = stem(&path);
        }
        if let Some(tile) = object.gid.and_then(|id| self.tile(id)) {
            let entry = tile.entry().cloned().unwrap_or_default();
            let parent = Node {
                width: Some(tile.set.tilewidth),
                height: Some(tile.set.tileheight),
                ..entry
            };
            self.allowance.spend(parent.bytes_passed_on())?;
            object.inherit(parent);
        }
        Ok(object)
    }
}

impl Node {
    /// Roughly the memory that an object gains by inheriting from it.
    fn bytes_passed_on(&self) -> usize {
        let bytes = |property: &Property| {
            size_of::<Property>() + property.name.len() + property.text().len()
        };
        let properties: usize = self.properties.iter().map(bytes).sum();
        let points = self.polygon.len() + self.polyline.len();
        properties + points * size_of::<Point>() + self.class().len() + self.name.len()
    }

    fn inherit(&mut self, parent: Self) {
        if self.class().is_empty() {
            self.class = parent.class().to_owned();
        }
        if self.name.is_empty() {
            self.name = parent.name;
        }
        if self.polygon.is_empty() && self.polyline.is_empty() {
            (self.polygon, self.polyline) = (parent.polygon, parent.polyline);
        }
        (self.width, self.height) = (self.width.or(parent.width), self.height.or(parent.height));
        (self.rotation, self.visible) = (
            self.rotation.or(parent.rotation),
            self.visible.or(parent.visible),
        );
        self.gid = self.gid.or(parent.gid);
        let mut inherited = parent.properties;
        inherited.retain(|property| self.properties.iter().all(|own| own.name != property.name));
        self.properties.extend(inherited);
    }
}
