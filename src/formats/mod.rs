//! Bytes to values and back. Nothing here touches a path.

pub mod drawing;
pub mod import;
mod ldtk;
pub mod map;
pub mod png;
pub mod recording;
pub mod ron;
pub mod text;
mod tiled;
mod vault;
pub mod world;
mod xp;

use crate::grid::Rect;
use crate::world_map::WorldMap;
use std::io::Write;

use crate::content::{Layers, Library, Preset};
use crate::draw::{ArtSet, MapStyle, Overlay, OverlayKind, Poster, Scene, Subject};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::progress::Progress;
use map::MapFile;

/// A format that maps are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Ron,
    Json,
    Text,
    Xp,
    Tmx,
    Tmj,
    Ldtk,
}

impl Format {
    pub const ALL: [Self; 8] = [
        Self::Png,
        Self::Ron,
        Self::Json,
        Self::Text,
        Self::Xp,
        Self::Tmx,
        Self::Tmj,
        Self::Ldtk,
    ];

    pub fn extension(self) -> &'static str {
        ["png", "ron", "json", "txt", "xp", "tmx", "tmj", "ldtk"][self as usize]
    }

    pub fn label(self) -> &'static str {
        [
            "PNG",
            "RON",
            "JSON",
            "Text",
            "REXPaint",
            "Tiled",
            "Tiled JSON",
            "LDtk",
        ][self as usize]
    }

    pub fn with_extension(extension: &str) -> Result<Self> {
        let known = Self::ALL
            .into_iter()
            .find(|format| format.extension().eq_ignore_ascii_case(extension));
        let names = Self::ALL.map(Self::extension).join(", ");
        known.ok_or_else(|| {
            Error::new(format!(
                "the extension chooses the format, and \"{extension}\" is not one of {names}"
            ))
        })
    }
}

/// How a map is drawn when it is exported as a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct PictureOptions {
    pub tile_size: u32,
    pub style: MapStyle,
    pub overlays: Vec<OverlayKind>,
    pub legend: bool,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            tile_size: 16,
            style: MapStyle::Tiles,
            overlays: Vec::new(),
            legend: false,
        }
    }
}

/// A map or a prefab that is about to be written.
pub struct Export<'a> {
    pub level: &'a Level,
    pub library: &'a Library,
    pub preset: &'a Preset,
    /// The prefab that the level shows as painted, if that is what is exported.
    pub prefab: Option<&'a std::sync::Arc<crate::content::Prefab>>,
}

impl Export<'_> {
    /// `sheet` is the name of the file that [`Self::write_sheet`] goes to, for the formats that have one.
    pub fn write(
        &self,
        format: Format,
        options: &PictureOptions,
        sheet: &str,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<()> {
        let file = || MapFile::new(self.level, self.prefab.map(|prefab| &**prefab));
        let text = match (format, self.prefab) {
            (Format::Png, _) => return self.write_png(options, out, progress),
            (Format::Xp, _) => return xp::write(&self.layers(), &self.art_set(options), out),
            (Format::Ldtk, _) => {
                return ldtk::write(
                    &self.layers(),
                    self.level,
                    &self.art_set(options),
                    tile_side(options)?,
                    out,
                );
            }
            (Format::Tmx | Format::Tmj, _) => {
                let (layers, art_set) = (self.layers(), self.art_set(options));
                let map = tiled::TiledMap::new(&layers, self.level, &art_set, tile_side(options)?);
                if format == Format::Tmx {
                    map.to_xml(sheet)?
                } else {
                    map.to_json(sheet)?
                }
            }
            (Format::Ron, Some(prefab)) => {
                ron::write_asset(&crate::content::Asset::Prefab(prefab.clone()))?
            }
            (Format::Ron, None) => ron::write_plain(&file())?,
            (Format::Json, _) => map::to_json(&file())?,
            (Format::Text, _) => file().rows.iter().flat_map(|row| [row, "\n"]).collect(),
        };
        out.write_all(text.as_bytes()).map_err(write_failed)
    }

    /// Writes the tile sheet of a Tiled map.
    pub fn write_sheet(&self, options: &PictureOptions, out: &mut dyn Write) -> Result<()> {
        let pixels = tiled::TiledMap::new(
            &self.layers(),
            self.level,
            &self.art_set(options),
            tile_side(options)?,
        )
        .sheet();
        png::write(pixels.size(), out, |row| pixels.rows().try_for_each(row))
    }

    fn layers(&self) -> std::sync::Arc<crate::content::Prefab> {
        self.prefab
            .cloned()
            .unwrap_or_else(|| crate::generate::level_as_layers(self.level, self.library).into())
    }

    fn art_set(&self, options: &PictureOptions) -> ArtSet {
        ArtSet::of(self.level, self.library, options.style)
    }

    fn write_png(
        &self,
        options: &PictureOptions,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<()> {
        let Self {
            level,
            library,
            preset,
            prefab,
        } = *self;
        let scene = match prefab {
            Some(prefab) => Scene::of_prefab(
                prefab,
                &ArtSet::of(level, library, options.style).into(),
                Layers::default(),
            ),
            None => Scene::of_level(level, library, options.style),
        };
        // Made once without overlays, so that too large a picture is refused before they are worked out.
        Poster::check_size(level.size(), options.tile_size)?;
        if options.overlays.is_empty() && !options.legend {
            let (mosaic, mut done) = (crate::draw::Mosaic::new(&scene, options.tile_size), 0);
            return png::write_bytes(mosaic.size(), mosaic.palette.as_deref(), out, |write_row| {
                mosaic.render(|row| {
                    done += 1;
                    progress
                        .report(done, mosaic.size().height as usize)
                        .and_then(|()| write_row(row))
                })
            });
        }
        let plan =
            prefab.map(|prefab| crate::check::PrefabAnalysis::new(prefab, library, &level.legend));
        let overlays: Vec<Overlay> = options
            .overlays
            .iter()
            .map(|kind| {
                kind.draw(Subject {
                    level,
                    library,
                    preset,
                    plan: plan.as_ref(),
                })
            })
            .collect();
        let poster = Poster::new(&scene, &overlays, options.tile_size, options.legend)?;
        let (size, mut done) = (poster.size(), 0);
        png::write(size, out, |write_row| {
            poster.render(|row| {
                done += 1;
                progress
                    .report(done, size.height as usize)
                    .and_then(|()| write_row(row))
            })
        })
    }
}

fn write_failed(error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write it: {error}"))
}

/// Writes a world: as a diagram, as data with every map, or as a list of its places and links.
pub fn write_world(
    world_map: &WorldMap,
    library: &Library,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    let text = match format {
        Format::Png => {
            let pixels = crate::draw::Diagram::of(&world_map.graph).paint(world_map, library);
            return png::write(pixels.size(), out, |row| pixels.rows().try_for_each(row));
        }
        Format::Ron => ron::write_plain(&world::WorldFile::new(world_map))?,
        Format::Json => map::to_json(&world::WorldFile::new(world_map))?,
        Format::Text => world_map.graph.to_string(),
        _ => crate::error::fail!(
            "a world is written as png, ron, json or txt; for .{}, export one of its places",
            format.extension()
        ),
    };
    out.write_all(text.as_bytes()).map_err(write_failed)
}

fn tile_side(options: &PictureOptions) -> Result<i32> {
    Poster::check_size(crate::grid::Size::new(1, 1), options.tile_size)
        .map(|()| options.tile_size as i32)
}

/// Something on a map, as other editors list it.
struct Placed {
    kind: String,
    name: String,
    bounds: Rect,
    /// The size of a squad.
    count: Option<i32>,
}

impl Placed {
    fn on(level: &Level) -> impl Iterator<Item = Self> {
        let start = level.start.map(|at| ("start", at));
        let ends = start
            .into_iter()
            .chain(level.exits.iter().map(|&exit| ("exit", exit)));
        let ends = ends.map(|(kind, at)| Self {
            kind: kind.to_owned(),
            name: kind.to_owned(),
            bounds: Rect { min: at, max: at },
            count: None,
        });
        ends.chain(level.objects.iter().filter_map(|object| {
            let (kind, count) = (
                format!("{:?}", object.kind).to_lowercase(),
                object.squad.as_ref().map(|squad| squad.count),
            );
            Some(Self {
                kind,
                name: object.name.clone(),
                bounds: Rect::bounding(object.cells.iter().copied())?,
                count,
            })
        }))
    }
}

#[cfg(test)]
mod tests;
