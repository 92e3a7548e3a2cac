//! Small pictures of the things in a project, made in the background and only for those on show.

use std::collections::HashMap;

use egui::{ColorImage, TextureHandle, TextureOptions};

use super::canvas::{dots, image_of};
use super::context::Cx;
use super::jobs::Task;
use super::theme;
use crate::content::{Id, Layers, Library, Preset, Ref, Rgb, Thing};
use crate::draw::{Icon, MapStyle, Picture};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::level::{ObjectKind, TileId};
use crate::watch::Watch;

/// What a thumbnail was made from: the thing, and the revision of the assets.
type Version = (Thing, u64);
type Drawn = (Id, Version, Option<ColorImage>);

#[derive(Default)]
pub struct Thumbnails {
    made: HashMap<Id, (Version, Option<TextureHandle>)>,
    wanted: Vec<(Id, Version)>,
    task: Option<Task<Vec<Drawn>>>,
}

impl Thumbnails {
    /// The newest thumbnail there is. A newer one is asked for if that is out of date.
    pub fn get(&mut self, cx: &Cx<'_>, id: &Id) -> Option<TextureHandle> {
        let version = (
            cx.library().thing(id).ok()?.clone(),
            cx.workspace.assets_revision(),
        );
        let made = self.made.get(id);
        if made.is_none_or(|(known, _)| *known != version) {
            self.wanted.push((id.clone(), version));
        }
        made?.1.clone()
    }

    /// Takes in what is finished, and starts on what was asked for in this frame.
    pub fn update(&mut self, cx: &Cx<'_>) {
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
            let make = move |(id, version): (Id, Version), watch: &Watch| {
                let image = thumbnail(&library, &id, watch).ok().flatten();
                (id, version, image)
            };
            self.task = Some(cx.jobs.spawn(move |watch| {
                Ok(wanted
                    .into_iter()
                    .map(|wanted| make(wanted, watch))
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
pub fn miniature(picture: &Picture) -> ColorImage {
    dots(picture.size(), 160, |pos| theme::of(picture.dot(pos)))
}

fn thumbnail(library: &Library, id: &Id, watch: &Watch) -> Result<Option<ColorImage>> {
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
        .look(MapStyle::Tiles)
    };
    let icon = |icon: Icon| plain("").map(|look| image_of(&look.icon_swatch(&icon)));
    Ok(Some(match library.thing(id)? {
        Thing::Preset(preset) if preset.world().is_some() => {
            icon(Icon::marker(crate::draw::Marker::Portal))?
        }
        Thing::Preset(_) => {
            let mut blueprint = Blueprint::of(library, id)?;
            blueprint.preset_mut().plane = None;
            if let crate::content::Layout::Region(region) = &mut blueprint.preset_mut().map {
                (region.width, region.height, region.constraints) =
                    (region.width.min(40), region.height.min(40), Vec::new());
            }
            miniature(&Picture::of_level(
                &blueprint.generate_watched(1, watch)?,
                library,
                MapStyle::Tiles,
            ))
        }
        Thing::Prefab(prefab) => miniature(&Picture::of_prefab(
            prefab,
            &Blueprint::of(library, id)?.look(MapStyle::Tiles)?.into(),
            Layers::default(),
        )),
        Thing::Tile(_) => plain("")
            .and_then(|look| Ok(image_of(&look.swatch(look.legend.id(&Ref::to(&id.name))?))))?,
        Thing::Palette(_) => image_of(&plain(&id.name)?.swatch(TileId::WALL)),
        Thing::Machine(_) => icon(Icon::of(library, ObjectKind::Machine, &id.name))?,
        Thing::Species(_) => icon(Icon::of(library, ObjectKind::Creature, &id.name))?,
        Thing::Feature(_) => icon(Icon::of(library, ObjectKind::Treasure, &id.name))?,
        Thing::Party(party) => icon(Icon::party(party))?,
        Thing::Sprite(_) => icon(Icon::new(
            "",
            Some(&Ref::to(&id.name)),
            '?',
            Rgb::hex(0x9aa3ad),
        ))?,
        Thing::Table(_) => icon(Icon {
            badge: None,
            ..Icon::of_script(
                library,
                '?',
                Some(&crate::content::Reference::placing(
                    crate::content::Placement::Table(Ref::to(&id.name)),
                )),
            )
        })?,
        Thing::Template(_) => icon(
            Icon::of(library, ObjectKind::Creature, "wolf")
                .templated(library, Some(&Ref::to(&id.name))),
        )?,
        Thing::Rules(_) | Thing::Sheet(_) | Thing::ImportLegend(_) => return Ok(None),
    }))
}
