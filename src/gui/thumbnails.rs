//! Small pictures of the things in a project, made in the background and only for those on show.

use std::collections::HashMap;

use egui::{ColorImage, TextureHandle, TextureOptions};

use super::canvas::{dots, image_of};
use super::context::PaneContext;
use super::jobs::Task;
use super::theme;
use crate::content::{Asset, Id, Layers, Library, Preset, Ref, Rgb};
use crate::draw::{Icon, MapStyle, Scene};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::level::{ObjectKind, TileId};
use crate::progress::Progress;

/// What a thumbnail was made from: the thing, and the revision of the assets.
type Version = (Asset, u64);
type Drawn = (Id, Version, Option<ColorImage>);

#[derive(Default)]
pub struct Thumbnails {
    made: HashMap<Id, (Version, Option<TextureHandle>)>,
    wanted: Vec<(Id, Version)>,
    task: Option<Task<Vec<Drawn>>>,
}

impl Thumbnails {
    /// The newest thumbnail there is. A newer one is asked for if that is out of date.
    pub fn get(&mut self, cx: &PaneContext<'_>, id: &Id) -> Option<TextureHandle> {
        let version = (
            cx.library().asset(id).ok()?.clone(),
            cx.workspace.assets_revision(),
        );
        let made = self.made.get(id);
        if made.is_none_or(|(known, _)| *known != version) {
            self.wanted.push((id.clone(), version));
        }
        made?.1.clone()
    }

    /// Takes in what is finished, and starts on what was asked for in this frame.
    pub fn update(&mut self, cx: &PaneContext<'_>) {
        let wanted = std::mem::take(&mut self.wanted);
        if let Some(outcome) = self.task.as_ref().and_then(Task::finished) {
            self.task = None;
            for (id, version, image) in outcome.unwrap_or_default() {
                self.made.insert(
                    id,
                    (
                        version,
                        image.map(|image| cx.jobs.ctx.load_texture("thumbnail", image, SHRUNK)),
                    ),
                );
            }
            cx.jobs.ctx.request_repaint();
        } else if self.task.is_none() && !wanted.is_empty() {
            let library = cx.library().clone();
            let make = move |(id, version): (Id, Version), progress: &Progress| {
                let image = thumbnail(&library, &id, progress).ok().flatten();
                (id, version, image)
            };
            self.task = Some(cx.jobs.spawn(move |progress| {
                Ok(wanted
                    .into_iter()
                    .map(|wanted| make(wanted, progress))
                    .collect())
            }));
        }
    }
}

pub const SHRUNK: TextureOptions = TextureOptions {
    minification: egui::TextureFilter::Linear,
    ..TextureOptions::NEAREST
};

/// A map with a texel to a cell.
pub fn miniature(scene: &Scene) -> ColorImage {
    dots(scene.size(), 160, |pos| theme::of(scene.dot(pos)))
}

fn thumbnail(library: &Library, id: &Id, progress: &Progress) -> Result<Option<ColorImage>> {
    let plain = |palette: &str| {
        Blueprint::new(
            library,
            "",
            Preset {
                palette: Ref::to(palette),
                ..Preset::default()
            }
            .into(),
        )
        .art_set(MapStyle::Tiles)
    };
    let icon = |icon: Icon| plain("").map(|art_set| image_of(&art_set.icon_swatch(&icon)));
    Ok(Some(match library.asset(id)? {
        Asset::Preset(preset) if preset.world().is_some() => {
            icon(Icon::marker(crate::draw::Marker::Portal))?
        }
        Asset::Preset(_) => {
            let mut blueprint = Blueprint::of(library, id)?;
            blueprint.preset_mut().plane = None;
            if let crate::content::Layout::Region(region) = &mut blueprint.preset_mut().map {
                (region.width, region.height, region.constraints) =
                    (region.width.min(40), region.height.min(40), Vec::new());
            }
            miniature(&Scene::of_level(
                &blueprint.generate_with_progress(1, progress)?,
                library,
                MapStyle::Tiles,
            ))
        }
        Asset::Prefab(prefab) => miniature(&Scene::of_prefab(
            prefab,
            &Blueprint::of(library, id)?.art_set(MapStyle::Tiles)?.into(),
            Layers::default(),
        )),
        Asset::Tile(_) => plain("").and_then(|art_set| {
            Ok(image_of(
                &art_set.swatch(art_set.legend.id(&Ref::to(&id.name))?),
            ))
        })?,
        Asset::Palette(_) => image_of(&plain(&id.name)?.swatch(TileId::WALL)),
        Asset::Machine(_) => icon(Icon::of(library, ObjectKind::Machine, &id.name))?,
        Asset::Species(_) => icon(Icon::of(library, ObjectKind::Creature, &id.name))?,
        Asset::Feature(_) => icon(Icon::of(library, ObjectKind::Treasure, &id.name))?,
        Asset::Party(party) => icon(Icon::party(party))?,
        Asset::Sprite(_) => icon(Icon::new(
            "",
            Some(&Ref::to(&id.name)),
            '?',
            Rgb::hex(0x9aa3ad),
        ))?,
        Asset::Table(_) => icon(Icon {
            badge: None,
            ..Icon::of_script(
                library,
                '?',
                Some(&crate::content::Reference::placing(
                    crate::content::Placement::Table(Ref::to(&id.name)),
                )),
            )
        })?,
        Asset::Template(_) => icon(
            Icon::of(library, ObjectKind::Creature, "wolf")
                .templated(library, Some(&Ref::to(&id.name))),
        )?,
        Asset::Rules(_) | Asset::Sheet(_) | Asset::ImportLegend(_) => return Ok(None),
    }))
}
