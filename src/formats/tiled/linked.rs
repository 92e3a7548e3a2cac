//! A map's tile sets and templates, which may be files of their own.

use std::collections::BTreeMap;
use std::path::Path;

use super::node::Node;
use super::tmx;
use crate::error::Result;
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
    files: BTreeMap<String, Option<Node>>,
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

impl<'a> Linked<'a> {
    pub fn new(tilesets: Vec<Node>, fetch: Fetch<'a>) -> Self {
        let mut linked = Self {
            fetch,
            tilesets: Vec::new(),
            files: BTreeMap::new(),
            remarks: Vec::new(),
        };
        for set in tilesets {
            let set = linked.resolve(set, "");
            linked.tilesets.push(set);
        }
        linked.tilesets.sort_by_key(|set| set.firstgid);
        linked
    }

    /// Each is read once. One that cannot be is remarked on.
    fn file(&mut self, path: &str, root: &str) -> Option<Node> {
        if !self.files.contains_key(path) && self.files.len() < MOST_FILES {
            let read = |text: String| {
                if text.trim_start().starts_with('<') {
                    tmx::read(&text, root)
                } else {
                    json::read(&text)
                }
            };
            let node = (self.fetch)(path).and_then(read).map_err(|error| {
                self.remarks.push(format!(
                    "the {root} {path} was not read, so its classes and properties are lacking: {}",
                    error.detail()
                ));
            });
            self.files.insert(path.to_owned(), node.ok());
        }
        self.files.get(path)?.clone()
    }

    /// A tile set as its own file has it, if it has one. `holder` is the file that names it.
    fn resolve(&mut self, mut set: Node, holder: &str) -> Node {
        if !set.source.is_empty() {
            let (firstgid, source) = (set.firstgid, beside(holder, &set.source));
            set = self.file(&source, "tileset").unwrap_or_default();
            // Its file's name is known even when the file is not.
            set.name = Path::new(&source)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            if !set.image.is_empty() {
                set.image = beside(&source, &set.image);
            }
            (set.firstgid, set.source) = (firstgid, source);
        }
        set.tiles.sort_by_key(|tile| tile.id);
        set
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
    pub fn inherit(&mut self, mut object: Node) -> Node {
        let path = object.template.replace('\\', "/");
        if let Some(template) = (!path.is_empty())
            .then(|| self.file(&path, "template"))
            .flatten()
        {
            let mut parent = *template.object.unwrap_or_default();
            // The template numbers its tile in a tile set of its own.
            if let (Some(gid), Some(set)) = (parent.gid, template.tileset) {
                let name = self.resolve(Node::clone(&set), &path).name;
                let ours = self.tilesets.iter().find(|ours| ours.name == name);
                let local = (gid & ID_BITS).saturating_sub(set.firstgid);
                parent.gid = Some(
                    gid & !ID_BITS | ours.map_or(0, |ours| ours.firstgid.saturating_add(local)),
                );
            }
            object.inherit(parent);
        } else if object.name.is_empty() {
            object.name = Path::new(&path)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
        }
        if let Some(tile) = object.gid.and_then(|id| self.tile(id)) {
            let entry = tile.entry().cloned().unwrap_or_default();
            object.inherit(Node {
                width: Some(tile.set.tilewidth),
                height: Some(tile.set.tileheight),
                ..entry
            });
        }
        object
    }
}

impl Node {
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
