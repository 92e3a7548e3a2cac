//! Turns a box of pictures on a sheet into the rules that draw a tile with them.

use crate::content::{
    Condition, FLOOR, JOINED_TERRAINS, JoinKind, JoinLayout, Joins, Library, Opening, Palette,
    Picture, PictureSheet, PictureVariant, Ref, RuleLayer, Sheet, Tile, TileTest, TilingRule, WALL,
};
use crate::draw::RuleId;
use crate::grid::{Pos, Rect};

/// The layer that shows what a layout has round its terrain.
const BACKGROUND: &str = "background";
/// The layer that scattered pictures go on.
const DETAILS: &str = "details";
/// The share of a tile's cells that scattered pictures start on.
const DETAIL_CHANCE: f64 = 0.06;

/// What a box of pictures is taken as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dressing {
    /// Pictures that join up, from the box's top left corner.
    Layout(&'static JoinLayout),
    /// Each cell shows one of them.
    Variants,
    /// All of the box is one large picture.
    Whole,
    /// A few cells show one of them, over their own picture.
    Scattered,
}

/// Some cells of a sheet.
pub struct Boxed<'a> {
    pub name: &'a Ref<Sheet>,
    pub sheet: &'a PictureSheet,
    pub cells: Rect,
}

impl Boxed<'_> {
    /// The picture in a cell of the sheet, unless that is empty.
    fn picture_at(&self, cell: Pos) -> Option<Picture> {
        let grid = self.sheet.grid;
        (grid.cells.contains(cell) && !self.sheet.is_blank(cell))
            .then(|| Picture::single(self.name, grid.number(cell)))
    }

    /// A picture for each cell that is not empty.
    pub fn pictures(&self) -> Vec<Picture> {
        self.cells
            .cells()
            .filter_map(|cell| self.picture_at(cell))
            .collect()
    }

    /// As one picture, cut down to the largest that there can be.
    pub fn whole(&self) -> Picture {
        Picture::block(self.name, self.sheet.grid, self.cells)
    }

    fn variants(&self) -> Vec<PictureVariant> {
        self.pictures().into_iter().map(Into::into).collect()
    }
}

/// Has a palette draw a tile with a box of pictures, and gives the rule that does it.
///
/// Each tile gets a layer of its name. What an earlier dressing made for it is replaced, and
/// rules that were added by hand stay. Scattered pictures share one layer, where a tile can have
/// several sets: a new one replaces only those that it has a picture in common with.
pub fn dress(
    palette: &mut Palette,
    tile: &str,
    dressing: Dressing,
    boxed: &Boxed<'_>,
    library: &Library,
) -> RuleId {
    if !palette.is_tiled() {
        // Or the first rule would make every other tile vanish.
        palette.sprites_for_rest = true;
    }
    let own_test = if tile == FLOOR && dressing != Dressing::Scattered {
        TileTest::Ground
    } else {
        TileTest::Tile(Ref::to(tile))
    };
    let mut rule = TilingRule {
        name: tile.to_owned(),
        pattern: vec![Condition::here(own_test.clone())],
        seed: palette.free_seed(),
        ..TilingRule::default()
    };
    match dressing {
        Dressing::Variants => rule.pictures = boxed.variants(),
        Dressing::Whole => rule.pictures = vec![boxed.whole().into()],
        Dressing::Scattered => {
            let rule = TilingRule {
                name: format!("on {tile}"),
                pictures: boxed.variants(),
                chance: DETAIL_CHANCE,
                ..rule
            };
            return scatter(palette, rule);
        }
        Dressing::Layout(layout) => {
            let picture_at = |cell: Pos| boxed.picture_at(cell + boxed.cells.min);
            if let Some(picture) = layout.background().and_then(picture_at)
                && [WALL, FLOOR].contains(&tile)
            {
                let background = TilingRule {
                    name: BACKGROUND.to_owned(),
                    pictures: vec![picture.into()],
                    ..TilingRule::default()
                };
                replace_rules(palette, BACKGROUND, vec![background]);
            }
            if layout.kind == JoinKind::DualGrid {
                rule.pattern.clear();
            }
            let mut with = vec![own_test];
            if tile == WALL && matches!(layout.kind, JoinKind::Edges | JoinKind::Outline) {
                with.extend(doors(library).take(JOINED_TERRAINS - 1));
            }
            let cases = layout.cases(|cell| Some(picture_at(cell)?.number));
            rule.joins = Some(Joins {
                kind: layout.kind,
                with,
                sheet: boxed.name.clone(),
                cases,
            });
        }
    }
    let rules = match library.find::<Tile>(tile) {
        Some(tile) if rule.joins.is_none() => fitted_to(tile, rule),
        _ => vec![rule],
    };
    let id = replace_rules(palette, tile, rules);
    lay_floor_under_walls(palette);
    id
}

/// A thin wall runs right up to a door.
fn doors(library: &Library) -> impl Iterator<Item = TileTest> {
    let doors = library
        .all::<Tile>()
        .filter(|(_, tile)| tile.opening == Opening::Door);
    doors.map(|(name, _)| TileTest::Tile(Ref::to(name)))
}

/// A door is not drawn while it stands open, and what turns lies across the way through it.
fn fitted_to(tile: &Tile, mut rule: TilingRule) -> Vec<TilingRule> {
    if tile.opening != Opening::Never {
        rule.pattern.push(Condition {
            not: true,
            ..Condition::here(TileTest::Open)
        });
    }
    if !tile.turns {
        return vec![rule];
    }
    let mut turned = TilingRule {
        turn: true,
        ..rule.clone()
    };
    turned.pattern.extend([-1, 1].map(|x| Condition {
        x,
        y: 0,
        is: TileTest::Walkable,
        not: true,
    }));
    vec![turned, rule]
}

/// Puts rules at the end of the layer of a name, in place of those of that name. Gives the last.
fn replace_rules(palette: &mut Palette, name: &str, new: Vec<TilingRule>) -> RuleId {
    let layer = layer_named(palette, name);
    let rules = &mut palette.layers[layer].rules;
    rules.retain(|rule| rule.name != name);
    rules.extend(new);
    RuleId {
        layer,
        rule: rules.len() - 1,
    }
}

/// Puts a rule first among the details, in place of those of its name that have one of its pictures.
fn scatter(palette: &mut Palette, new: TilingRule) -> RuleId {
    let layer = layer_named(palette, DETAILS);
    let rules = &mut palette.layers[layer].rules;
    let is_in_new = |old: &PictureVariant| {
        new.pictures
            .iter()
            .any(|variant| variant.picture == old.picture)
    };
    rules.retain(|rule| rule.name != new.name || !rule.pictures.iter().any(is_in_new));
    rules.insert(0, new);
    RuleId { layer, rule: 0 }
}

/// The index of the layer of a name, which is added at its usual height if there is none.
fn layer_named(palette: &mut Palette, name: &str) -> usize {
    let height = |name: &str| match name {
        BACKGROUND => 0,
        FLOOR => 1,
        WALL => 3,
        DETAILS => 4,
        _ => 2,
    };
    let layers = &mut palette.layers;
    layers
        .iter()
        .position(|layer| layer.name == name)
        .unwrap_or_else(|| {
            let index = layers
                .iter()
                .position(|layer| height(&layer.name) > height(name))
                .unwrap_or(layers.len());
            layers.insert(
                index,
                RuleLayer {
                    name: name.to_owned(),
                    ..RuleLayer::default()
                },
            );
            index
        })
}

/// Once walls have pictures, a plain floor runs on under them, to show wherever those are clear.
fn lay_floor_under_walls(palette: &mut Palette) {
    if palette.rules().any(|rule| rule.name == WALL) {
        for rule in palette.layers.iter_mut().flat_map(|layer| &mut layer.rules) {
            if rule.name == FLOOR
                && rule.joins.is_none()
                && rule.pattern == [Condition::here(TileTest::Ground)]
            {
                rule.pattern.clear();
            }
        }
    }
}
