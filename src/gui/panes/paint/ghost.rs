//! The preview of a stroke: the cells that the tool would change, as they would then look.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::Color32;

use super::SceneKey;
use crate::content::{Layer, LayerId, Prefab};
use crate::draw::{ArtSet, CHUNK, Scene, chunks_touching};
use crate::edit::Painter;
use crate::grid::{Pos, Rect, Size};
use crate::gui::canvas::{CanvasFrame, Sprites};
use crate::gui::jobs::{ByAddress, Memo};
use crate::gui::theme;

/// How many cells round the change are looked at with it, so that whole machines are drawn.
const CROP_MARGIN: i32 = 9;

#[derive(Default)]
pub struct Ghost {
    scene: Memo<(SceneKey<Prefab>, Pos), Arc<Scene>>,
    sprites: Sprites,
}

impl Ghost {
    /// Only a crop round the change is drawn again, so that a large prefab stays fluid.
    pub fn draw(
        &mut self,
        frame: &CanvasFrame,
        before: &Prefab,
        after: &Prefab,
        art_set: &Arc<ArtSet>,
        painter: &Painter,
    ) {
        let lights = painter.lights();
        let opacity = if painter.is_dragging() { 1.0 } else { 0.75 };
        let changed = Painter::difference(before, after);
        let Some(bounds) = Rect::bounding(changed.iter().copied()) else {
            return;
        };
        let decals = after
            .decoration
            .iter()
            .chain(&before.decoration)
            .flat_map(|layer| &layer.decals);
        let influence = decals
            .map(|decal| decal.picture.width.max(decal.picture.height))
            .fold(art_set.influence(), i32::max);
        let crop = bounds
            .grown(CROP_MARGIN.max(2 * influence))
            .clipped(after.size().rect());
        // A long thin stroke on a large map spans far more than it changes.
        let area = crop.size().area();
        let is_thin = area > 10_000 && changed.len() < area / 8;
        if is_thin && frame.camera.zoom < 4.0 {
            draw_dots(frame, after, art_set, &changed);
            return;
        }
        let mut cropped = after.reframed(crop.size(), crop.min * -1);
        if let Some(ground) = &painter.ground {
            cropped.terrain = cropped.terrain.over(ground, crop.min);
        }
        let key = SceneKey {
            prefab: cropped.clone(),
            art_set: ByAddress(art_set.clone()),
            lights,
        };
        let scene = self.scene.get((key, crop.min), || {
            let mut scene = Scene::of_prefab(&cropped, art_set, lights);
            scene.origin = crop.min;
            Arc::new(scene)
        });
        let part = Rect::at(bounds.min - crop.min, bounds.size()).grown(influence);
        let tint = Color32::WHITE.gamma_multiply(opacity);
        let parts = if is_thin {
            chunks_near(changed.iter().map(|&pos| pos - crop.min), influence)
        } else {
            vec![part]
        };
        for chunk in parts {
            let part = chunk.clipped(part);
            self.sprites
                .draw(&frame.painter, frame.camera, scene, crop.min, part, tint);
        }
        frame.outline_sorted(&changed, theme::POINTER.gamma_multiply(0.8));
    }
}

/// The chunks of art that lie within a range of some cells.
fn chunks_near(cells: impl Iterator<Item = Pos>, range: i32) -> Vec<Rect> {
    let chunks: BTreeSet<Pos> = cells
        .flat_map(|pos| chunks_touching(Rect::spanning(pos, pos).grown(range)).cells())
        .collect();
    chunks
        .into_iter()
        .map(|chunk| Rect::at(chunk * CHUNK, Size::new(CHUNK, CHUNK)))
        .collect()
}

/// Fills each cell with the colour of its topmost layer, lightened.
fn draw_dots(frame: &CanvasFrame, prefab: &Prefab, art_set: &ArtSet, cells: &[Pos]) {
    for &at in cells {
        let top = LayerId::ALL
            .into_iter()
            .rfind(|&layer| prefab[layer].at(at) != Layer::BLANK)
            .unwrap_or_default();
        let colour = theme::of(art_set.colour_of(prefab, top, prefab[top].at(at)));
        frame.painter.rect_filled(
            frame.camera.cell(at).expand(0.5),
            0.0,
            colour.lerp_to_gamma(theme::POINTER, 0.4),
        );
    }
}
