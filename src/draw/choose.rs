//! Chooses the pictures for a rectangle of cells, layer by layer from the bottom.

use super::appearance::Light;
use super::art_set::{ArtSet, Look, MapStyle};
use super::bake::{self, Badges, Recipe};
use super::decoration::ShownDecoration;
use super::icon::{Icon, Part};
use super::placed::{ArtLayer, PlacedPicture};
use super::scene::Scene;
use super::stacks::{Pile, StackId, Stacks};
use super::tiling::Placement;
use crate::content::{Layer, Rgb};
use crate::grid::{Grid, Pos, Rect, Size, Transform};
use crate::level::TileId;

/// The blue-grey of what is remembered and not in sight.
const MEMORY_TINT: Rgb = Rgb::hex(0x30364a);

/// The stack of each cell of an area. `decoration` is all of the scene's that may show there.
pub fn choose(
    scene: &Scene,
    area: Rect,
    decoration: &[&ShownDecoration],
    stacks: &mut Stacks,
) -> Grid<StackId> {
    let mut chooser = Chooser {
        scene,
        art_set: &scene.art_set,
        area,
        piles: Grid::new(area.size(), Pile::EMPTY),
        stacks,
    };
    let placements = scene.rule_placements(area);
    chooser.add_ground();
    chooser.add_tile_pictures(true);
    chooser.add_terrain_rules(&placements, decoration);
    chooser.add_cut_outs();
    chooser.add_tile_pictures(false);
    chooser.add_washes(
        Light::Dimmed,
        ArtLayer::Terrain,
        &[(scene.art_set.backdrop, 60)],
    );
    chooser.add_decoration(decoration, ArtLayer::Decoration);
    chooser.add_icons();
    chooser.add_placements(&placements, ArtLayer::Overhead);
    chooser.add_decoration(decoration, ArtLayer::Overhead);
    chooser.add_washes(
        Light::Remembered,
        ArtLayer::Fog,
        &[(MEMORY_TINT, 28), (scene.art_set.backdrop, 24)],
    );
    Grid::from_fn(area.size(), |pos| chooser.stacks.finish(chooser.piles[pos]))
}

/// The cells of an area, while their pictures are being chosen.
struct Chooser<'a> {
    scene: &'a Scene,
    art_set: &'a ArtSet,
    area: Rect,
    piles: Grid<Pile>,
    stacks: &'a mut Stacks,
}

impl Chooser<'_> {
    /// What lies under everything: a baked tile, or the floor under a picture.
    fn add_ground(&mut self) {
        let (scene, art_set) = (self.scene, self.art_set);
        let floor = art_set.tile(TileId::FLOOR).look(false);
        if art_set.is_tiled()
            && floor == Look::Nothing
            && art_set.tile(TileId::WALL).look(false) != Look::Baked
        {
            return;
        }
        for pos in self.area.cells().filter(|&pos| !scene.is_dark(pos)) {
            let terrain = scene.appearance(pos);
            if art_set.style == MapStyle::Ascii {
                let covered = !scene.icons_at(pos).is_empty();
                self.add_baked(pos, ArtLayer::Terrain, Recipe::Glyph { terrain, covered });
                continue;
            }
            match (scene.look(pos), floor) {
                (Look::Baked, _) => self.add_baked(pos, ArtLayer::Terrain, Recipe::Tile(terrain)),
                (_, Look::Picture(floor)) => {
                    self.add(
                        pos,
                        PlacedPicture {
                            layer: ArtLayer::Ground,
                            ..floor
                        },
                    );
                }
                (_, Look::Baked) => self.add_baked(
                    pos,
                    ArtLayer::Ground,
                    Recipe::Floor {
                        variant: terrain.variant,
                    },
                ),
                _ => {}
            }
        }
    }

    /// The pictures of the tiles that the rules draw over, or of the others.
    fn add_tile_pictures(&mut self, under_rules: bool) {
        let (scene, art_set) = (self.scene, self.art_set);
        if !art_set.has_tile_pictures() {
            return;
        }
        for pos in self
            .area
            .grown(art_set.tile_spread)
            .clipped(scene.size().rect())
            .cells()
        {
            if art_set.tile(scene.terrain[pos]).is_under_rules == under_rules
                && let Look::Picture(mut picture) = scene.look(pos)
                && !scene.is_dark(pos)
            {
                if scene.is_turned(pos) {
                    picture = picture.transformed(Transform::TRANSPOSE, art_set.side);
                }
                self.spread(pos, picture, true);
            }
        }
    }

    /// The rules' pictures, with the decoration that lies among their layers.
    fn add_terrain_rules(&mut self, mut placements: &[Placement], decoration: &[&ShownDecoration]) {
        let mut among: Vec<&ShownDecoration> = decoration
            .iter()
            .copied()
            .filter(|shown| shown.under.is_some())
            .collect();
        among.sort_by_key(|shown| shown.under);
        for shown in among {
            let (below, above) = placements.split_at(
                placements.partition_point(|placement| Some(placement.rule.layer) < shown.under),
            );
            self.add_placements(below, ArtLayer::Terrain);
            self.add_decals(shown, ArtLayer::Terrain);
            placements = above;
        }
        self.add_placements(placements, ArtLayer::Terrain);
    }

    fn add_placements(&mut self, placements: &[Placement], layer: ArtLayer) {
        for placement in placements
            .iter()
            .filter(|placement| placement.picture.layer == layer)
        {
            self.spread(placement.at, placement.picture, true);
        }
    }

    fn add_cut_outs(&mut self) {
        let scene = self.scene;
        if !(self.art_set.is_tiled() && self.art_set.palette.sprites_for_rest) {
            return;
        }
        self.area.cells().for_each(|pos| {
            if matches!(scene.look(pos), Look::CutOut) && !scene.is_dark(pos) {
                self.add_baked(
                    pos,
                    ArtLayer::Terrain,
                    Recipe::CutOut(scene.appearance(pos)),
                );
            }
        });
    }

    /// Lays colours, each by so many percent, over the cells in one light.
    fn add_washes(&mut self, light: Light, layer: ArtLayer, washes: &[(Rgb, u8)]) {
        let Some(lights) = &self.scene.lights else {
            return;
        };
        for pos in self.area.cells().filter(|&pos| lights[pos] == light) {
            for &(colour, percent) in washes {
                self.add_baked(pos, layer, Recipe::Wash { colour, percent });
            }
        }
    }

    fn add_decoration(&mut self, decoration: &[&ShownDecoration], layer: ArtLayer) {
        for shown in decoration {
            if shown.under.is_none() && shown.overhead == (layer == ArtLayer::Overhead) {
                self.add_decals(shown, layer);
            }
        }
    }

    fn add_decals(&mut self, shown: &ShownDecoration, layer: ArtLayer) {
        for pos in self.area.grown(shown.spread).clipped(shown.bounds).cells() {
            let glyph = shown.cells.at(pos - shown.bounds.min);
            if glyph != Layer::BLANK
                && let Some(picture) = shown.pictures.get(&glyph)
            {
                self.spread(
                    pos,
                    PlacedPicture { layer, ..*picture },
                    self.scene.dark_is_unseen,
                );
            }
        }
    }

    fn add_icons(&mut self) {
        let scene = self.scene;
        self.area.cells().for_each(|pos| {
            let icons = scene.icons_at(pos);
            // A cell has room for only one glyph.
            let hidden = match self.art_set.style {
                MapStyle::Ascii => icons.len().saturating_sub(1),
                MapStyle::Tiles => 0,
            };
            for icon in &icons[hidden..] {
                self.add_icon(pos, icon);
            }
        });
    }

    fn add_icon(&mut self, pos: Pos, icon: &Icon) {
        let own = self.art_set.own_icon(icon);
        let cell = Size::new(self.art_set.side, self.art_set.side);
        match own.filter(|&source| self.art_set.own.size(source) == cell) {
            Some(source) if icon.part == Part::WHOLE && !icon.inert => {
                self.add(
                    pos,
                    PlacedPicture::filling(ArtLayer::Objects, source, cell.width),
                );
            }
            _ => self.add_baked_icon(pos, icon.unbadged()),
        }
        let badge = self.art_set.badge(icon);
        let repeats_glyph = self.art_set.style == MapStyle::Ascii && badge == Some(icon.glyph);
        let badges = Badges {
            badge: if repeats_glyph { None } else { badge },
            elite: icon.elite,
        };
        if badges != Badges::default() {
            self.add_baked(pos, ArtLayer::Objects, Recipe::Badges(badges));
        }
    }

    /// A wide picture on a tall piece, or a tall one on a wide piece, is flipped to lie along it.
    fn add_baked_icon(&mut self, pos: Pos, mut icon: Icon) {
        let wideness = |size: Size| (size.width - size.height).signum();
        let Part { cell, of, .. } = icon.part;
        let lies_across = wideness(of) != 0
            && bake::icon_image(self.art_set, &icon)
                .is_some_and(|image| wideness(image.size()) * wideness(of) < 0);
        let flips = Transform {
            mirrored: lies_across,
            turns: 0,
        };
        if lies_across {
            icon.part.cell = Pos::new(cell.y, cell.x);
            icon.part.of = flips.size(of);
        }
        let source = self.stacks.source_of(Recipe::Icon(icon));
        self.add(
            pos,
            PlacedPicture {
                flips,
                ..PlacedPicture::filling(ArtLayer::Objects, source, self.art_set.side)
            },
        );
    }

    #[inline]
    fn add_baked(&mut self, pos: Pos, layer: ArtLayer, recipe: Recipe) {
        let source = self.stacks.source_of(recipe);
        self.add(
            pos,
            PlacedPicture::filling(layer, source, self.art_set.side),
        );
    }

    /// Adds a picture to every cell of the area that it lies on.
    #[inline]
    fn spread(&mut self, at: Pos, picture: PlacedPicture, hides_dark: bool) {
        let side = self.art_set.side;
        // Most pictures fill just their own cell.
        if picture.area != Size::new(side, side).rect() {
            self.spread_around(at, picture, hides_dark);
        } else if self.area.contains(at) && !(hides_dark && self.scene.is_dark(at)) {
            self.add(at, picture);
        }
    }

    fn spread_around(&mut self, at: Pos, picture: PlacedPicture, hides_dark: bool) {
        let side = self.art_set.side;
        let cells = picture.cells(side).moved(at).clipped(self.area);
        cells.cells().for_each(|pos| {
            if !(hides_dark && self.scene.is_dark(pos)) {
                self.add(pos, picture.moved((at - pos) * side));
            }
        });
    }

    #[inline]
    fn add(&mut self, pos: Pos, picture: PlacedPicture) {
        let pile = &mut self.piles[pos - self.area.min];
        *pile = self.stacks.put(*pile, picture);
    }
}
