//! Brings images, and Tiled's tile sets, into a project.

use std::path::{Path, PathBuf};

use super::{Project, files};
use crate::content::{Asset, Id, Image, Kind, Library, Ref, Sheet, Tile, check_name, unused_name};
use crate::error::{Error, Result};
use crate::formats::tiled::{TileSet, WangImport};
use crate::formats::{read_image, ron};

/// The extensions of Tiled's tile sets.
pub const TILE_SET_EXTENSIONS: [&str; 2] = ["tsx", "tsj"];

/// An image that has been read, and the name that it is to have in the project.
pub(super) struct NewImage {
    pub name: String,
    pub image: Image,
    bytes: Vec<u8>,
    /// None if the project has it already.
    target: Option<PathBuf>,
}

impl NewImage {
    /// The file to write, if one is needed.
    pub fn file(&self) -> Option<(PathBuf, &[u8])> {
        Some((self.target.clone()?, &self.bytes))
    }
}

impl Project {
    /// Reads an image. If another has its name, it is given a number.
    pub(super) fn new_image(&self, source: &Path) -> Result<NewImage> {
        let bytes = files::read(source)?;
        let extension = files::extension(source);
        let image = read_image(&bytes, &extension).map_err(|error| error.in_file(source))?;
        let is_there = |name: &str| self.library.image(name).is_ok_and(|there| **there == image);
        let file_name = |stem: &str| format!("{stem}.{extension}");
        let is_taken = |stem: &str| {
            let name = file_name(stem);
            !is_there(&name)
                && self
                    .library
                    .image_names()
                    .any(|other| other.to_lowercase() == name.to_lowercase())
        };
        let name = if is_there(&files::name(source)) {
            files::name(source)
        } else {
            file_name(&unused_name(&files::stem(source), is_taken))
        };
        check_name(&name).map_err(|error| error.in_file(source))?;
        let target = self.path(&Id::new(Kind::Sheet, ""))?.with_file_name(&name);
        Ok(NewImage {
            target: (!is_there(&name)).then_some(target),
            name,
            image,
            bytes,
        })
    }

    /// Writes a tile set's image, its sheet, a palette of its Wang sets, and any tiles that those
    /// need: all of them or none. `chosen` gives the tiles of some colours.
    ///
    /// Gives the palette, and notes of what was guessed or left out.
    pub(crate) fn import_tile_set(
        &self,
        file: &Path,
        chosen: &[(String, String)],
    ) -> Result<(Id, Vec<String>)> {
        let in_file = |error: Error| error.in_file(file);
        let tile_set = TileSet::read(&files::read_text(file)?).map_err(in_file)?;
        check_name(&files::stem(file)).map_err(in_file)?;
        for (colour, tile) in chosen {
            self.library
                .get::<Tile>(&Ref::to(tile))
                .map_err(|error| error.within(format!("--as {colour}={tile}")))?;
        }
        let image = self.new_image(&named_from(files::folder_of(file), &tile_set.image))?;
        let sheet = Sheet {
            image: image.name.clone(),
            cell: tile_set.tile_width,
            cell_height: Some(tile_set.tile_height).filter(|&height| height != tile_set.tile_width),
            margin: tile_set.margin,
            spacing: tile_set.spacing,
            transparent: tile_set.transparent,
            names: Vec::new(),
        };
        let checked = |asset: &Asset| checked_text(asset, asset.kind().noun()).map_err(in_file);
        checked(&sheet.clone().into())?;
        tile_set
            .check_image(sheet.grid(image.image.size()).cells)
            .map_err(in_file)?;
        let sheet = Asset::from(sheet);
        let sheet_id = self.id_for(&files::stem(file), &sheet);
        let tile_like = |colour: &str| {
            self.library
                .names(Kind::Tile)
                .find(|name| name.to_lowercase() == colour.to_lowercase())
                .map(str::to_owned)
        };
        let WangImport {
            palette,
            tiles,
            mut notes,
        } = WangImport::new(&tile_set, &Ref::to(&sheet_id.name), chosen, tile_like)
            .map_err(in_file)?;
        notes.extend(tile_set.left_out());
        let palette = Asset::from(palette);
        let palette_id = self.id_for(&files::stem(file), &palette);
        if palette_id.name != files::stem(file) {
            notes.push(format!(
                "the project has another palette of this name, so this one is \"{}\"",
                palette_id.name
            ));
        }

        let mut assets = vec![(sheet_id, sheet), (palette_id.clone(), palette)];
        assets.extend(new_tiles(tiles.into_values(), &self.library));
        let mut texts = Vec::new();
        for (id, asset) in assets.iter().filter(|(id, _)| !self.has_file(id)) {
            texts.push((self.path(id)?, checked(asset)?.0));
        }
        let contents: Vec<_> = texts
            .iter()
            .map(|(path, text)| (path.clone(), text.as_bytes()))
            .chain(image.file())
            .collect();
        files::create_all(&contents)?;
        Ok((palette_id, notes))
    }

    /// The sheets that are made of a file, if it is one of the project's images.
    #[cfg(feature = "cli")]
    pub(crate) fn sheets_of(&self, file: &Path) -> Vec<Id> {
        let is_of_file = |sheet: &Sheet| {
            let images = self.library.image_files(&sheet.image);
            images.iter().any(|image| files::is_same(image, file))
        };
        self.library
            .all::<Sheet>()
            .filter(|(_, sheet)| is_of_file(sheet))
            .map(|(name, _)| Id::new(Kind::Sheet, name))
            .collect()
    }

    /// Whether an asset or a file of a kind has a name, in any case.
    pub(super) fn has_name(&self, kind: Kind, name: &str) -> bool {
        let of_files = self
            .files
            .keys()
            .filter(|id| id.kind == kind)
            .map(|id| id.name.as_str());
        let name = name.to_lowercase();
        self.library
            .names(kind)
            .chain(of_files)
            .any(|other| other.to_lowercase() == name)
    }

    /// The id of a new asset: a free one, or one that holds the very same already.
    pub(super) fn id_for(&self, stem: &str, asset: &Asset) -> Id {
        let id = |name: &str| Id::new(asset.kind(), name);
        let is_taken = |name: &str| {
            self.library.asset(&id(name)).ok() != Some(asset) && self.has_name(asset.kind(), name)
        };
        id(&unused_name(stem, is_taken))
    }
}

/// The text of an asset that an import has made, and the asset as that reads, since reading is what checks that
/// numbers are in range. `what` is for the error.
pub(super) fn checked_text(asset: &Asset, what: &str) -> Result<(String, Asset)> {
    let text = ron::write_asset(asset)?;
    let read =
        ron::read_asset(&text, None).map_err(|error| Error::new(error.cause()).within(what))?;
    Ok((text, read))
}

/// The file that another tool's names by a path from its own folder, on whatever system it was saved.
pub(super) fn named_from(folder: &Path, path: &str) -> PathBuf {
    folder.join(path.replace('\\', "/"))
}

/// A walkable tile with a free glyph for each name that the library lacks.
fn new_tiles(names: impl Iterator<Item = String>, library: &Library) -> Vec<(Id, Asset)> {
    let mut library = library.clone();
    let mut tiles = Vec::new();
    for name in names {
        if library.find::<Tile>(&name).is_none() {
            let tile = Asset::from(Tile {
                glyph: library.free_glyph(Kind::Tile),
                walkable: true,
                ..Tile::default()
            });
            library.insert(&name, tile.clone());
            tiles.push((Id::new(Kind::Tile, name), tile));
        }
    }
    tiles
}
