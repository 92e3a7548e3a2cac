//! Makes the export model of a map or a prefab.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::model::{EditableLayers, ExportMap, ExportObject, GlyphArt, GlyphLayer};
use crate::content::{Layer, LayerId, Library, Prefab, Preset};
use crate::draw::{ArtSet, Icon, MapStyle, Scene};
use crate::error::Result;
use crate::formats::round_trip::pack_details;
use crate::generate::level_to_prefab;
use crate::level::{Level, ObjectKind};

/// A map or a prefab that is about to be written.
#[derive(Clone, Copy)]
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
    pub(super) fn model(&self, style: MapStyle) -> ExportMap<'a> {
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
    pub(super) fn editable_layers(&self, art_set: &ArtSet) -> Result<EditableLayers> {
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
