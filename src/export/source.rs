//! Makes the export model of a map or a prefab, and hands it to a format's writer.

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::Arc;

use super::format::{Format, PictureOptions};
use super::model::{EditableLayers, ExportMap, ExportObject, GlyphArt, GlyphLayer};
use super::tiled::{self, TiledMap};
use super::{ldtk, picture, xp};

use crate::content::{Asset, Layer, LayerId, Library, Prefab, Preset};
use crate::draw::{ArtSet, Icon, MapStyle, Scene, check_picture_size};
use crate::error::Result;
use crate::formats::round_trip::pack_details;
use crate::formats::{json, png, ron, write_text};
use crate::generate::level_to_prefab;
use crate::grid::Size;
use crate::level::{Level, ObjectKind};
use crate::progress::Progress;

/// A map or a prefab that is about to be written.
pub struct ExportSource<'a> {
    pub level: &'a Level,
    pub library: &'a Library,
    /// What overlays are worked out with.
    #[cfg_attr(not(feature = "authoring"), expect(dead_code))]
    pub preset: &'a Preset,
    /// The prefab that the level shows as painted, if that is what is exported.
    pub prefab: Option<&'a Arc<Prefab>>,
}

impl<'a> ExportSource<'a> {
    /// `sheet` is the name of the file that [`Self::write_sheet`] goes to, for the formats that have one.
    pub fn write(
        &self,
        format: Format,
        options: &PictureOptions,
        sheet: &str,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<()> {
        let map = self.model(options.style);
        let art_set = &map.scene.art_set;
        match format {
            Format::Png => {
                check_picture_size(self.level.size(), options.tile_size)?;
                #[cfg(feature = "authoring")]
                if options.legend || !options.overlays.is_empty() {
                    return self.write_annotated(&map, options, out, progress);
                }
                picture::write(&map, options.tile_size, out, progress)
            }
            Format::Ron => match self.prefab {
                // A prefab's RON is its own file, which loses nothing.
                Some(prefab) => write_text(out, &ron::write_asset(&Asset::Prefab(prefab.clone()))?),
                None => write_text(out, &ron::write_plain(&map.map_file())?),
            },
            Format::Json => write_text(out, &json::write(&map.map_file())?),
            Format::Text => write_text(out, &(map.map_file().rows.join("\n") + "\n")),
            Format::Xp => xp::write(&map, &self.editable_layers(art_set)?, out),
            Format::Tmx => TiledMap::new(
                &map,
                &self.editable_layers(art_set)?,
                tile_side(options)?,
                sheet,
            )?
            .write_xml(out),
            Format::Tmj => TiledMap::new(
                &map,
                &self.editable_layers(art_set)?,
                tile_side(options)?,
                sheet,
            )?
            .write_json(out),
            Format::Ldtk => ldtk::write(&map, tile_side(options)?, out),
        }
    }

    /// Writes the tile sheet of a Tiled map.
    pub fn write_sheet(&self, options: &PictureOptions, out: &mut dyn Write) -> Result<()> {
        let art_set = ArtSet::of(self.level, self.library, options.style);
        let sheet = tiled::sheet(
            &self.editable_layers(&art_set)?,
            tile_side(options)?,
            art_set.backdrop,
        );
        png::write_grid(&sheet, out)
    }

    fn model(&self, style: MapStyle) -> ExportMap<'a> {
        let scene = match self.prefab {
            Some(prefab) => {
                let art_set = ArtSet::of(self.level, self.library, style);
                Scene::of_lettered_prefab(prefab, &Arc::new(art_set))
            }
            None => Scene::of_level(self.level, self.library, style),
        };
        ExportMap {
            level: self.level,
            painted: self.prefab.map(Arc::as_ref),
            objects: ExportObject::all_on(self.level),
            scene: Arc::new(scene),
        }
    }

    /// Only the formats that can be imported again need these, and a large map's take a while.
    fn editable_layers(&self, art_set: &ArtSet) -> Result<EditableLayers> {
        let prefab = match self.prefab {
            Some(prefab) => prefab,
            None => &level_to_prefab(self.level, self.library),
        };
        let layer = |id: LayerId| {
            let glyphs: BTreeSet<char> = match id {
                LayerId::Terrain => art_set
                    .legend
                    .ids()
                    .map(|tile| art_set.legend[tile].glyph)
                    .collect(),
                _ => prefab[id].marks().map(|(_, glyph)| glyph).collect(),
            };
            GlyphLayer {
                id,
                cells: prefab[id].clone(),
                glyphs: glyphs
                    .into_iter()
                    .map(|glyph| (glyph, self.glyph_art(prefab, id, glyph, art_set)))
                    .collect(),
                default_colour: art_set.colour_of(prefab, id, Layer::BLANK),
            }
        };
        Ok(EditableLayers {
            layers: LayerId::ALL.map(layer),
            details: pack_details(prefab)?,
        })
    }

    fn glyph_art(
        &self,
        prefab: &Prefab,
        layer: LayerId,
        glyph: char,
        art_set: &ArtSet,
    ) -> GlyphArt {
        let (name, picture) = match layer {
            LayerId::Terrain => {
                let tile = art_set.legend.by_glyph(glyph).unwrap_or_default();
                (art_set.legend.name(tile).to_owned(), art_set.swatch(tile))
            }
            LayerId::Machines => {
                let name = self
                    .library
                    .machine_with_glyph(glyph)
                    .map_or("", |(name, _)| name);
                (
                    name.to_owned(),
                    art_set.icon_swatch(&Icon::of(self.library, ObjectKind::Machine, name)),
                )
            }
            LayerId::Script | LayerId::Decoration(_) => {
                let icon =
                    Icon::of_script(self.library, glyph, prefab.refs.get(&glyph)).lettered(glyph);
                (glyph.to_string(), art_set.icon_swatch(&icon))
            }
        };
        GlyphArt {
            name,
            colour: art_set.colour_of(prefab, layer, glyph),
            picture,
        }
    }
}

/// The side of a cell, for formats that draw no picture of the whole map.
fn tile_side(options: &PictureOptions) -> Result<i32> {
    check_picture_size(Size::new(1, 1), options.tile_size)?;
    Ok(options.tile_size as i32)
}
