//! One tiling rule, ready to be tried on cells.

use std::fmt;

use super::cells::{CellSet, TestId, Tests, Window};
use super::joined::Joined;
use super::variants::{Dice, Variants};
use super::{Placement, RuleId};
use crate::content::{Modulo, Palette, PicturePosition, TilingRule};
use crate::draw::own_art::{OwnArt, Pivot};
use crate::draw::placed::{ArtLayer, PlacedPicture, Source};
use crate::grid::{BitGrid, Pos, Rect, Size, Transform};
use crate::level::Legend;
use crate::noise::Noise;
use crate::random::Rng;

/// What a rule is made ready with.
pub struct RuleContext<'a> {
    pub palette: &'a Palette,
    pub legend: &'a Legend,
    pub own: &'a OwnArt,
    /// The map's.
    pub seed: u64,
}

#[derive(Debug)]
enum Pictures {
    Variants(Variants),
    Joined(Box<Joined>),
}

/// The cells where noise is below a level.
struct NoiseTest {
    noise: Noise,
    level: f32,
}

impl fmt::Debug for NoiseTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NoiseTest").finish_non_exhaustive()
    }
}

#[derive(Debug)]
pub struct Rule {
    id: RuleId,
    seed: u64,
    /// What its own cell has to pass, in every orientation.
    own_cell: Vec<TestId>,
    /// What its neighbours have to pass.
    neighbours: Vec<TestId>,
    /// Each way in which the pattern is tried, with where that puts each neighbour.
    orientations: Vec<(Transform, Vec<Pos>)>,
    chance: f64,
    stop: bool,
    modulo: Option<Modulo>,
    noise: Option<NoiseTest>,
    pictures: Pictures,
    position: PicturePosition,
    /// Its layer's, in its sheet's pixels.
    offset: Pos,
    layer: ArtLayer,
    opacity: u8,
    /// How far from its cell it looks.
    pub reach: i32,
    /// How far from its cell it draws.
    pub spread: i32,
}

impl Rule {
    /// `twins` is how many earlier rules have the same seed, so that this one does not choose as they do.
    pub fn new(id: RuleId, twins: usize, context: &RuleContext<'_>, tests: &mut Tests) -> Self {
        let RuleContext {
            palette,
            legend,
            own,
            seed,
        } = *context;
        let layer = &palette.layers[id.layer];
        let rule = &layer.rules[id.rule];
        let offset = Pos::new(layer.x, layer.y);
        let passing = |test, not| CellSet::passing(test, not, &rule.outside, palette, legend);
        let (own_cell, neighbours): (Vec<_>, Vec<_>) = rule
            .pattern
            .iter()
            .partition(|condition| condition.offset() == Pos::default());
        let offsets = |transform: Transform| {
            let one_cell = Size::new(1, 1);
            neighbours
                .iter()
                .map(|condition| transform.apply(condition.offset(), one_cell))
                .collect()
        };
        let pictures = match &rule.joins {
            Some(joins) => Pictures::Joined(Box::new(Joined::new(
                joins,
                joins.with.iter().map(|test| passing(test, false)).collect(),
            ))),
            None => {
                let pivot = Pivot(rule.position.pivot_x, rule.position.pivot_y);
                Pictures::Variants(Variants::new(rule.pictures.iter().map(|variant| {
                    (
                        own.place(ArtLayer::Terrain, own.source(&variant.picture), pivot),
                        variant.weight,
                    )
                })))
            }
        };
        Self {
            id,
            seed: Rng::new(seed, &format!("tiling/{}/{twins}", rule.seed)).bits(),
            own_cell: own_cell
                .iter()
                .map(|condition| tests.add(passing(&condition.is, condition.not)))
                .collect(),
            neighbours: neighbours
                .iter()
                .map(|condition| tests.add(passing(&condition.is, condition.not)))
                .collect(),
            orientations: orientations(rule)
                .into_iter()
                .map(|transform| (transform, offsets(transform)))
                .collect(),
            chance: rule.chance,
            stop: rule.stop,
            modulo: rule.modulo.clone(),
            noise: rule.noise.as_ref().map(|patches| NoiseTest {
                noise: Noise::new(
                    patches.scale,
                    patches.octaves,
                    &mut Rng::new(seed, &format!("patches/{}", patches.seed)),
                ),
                level: noise_level(patches.cover),
            }),
            position: rule.position.clone(),
            offset,
            layer: if layer.overhead {
                ArtLayer::Overhead
            } else {
                ArtLayer::Terrain
            },
            opacity: (layer.opacity * rule.opacity * 100.0).round() as u8,
            reach: neighbours
                .iter()
                .map(|condition| condition.offset().range(Pos::default()))
                .fold(i32::from(rule.joins.is_some()), i32::max),
            spread: spread(rule, offset, &pictures, own),
            pictures,
        }
    }

    /// A dual grid draws on corners, and has a row and a column more of them than there are cells.
    pub fn is_dual_grid(&self) -> bool {
        matches!(&self.pictures, Pictures::Joined(joined) if joined.is_dual_grid())
    }

    /// Tries the rule on some cells. It passes over those in `stopped`, which is counted from the top
    /// left of `run.cells`, and adds those that it stops.
    pub fn matches(&self, run: &Run<'_>, cells: Rect, stopped: &mut BitGrid) -> Vec<Match> {
        let corner = run.cells.min;
        let mut free = !&*stopped;
        for &test in &self.own_cell {
            run.window.keep_passing(test, &mut free, corner);
        }
        if free.is_empty() {
            return Vec::new();
        }
        let mut any_way = BitGrid::new(free.size());
        let mut ways = Vec::new();
        for (transform, offsets) in &self.orientations {
            let mut fitting = free.clone();
            for (&test, &offset) in self.neighbours.iter().zip(offsets) {
                run.window.keep_passing(test, &mut fitting, corner + offset);
            }
            any_way |= &fitting;
            ways.push((*transform, fitting));
        }
        let mut matches = self.by_chance(&any_way, run);
        matches.retain(|found| cells.contains(found.at) && self.allows(found.at + run.origin));
        if self.stop {
            for found in &matches {
                stopped.set(found.at - corner, true);
            }
        }
        if ways.len() == 1 {
            return matches;
        }
        let most_ways = if self.stop { 1 } else { ways.len() };
        let mut turned = Vec::with_capacity(matches.len());
        for found in matches {
            let here = ways
                .iter()
                .filter(|(_, fitting)| fitting.get(found.at - corner));
            for &(transform, _) in here.take(most_ways) {
                turned.push(Match { transform, ..found });
            }
        }
        turned
    }

    /// Those of some cells that its chance falls on, with the pattern as it is written.
    fn by_chance(&self, cells: &BitGrid, run: &Run<'_>) -> Vec<Match> {
        let (seed, chance) = (self.seed, self.chance);
        let (corner, origin) = (run.cells.min, run.origin);
        let mut matches = Vec::new();
        for offset in cells.iter() {
            let at = corner + offset;
            let mut dice = Dice::new(seed, at + origin);
            if dice.chance(chance) {
                matches.push(Match {
                    at,
                    transform: Transform::default(),
                    dice,
                });
            }
        }
        matches
    }

    fn allows(&self, pos: Pos) -> bool {
        self.modulo
            .as_ref()
            .is_none_or(|modulo| modulo.includes(pos))
            && self
                .noise
                .as_ref()
                .is_none_or(|test| test.noise.at(pos) < test.level)
    }

    /// Adds the pictures for one of its matches.
    #[inline]
    pub fn draw(&self, run: &Run<'_>, found: Match, placements: &mut Vec<Placement>) {
        let Match {
            at: pos,
            transform,
            mut dice,
        } = found;
        let own = run.own;
        let mut place = |picture: PlacedPicture| {
            let picture = PlacedPicture {
                layer: self.layer,
                opacity: self.opacity,
                ..picture
            };
            let picture = if self.offset == Pos::default() {
                picture
            } else {
                own.moved(picture, self.offset)
            };
            placements.push(Placement {
                rule: self.id,
                at: pos,
                picture,
            });
        };
        let parts = match &self.pictures {
            Pictures::Variants(variants) => std::slice::from_ref(variants),
            Pictures::Joined(joined) if joined.is_buried(run.window, pos) => {
                return place(PlacedPicture::filling(
                    self.layer,
                    Source::Backdrop,
                    own.side,
                ));
            }
            Pictures::Joined(joined) => joined.parts(run.window, pos, own),
        };
        let position = &self.position;
        let offset = Pos::new(
            position.x + dice.within(position.jitter_x),
            position.y + dice.within(position.jitter_y),
        );
        for variants in parts {
            let Some(mut picture) = variants.pick(&mut dice) else {
                continue;
            };
            if offset != Pos::default() {
                picture = own.moved(picture, offset);
            }
            if transform != Transform::default() {
                picture = picture.transformed(transform, own.side);
            }
            place(picture);
        }
    }
}

/// A cell that a rule draws on.
#[derive(Clone, Copy)]
pub struct Match {
    pub at: Pos,
    /// How the pattern was turned to fit.
    transform: Transform,
    dice: Dice,
}

/// What rules are tried on.
pub struct Run<'a> {
    pub window: &'a Window,
    pub own: &'a OwnArt,
    /// The cells that any rule of a layer is tried on.
    pub cells: Rect,
    /// Where the scene lies on its map.
    pub origin: Pos,
}

/// Each way in which a rule's pattern is tried, as it is written first.
fn orientations(rule: &TilingRule) -> Vec<Transform> {
    let mut all = vec![Transform::default()];
    let steps = [
        (rule.flip_x, Transform::FLIP_ACROSS),
        (rule.flip_y, Transform::FLIP_DOWN),
        (rule.turn, Transform::CLOCKWISE),
        (rule.turn, Transform::CLOCKWISE.then(Transform::CLOCKWISE)),
    ];
    // Joins have a picture for every direction already.
    for (_, step) in steps
        .into_iter()
        .filter(|&(is_on, _)| is_on && rule.joins.is_none())
    {
        for known in all.clone() {
            if !all.contains(&known.then(step)) {
                all.push(known.then(step));
            }
        }
    }
    all
}

fn spread(rule: &TilingRule, offset: Pos, pictures: &Pictures, own: &OwnArt) -> i32 {
    let (of_pictures, sources): (i32, Vec<Source>) = match pictures {
        Pictures::Variants(variants) => (
            variants
                .pictures()
                .map(|picture| picture.spread(own.side))
                .max()
                .unwrap_or(0),
            variants.pictures().map(|picture| picture.source).collect(),
        ),
        Pictures::Joined(joined) => (joined.spread(own), vec![joined.first_source(own)]),
    };
    let position = &rule.position;
    let farthest = (position.x.abs() + position.jitter_x).max(position.y.abs() + position.jitter_y)
        + offset.range(Pos::default());
    let moved = sources
        .into_iter()
        .map(|source| own.scaled(source, farthest))
        .max()
        .unwrap_or(0);
    of_pictures + (moved + own.side - 1) / own.side
}

/// The level that about this share of the noise is below. Its values crowd towards zero.
fn noise_level(cover: f64) -> f32 {
    match cover {
        ..=0.0 => f32::MIN,
        1.0.. => f32::MAX,
        _ => (cover as f32 - 0.5) * 1.2,
    }
}
