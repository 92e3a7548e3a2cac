//! Chooses the pictures for a cell, and has those baked that no sheet holds yet.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::appearance::{CellAppearance, Light, TerrainAppearance};
use super::art_set::{ArtSet, MapStyle};
use super::bake::{self, Badges, Recipe};
use super::icon::{Icon, Part};
use super::sheet::{ArtLayer, PictureSheet, PlacedPicture, SheetId};
use crate::content::{FLOOR, Rgb};
use crate::grid::{Pos, Size, Transform};
use crate::level::Mist;

/// The blue-grey of what is remembered and not in sight.
const MEMORY_TINT: Rgb = Rgb::hex(0x30364a);

/// One of the distinct stacks of pictures that a [`Chooser`] has made. They are numbered as they are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackId(NonZeroU32);

impl StackId {
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The choices that have been made in one art set, and the sheets that they refer to.
#[derive(Debug)]
pub struct Chooser {
    stacks: Vec<Vec<PlacedPicture>>,
    chosen: FxHashMap<(CellAppearance, Vec<Icon>), StackId>,
    baked: BakedSheet,
}

impl Chooser {
    pub fn new(art_set: &ArtSet) -> Self {
        Self {
            stacks: Vec::new(),
            chosen: FxHashMap::default(),
            baked: BakedSheet {
                sheet: PictureSheet::empty(art_set.side),
                numbers: FxHashMap::default(),
            },
        }
    }

    #[inline]
    pub fn choose(&mut self, art_set: &ArtSet, cell: CellAppearance, icons: &[Icon]) -> StackId {
        *self
            .chosen
            .entry((cell, icons.to_vec()))
            .or_insert_with(|| {
                let id = StackId(NonZeroU32::MIN.saturating_add(self.stacks.len() as u32));
                let mut stack = Stack {
                    art_set,
                    baked: &mut self.baked,
                    pictures: Vec::new(),
                };
                stack.fill(cell, icons);
                self.stacks.push(stack.pictures);
                id
            })
    }

    /// Each stack's pictures, bottom first, in order of [`StackId`].
    pub fn stacks(&self) -> &[Vec<PlacedPicture>] {
        &self.stacks
    }

    pub fn sheet<'a>(&'a self, art_set: &'a ArtSet, id: SheetId) -> Option<&'a PictureSheet> {
        match id {
            SheetId::Baked => Some(&self.baked.sheet),
            SheetId::Own => art_set.own_sheet.as_ref().map(|sheet| &sheet.pictures),
        }
    }
}

#[derive(Debug)]
struct BakedSheet {
    sheet: PictureSheet,
    numbers: FxHashMap<Recipe, u32>,
}

/// The pictures of one cell, while they are being chosen.
struct Stack<'a> {
    art_set: &'a ArtSet,
    baked: &'a mut BakedSheet,
    pictures: Vec<PlacedPicture>,
}

impl Stack<'_> {
    fn fill(&mut self, cell: CellAppearance, icons: &[Icon]) {
        let ArtSet {
            style, backdrop, ..
        } = *self.art_set;
        let light = cell.visibility.light;
        if light != Light::Dark {
            match style {
                MapStyle::Tiles => self.add_tile(cell.terrain),
                MapStyle::Ascii => {
                    self.add_baked(
                        ArtLayer::Terrain,
                        Recipe::Glyph {
                            terrain: cell.terrain,
                            covered: !icons.is_empty(),
                        },
                    );
                }
            }
        }
        if light == Light::Dimmed {
            self.add_baked(
                ArtLayer::Haze,
                Recipe::Wash {
                    colour: backdrop,
                    percent: 60,
                },
            );
        }
        if cell.visibility.mist != Mist::None {
            self.add_baked(ArtLayer::Haze, Recipe::Mist(cell.visibility.mist));
        }
        // A cell has room for only one glyph.
        let hidden = if style == MapStyle::Ascii {
            icons.len().saturating_sub(1)
        } else {
            0
        };
        for icon in &icons[hidden..] {
            self.add_icon(icon);
        }
        if light == Light::Remembered {
            self.add_baked(
                ArtLayer::Fog,
                Recipe::Wash {
                    colour: MEMORY_TINT,
                    percent: 25,
                },
            );
            self.add_baked(
                ArtLayer::Fog,
                Recipe::Wash {
                    colour: backdrop,
                    percent: 42,
                },
            );
        }
    }

    fn add_tile(&mut self, terrain: TerrainAppearance) {
        let name = self.art_set.legend.name(terrain.tile);
        match self.art_set.own_picture(name) {
            Some(picture) if !terrain.open => {
                match self.art_set.own_picture(FLOOR) {
                    Some(floor) => {
                        self.add(ArtLayer::Ground, SheetId::Own, floor, Transform::default())
                    }
                    None => self.add_baked(
                        ArtLayer::Ground,
                        Recipe::Floor {
                            variant: terrain.variant,
                        },
                    ),
                }
                self.add(
                    ArtLayer::Terrain,
                    SheetId::Own,
                    picture,
                    Transform::default(),
                );
            }
            _ => self.add_baked(ArtLayer::Terrain, Recipe::Tile(terrain)),
        }
    }

    fn add_icon(&mut self, icon: &Icon) {
        match self.art_set.own_picture(&icon.name) {
            Some(picture) if icon.part == Part::WHOLE && !icon.inert => {
                self.add(
                    ArtLayer::Objects,
                    SheetId::Own,
                    picture,
                    Transform::default(),
                );
            }
            _ => self.add_baked_icon(icon.unbadged()),
        }
        let repeats_glyph = self.art_set.style == MapStyle::Ascii && icon.badge == Some(icon.glyph);
        let badges = Badges {
            badge: if repeats_glyph { None } else { icon.badge },
            elite: icon.elite,
            health: icon.health,
        };
        if badges != Badges::default() {
            self.add_baked(ArtLayer::Objects, Recipe::Badges(badges));
        }
    }

    /// A wide picture on a tall piece, or a tall one on a wide piece, is flipped to lie along it.
    fn add_baked_icon(&mut self, mut icon: Icon) {
        let wideness = |size: Size| (size.width - size.height).signum();
        let Part { cell, of } = icon.part;
        let lies_across = bake::icon_image(self.art_set, &icon)
            .is_some_and(|image| wideness(image.size()) * wideness(of) < 0);
        let flips = Transform {
            mirrored: lies_across,
            turns: 0,
        };
        if lies_across {
            icon.part = Part {
                cell: Pos::new(cell.y, cell.x),
                of: flips.size(of),
            };
        }
        let picture = self.bake(Recipe::Icon(icon));
        self.add(ArtLayer::Objects, SheetId::Baked, picture, flips);
    }

    fn add_baked(&mut self, layer: ArtLayer, recipe: Recipe) {
        let picture = self.bake(recipe);
        self.add(layer, SheetId::Baked, picture, Transform::default());
    }

    fn bake(&mut self, recipe: Recipe) -> u32 {
        let BakedSheet { sheet, numbers } = self.baked;
        *numbers
            .entry(recipe)
            .or_insert_with_key(|recipe| sheet.push(&recipe.bake(self.art_set)))
    }

    fn add(&mut self, layer: ArtLayer, sheet: SheetId, picture: u32, flips: Transform) {
        debug_assert!(
            self.pictures
                .last()
                .is_none_or(|below| below.layer <= layer)
        );
        self.pictures.push(PlacedPicture {
            layer,
            sheet,
            picture,
            flips,
        });
    }
}
