//! Small pictures of the assets in a project, made in the background and only for those on show.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{Color32, ColorImage, Image, Pos2, Rect, TextureHandle, Ui};

use super::canvas::{CRISP, dots, image_of, translucent_image};
use super::context::PaneContext;
use super::jobs::Task;
use super::theme;
use crate::content::{
    Asset, Id, Layers, Layout, Library, Marker, PictureSheet, Placement, Preset, Ref, Reference,
    Rgb,
};
use crate::draw::{ArtSet, Icon, MapStyle, Scene};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::level::{Level, ObjectKind, TileId};
use crate::progress::Progress;

/// What a thumbnail was made from: the asset, and the revision of the assets that it may name.
type Version = (Asset, u64);

/// A thumbnail as it comes from the background thread. Some assets have no picture.
struct Drawn {
    id: Id,
    version: Version,
    image: Option<ColorImage>,
}

#[derive(Default)]
struct Thumbnails {
    made: HashMap<Id, (Version, Option<TextureHandle>)>,
    /// Those that were asked for in this frame.
    wanted: BTreeSet<Id>,
    task: Option<Task<Vec<Drawn>>>,
}

/// One set serves the browser and every picker, so it is kept in egui's memory.
fn shared(ctx: &egui::Context) -> Arc<Mutex<Thumbnails>> {
    ctx.data_mut(|data| {
        data.get_temp_mut_or_default::<Arc<Mutex<Thumbnails>>>(egui::Id::unique("thumbnails"))
            .clone()
    })
}

/// The newest thumbnail that there is of an asset. If that is out of date, another is made.
pub fn thumbnail_of(ctx: &egui::Context, id: &Id) -> Option<TextureHandle> {
    let thumbnails = shared(ctx);
    let mut thumbnails = thumbnails.lock();
    thumbnails.wanted.insert(id.clone());
    thumbnails.made.get(id)?.1.clone()
}

/// Draws a thumbnail as large as fits in a square.
pub fn paint_thumbnail(ui: &Ui, thumbnail: &TextureHandle, centre: Pos2, side: f32) {
    let resolution = thumbnail.resolution_vec2();
    let size = resolution * side / resolution.max_elem();
    Image::new(thumbnail).paint_at(ui, Rect::from_center_size(centre, size));
}

/// Takes in what is finished, and starts on what was asked for in this frame.
pub fn update(cx: &PaneContext<'_>) {
    let ctx = &cx.jobs.ctx;
    let thumbnails = shared(ctx);
    let thumbnails = &mut *thumbnails.lock();
    let mut stale = Vec::new();
    for id in std::mem::take(&mut thumbnails.wanted) {
        let Ok(asset) = cx.library().asset(&id) else {
            continue;
        };
        let version = (asset.clone(), cx.workspace.assets_revision());
        if thumbnails
            .made
            .get(&id)
            .is_none_or(|(known, _)| *known != version)
        {
            stale.push((id, version));
        }
    }

    if let Some(outcome) = thumbnails.task.as_ref().and_then(Task::finished) {
        thumbnails.task = None;
        for Drawn { id, version, image } in outcome.unwrap_or_default() {
            let texture = image.map(|image| ctx.load_texture("thumbnail", image, CRISP));
            thumbnails.made.insert(id, (version, texture));
        }
        ctx.request_repaint();
    } else if thumbnails.task.is_none() && !stale.is_empty() {
        let library = cx.library().clone();
        thumbnails.task = Some(
            cx.jobs
                .spawn(move |progress| Ok(draw_all(&library, stale, progress))),
        );
    }
}

/// A map with a texel to a cell.
pub fn miniature(scene: &Scene) -> ColorImage {
    dots(scene.size(), 160, |pos| theme::of(scene.dot(pos)))
}

/// A map as a plan that reads at a glance, whatever its art: floor is light, walls are dark, and
/// its start and exits stand out.
pub fn plan(level: &Level, scene: &Scene) -> ColorImage {
    let mark = level.width().max(level.height()) / 48;
    dots(scene.size(), 320, |pos| {
        let colour = theme::of(scene.dot(pos));
        if pos.range(level.start()) <= mark {
            theme::SELECTION
        } else if level.exits().iter().any(|exit| exit.range(pos) <= mark) {
            theme::FAULT
        } else if level.is_walkable(pos) {
            colour.lerp_to_gamma(Color32::WHITE, 0.4)
        } else if level.is_opaque(pos) {
            colour.lerp_to_gamma(Color32::BLACK, 0.7)
        } else {
            colour
        }
    })
}

fn draw_all(library: &Library, wanted: Vec<(Id, Version)>, progress: &Progress) -> Vec<Drawn> {
    let mut drawn = Vec::new();
    for (id, version) in wanted {
        let image = thumbnail(library, &id, progress).ok().flatten();
        drawn.push(Drawn { id, version, image });
    }
    drawn
}

fn thumbnail(library: &Library, id: &Id, progress: &Progress) -> Result<Option<ColorImage>> {
    let name = &id.name;
    let icon_image = |icon: Icon| {
        art_of(library, library.plain_preset()).map(|art| image_of(&art.icon_swatch(&icon)))
    };
    let image = match library.asset(id)? {
        Asset::Preset(preset) if preset.world().is_some() => {
            icon_image(Icon::marker(Marker::Portal))?
        }
        Asset::Preset(_) => preset_thumbnail(library, id, progress)?,
        Asset::Prefab(prefab) => {
            let art = Blueprint::of(library, id)?.art_set(MapStyle::Tiles)?;
            miniature(&Scene::of_prefab(prefab, &art.into(), Layers::default()))
        }
        Asset::Tile(_) => {
            let art = art_of(library, library.plain_preset())?;
            let tile = art.legend.id(&Ref::to(name))?;
            image_of(&art.swatch(tile))
        }
        Asset::Palette(_) => {
            let preset = Preset {
                palette: Ref::to(name),
                ..Preset::default()
            };
            image_of(&art_of(library, preset)?.swatch(TileId::WALL))
        }
        Asset::Sheet(_) => {
            let sheet = PictureSheet::load(&Ref::to(name), library)?;
            translucent_image(sheet.image.size(), 160, |pos| sheet.pixel(pos))
        }
        Asset::Machine(_) => icon_image(Icon::of(library, ObjectKind::Machine, name))?,
        Asset::Species(_) => icon_image(Icon::of(library, ObjectKind::Creature, name))?,
        Asset::Feature(_) => icon_image(Icon::of(library, ObjectKind::Treasure, name))?,
        Asset::Party(party) => icon_image(Icon::party(party))?,
        Asset::Sprite(_) => {
            let grey = Rgb::hex(0x9aa3ad);
            icon_image(Icon::new("", Some(&Ref::to(name)), '?', grey))?
        }
        Asset::Table(_) => {
            let reference = Reference::placing(Placement::Table(Ref::to(name)));
            icon_image(Icon::of_reference(library, &reference))?
        }
        Asset::Template(_) => {
            let creature = Icon::of(
                library,
                ObjectKind::Creature,
                library.sample_species().unwrap_or_default(),
            );
            icon_image(creature.with_template(library, Some(&Ref::to(name))))?
        }
        Asset::Rules(_) | Asset::ImportLegend(_) => return Ok(None),
    };
    Ok(Some(image))
}

/// A preset's map on seed 1, with its slow parts left out or made smaller.
fn preset_thumbnail(library: &Library, id: &Id, progress: &Progress) -> Result<ColorImage> {
    let mut blueprint = Blueprint::of(library, id)?;
    let preset = blueprint.preset_mut();
    preset.plane = None;
    if let Layout::Region(region) = &mut preset.map {
        region.width = region.width.min(40);
        region.height = region.height.min(40);
        region.constraints.clear();
        region.kept.clear();
    }
    let level = blueprint.generate_with_progress(1, progress)?;
    Ok(miniature(&Scene::of_level(
        &level,
        library,
        MapStyle::Tiles,
    )))
}

fn art_of(library: &Library, preset: Preset) -> Result<ArtSet> {
    Blueprint::new(library, "", preset.into()).art_set(MapStyle::Tiles)
}
