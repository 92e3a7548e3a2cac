//! The small pictures of tiles and icons in the palette.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Image, Response, TextureHandle, TextureOptions, Ui, vec2};

use crate::draw::{ArtSet, Icon};
use crate::gui::canvas::image_of;
use crate::gui::jobs::{ByAddress, Memo};
use crate::gui::sheet_view::square_button;
use crate::level::TileId;

/// What a swatch shows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Swatch {
    Tile(TileId),
    Icon(Icon),
}

/// The swatches' textures, kept for as long as the art set is the same.
#[derive(Default)]
pub struct SwatchCache(Memo<ByAddress<ArtSet>, HashMap<Swatch, TextureHandle>>);

/// The swatches of one art set, each drawn when it is first shown.
pub struct Swatches<'a> {
    pub art_set: &'a ArtSet,
    textures: &'a mut HashMap<Swatch, TextureHandle>,
}

impl SwatchCache {
    pub fn of<'a>(&'a mut self, art_set: &'a Arc<ArtSet>) -> Swatches<'a> {
        Swatches {
            art_set,
            textures: self.0.get(ByAddress(art_set.clone()), HashMap::new),
        }
    }
}

impl Swatches<'_> {
    pub fn image(&mut self, ui: &Ui, swatch: Swatch, side: f32) -> Image<'static> {
        let texture = self.textures.entry(swatch).or_insert_with_key(|swatch| {
            let pixels = match swatch {
                Swatch::Tile(tile) => self.art_set.swatch(*tile),
                Swatch::Icon(icon) => self.art_set.icon_swatch(icon),
            };
            ui.ctx()
                .load_texture("swatch", image_of(&pixels), TextureOptions::NEAREST)
        });
        Image::new((texture.id(), vec2(side, side)))
    }

    pub fn button(&mut self, ui: &mut Ui, swatch: &Swatch, name: &str, chosen: bool) -> Response {
        let (response, area) = square_button(ui, &format!("Paint {name}"), 30.0, chosen);
        if ui.is_rect_visible(area) {
            self.image(ui, swatch.clone(), 24.0).paint_at(ui, area);
        }
        response
    }
}
