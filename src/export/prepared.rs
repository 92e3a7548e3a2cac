//! One map made ready for one format, and handed to that format's writer.

use std::io::Write;

use super::engine::{EngineMap, ImageFile};
use super::format::{Format, PictureOptions};
use super::map_art::Art;
use super::model::{EditableLayers, ExportMap};
use super::source::ExportSource;
use super::tiled::{self, TiledMap};
use super::{godot, ldtk, omissions, picture, xp};
use crate::content::{Asset, Library};
use crate::draw::check_picture_size;
use crate::error::{Result, fail};
use crate::formats::map::MapFile;
use crate::formats::{json, png, ron, write_failed, write_text};
use crate::grid::Size;
use crate::progress::Progress;

/// Its [images](Self::images) need their paths before it is written.
pub struct Export<'a> {
    source: ExportSource<'a>,
    format: Format,
    options: &'a PictureOptions,
    map: ExportMap<'a>,
    /// For the formats that have art in layers.
    pub(super) engine: Option<EngineMap>,
    /// For those that can be imported again.
    editable: Option<EditableLayers>,
    /// Tiled's pictures of those layers.
    glyph_sheet: Option<ImageFile>,
}

impl<'a> Export<'a> {
    pub fn new(
        source: ExportSource<'a>,
        format: Format,
        options: &'a PictureOptions,
    ) -> Result<Self> {
        let map = source.model(options.style);
        let (art_set, side) = (&map.scene.art_set, options.tile_size as i32);
        let is_tiled = matches!(format, Format::Tmx | Format::Tmj);
        let is_map_file =
            format == Format::Json || (format == Format::Ron && source.prefab.is_none());
        let mut engine = None;
        if format.is_for_engines() || (is_map_file && options.art) {
            check_picture_size(Size::new(1, 1), options.tile_size)?;
            engine = Some(EngineMap::new(&map, format, side, source.library)?);
        }
        let editable = (is_tiled || format == Format::Xp)
            .then(|| source.editable_layers(art_set))
            .transpose()?;
        let mut glyph_sheet = None;
        if let Some(editable) = editable.as_ref().filter(|_| is_tiled) {
            let mut png = Vec::new();
            png::write_grid(&tiled::sheet(editable, side, art_set.backdrop), &mut png)?;
            glyph_sheet = Some(ImageFile::new("tiles", png));
        }
        Ok(Self {
            source,
            format,
            options,
            map,
            engine,
            editable,
            glyph_sheet,
        })
    }

    pub fn library(&self) -> &'a Library {
        self.source.library
    }

    /// Those that it draws from.
    pub fn images(&mut self) -> impl Iterator<Item = &mut ImageFile> {
        let of_art = self.engine.iter_mut().flat_map(|engine| &mut engine.images);
        self.glyph_sheet.iter_mut().chain(of_art)
    }

    /// What this map has that the format cannot hold.
    pub fn omissions(&self) -> Vec<String> {
        omissions::of(
            &self.map,
            self.format,
            self.engine.as_ref(),
            self.editable.as_ref(),
        )
    }

    pub fn write(&self, out: &mut dyn Write, progress: &Progress) -> Result<()> {
        let map = &self.map;
        match (self.format, &self.engine, &self.editable) {
            (Format::Png, ..) => self.write_picture(out, progress),
            (Format::Ron, ..) => match self.source.prefab {
                // A prefab's RON is its own file, which loses nothing.
                Some(prefab) => write_text(out, &ron::write_asset(&Asset::Prefab(prefab.clone()))?),
                None => write_text(out, &ron::write_plain(&self.map_file()?)?),
            },
            (Format::Json, ..) => write_text(out, &json::write(&self.map_file()?)?),
            (Format::Text, ..) => write_text(out, &(map.map_file().rows.join("\n") + "\n")),
            (Format::Xp, _, Some(editable)) => xp::write(map, editable, out),
            (Format::Tmx | Format::Tmj, Some(engine), Some(editable)) => {
                let sheet = self.glyph_sheet.as_ref().map_or("", |sheet| &sheet.path);
                let tiled = TiledMap::new(map, engine, editable, sheet)?;
                if self.format == Format::Tmx {
                    tiled.write_xml(out)
                } else {
                    tiled.write_json(out)
                }
            }
            (Format::Ldtk, ..) => Self::write_ldtk(std::slice::from_ref(self), out),
            (Format::Godot, Some(engine), _) => {
                godot::write(map, engine, self.library(), out).map_err(write_failed)
            }
            (format, ..) => fail!(
                "a .{} file is for a world, and this is one map",
                format.extension()
            ),
        }
    }

    /// One project, with a level for each.
    pub(super) fn write_ldtk(exports: &[Self], out: &mut dyn Write) -> Result<()> {
        let maps = exports
            .iter()
            .filter_map(|export| Some((&export.map, export.engine.as_ref()?)));
        ldtk::write(&maps.collect::<Vec<_>>(), out)
    }

    fn write_picture(&self, out: &mut dyn Write, progress: &Progress) -> Result<()> {
        let options = self.options;
        check_picture_size(self.map.level.size(), options.tile_size)?;
        #[cfg(feature = "authoring")]
        if options.legend || !options.overlays.is_empty() {
            return self
                .source
                .write_annotated(&self.map, options, out, progress);
        }
        picture::write(&self.map, options.tile_size, out, progress)
    }

    fn map_file(&self) -> Result<MapFile> {
        let mut file = self.map.map_file();
        if let Some(engine) = &self.engine {
            file.art = serde_json::to_value(Art::new(engine, &self.map)).map_err(write_failed)?;
        }
        Ok(file)
    }
}
