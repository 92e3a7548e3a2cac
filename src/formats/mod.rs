//! Bytes to values and back. Nothing here touches a path.

pub mod map;
pub mod png;
pub mod recording;
pub mod ron;
pub mod text;
pub mod world;

use crate::chart::Chart;
use std::io::Write;

use crate::content::{Layers, Library, Preset};
use crate::draw::{Look, MapStyle, Overlay, OverlayKind, Picture, Poster, Subject};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::watch::Watch;
use map::MapFile;

/// A format that maps are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Ron,
    Json,
    Text,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Png, Self::Ron, Self::Json, Self::Text];

    pub fn extension(self) -> &'static str {
        ["png", "ron", "json", "txt"][self as usize]
    }

    pub fn with_extension(extension: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension));
        let names = Self::ALL.map(Self::extension).join(", ");
        known.ok_or_else(|| {
            Error::new(format!("the extension chooses the format, and \"{extension}\" is not one of {names}"))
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
        Self { tile_size: 16, style: MapStyle::Tiles, overlays: Vec::new(), legend: false }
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
    pub fn write(&self, format: Format, options: &PictureOptions, out: &mut dyn Write, watch: &Watch) -> Result<()> {
        let file = || MapFile::new(self.level, self.prefab.map(|prefab| &**prefab));
        let text = match (format, self.prefab) {
            (Format::Png, _) => return self.write_png(options, out, watch),
            (Format::Ron, Some(prefab)) => ron::write_thing(&crate::content::Thing::Prefab(prefab.clone()))?,
            (Format::Ron, None) => ron::write_plain(&file())?,
            (Format::Json, _) => map::to_json(&file())?,
            (Format::Text, _) => file().rows.iter().flat_map(|row| [row, "\n"]).collect(),
        };
        out.write_all(text.as_bytes()).map_err(write_failed)
    }

    fn write_png(&self, options: &PictureOptions, out: &mut dyn Write, watch: &Watch) -> Result<()> {
        let Self { level, library, preset, prefab } = *self;
        let picture = match prefab {
            Some(prefab) => {
                Picture::of_prefab(prefab, &Look::of(level, library, options.style).into(), Layers::default())
            }
            None => Picture::of_level(level, library, options.style),
        };
        // Made once without overlays, so that too large a picture is refused before they are worked out.
        Poster::check_size(level.size(), options.tile_size)?;
        let plan = prefab.map(|prefab| crate::check::Plan::new(prefab, library, &level.legend));
        let overlays: Vec<Overlay> = options
            .overlays
            .iter()
            .map(|kind| kind.draw(Subject { level, library, preset, plan: plan.as_ref() }))
            .collect();
        let poster = Poster::new(&picture, &overlays, options.tile_size, options.legend)?;
        let (size, mut done) = (poster.size(), 0);
        png::write(size, out, |write_row| {
            poster.render(|row| {
                done += 1;
                watch.report(done, size.height as usize).and_then(|()| write_row(row))
            })
        })
    }
}

fn write_failed(error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write it: {error}"))
}

/// Writes a world: as a diagram, as data with every map, or as a list of its places and links.
pub fn write_world(chart: &Chart, library: &Library, format: Format, out: &mut dyn Write) -> Result<()> {
    let text = match format {
        Format::Png => {
            let pixels = crate::draw::Diagram::of(&chart.graph).paint(chart, library);
            return png::write(pixels.size(), out, |row| pixels.rows().try_for_each(row));
        }
        Format::Ron => ron::write_plain(&world::WorldFile::new(chart))?,
        Format::Json => map::to_json(&world::WorldFile::new(chart))?,
        Format::Text => chart.graph.to_string(),
    };
    out.write_all(text.as_bytes()).map_err(write_failed)
}
