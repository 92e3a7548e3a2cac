//! The background work behind a map pane: generating, measuring and drawing.

use std::sync::Arc;
use std::time::Instant;

use super::siege::SPAN;
use crate::content::{Horde, Layout, Library, ShapeMetric};
use crate::draw::{ANCHOR_COLOURS, Icon, MapStyle, Overlay, OverlayInput, OverlayKind, Scene};
use crate::error::{Error, Result};
use crate::generate::Blueprint;
use crate::grid::Grid;
use crate::gui::playable::at_wave;
use crate::gui::source::Source;
use crate::level::measure::{self, measure};
use crate::level::{Level, Mist, ObjectKind};
use crate::play::{Arrival, Game, Options, Setup, wave};
use crate::progress::Progress;
use crate::schedule::{Schedule, Wave, ticks};

/// All that a preview depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub revision: u64,
    pub seed: u64,
    pub style: MapStyle,
    pub overlays: Vec<OverlayKind>,
    pub passes_shown: Option<usize>,
    pub wave: Option<i32>,
    pub players_view: bool,
}

/// A generated map, ready to show.
pub struct Preview {
    pub blueprint: Blueprint,
    pub level: Arc<Level>,
    pub scene: Arc<Scene>,
    pub overlays: Arc<Vec<Overlay>>,
    /// In the player's view, the mist that the party sees.
    pub mist: Option<Grid<Mist>>,
    /// In the order of [`ShapeMetric::ALL`].
    pub figures: [f64; ShapeMetric::ALL.len()],
    /// The wave on show.
    pub arrivals: Vec<Arrival>,
    /// The shaped waves, if there are any.
    pub schedule: Vec<Wave>,
    /// How long generating took.
    pub millis: f64,
    /// Why no try was accepted, when the level on show is a rejected one.
    pub rejection: Option<Error>,
}

/// The parts of a [`Preview`] that go on the canvas.
struct CanvasContents {
    scene: Scene,
    overlays: Vec<Overlay>,
    mist: Option<Grid<Mist>>,
    arrivals: Vec<Arrival>,
}

impl Request {
    /// The work of making this preview, for another thread.
    pub fn work(
        &self,
        source: Source,
        library: Library,
    ) -> impl FnOnce(&Progress) -> Result<Preview> + Send + use<> {
        let request = self.clone();
        move |progress| request.make(&source, &library, progress)
    }

    fn make(&self, source: &Source, library: &Library, progress: &Progress) -> Result<Preview> {
        let blueprint = at_wave(source.blueprint(library)?, self.wave);
        let started = Instant::now();
        let (level, rejection) = self.generate(source, &blueprint, progress)?;
        let millis = started.elapsed().as_secs_f64() * 1000.0;
        let contents = self.draw(&blueprint, &level, library)?;
        let schedule = match &blueprint.preset.waves {
            Some(waves) => Schedule::preview(waves, self.seed, ticks(SPAN)),
            None => Vec::new(),
        };
        let mut figures = [0.0; ShapeMetric::ALL.len()];
        for (index, metric) in ShapeMetric::ALL.into_iter().enumerate() {
            progress.report(1, 1)?;
            figures[index] = measure(&level, metric);
        }
        Ok(Preview {
            blueprint,
            level,
            scene: Arc::new(contents.scene),
            overlays: Arc::new(contents.overlays),
            mist: contents.mist,
            figures,
            arrivals: contents.arrivals,
            schedule,
            millis,
            rejection,
        })
    }

    /// The map, and why it was rejected if it was. One that misses its constraints is still shown,
    /// so that it follows a slider all the way.
    fn generate(
        &self,
        source: &Source,
        blueprint: &Blueprint,
        progress: &Progress,
    ) -> Result<(Arc<Level>, Option<Error>)> {
        let after_passes = |count: usize| {
            blueprint
                .generate_stages(self.seed, count, progress)
                .map(Arc::new)
        };
        let attempt = match self.passes_shown {
            Some(count) => after_passes(count),
            None => source.level(blueprint, self.seed, progress),
        };
        match attempt {
            Ok(level) => Ok((level, None)),
            Err(error) => Ok((after_passes(usize::MAX)?, Some(error))),
        }
    }

    fn draw(
        &self,
        blueprint: &Blueprint,
        level: &Arc<Level>,
        library: &Library,
    ) -> Result<CanvasContents> {
        let preset = &blueprint.preset;
        let mut scene = Scene::of_level(level, library, self.style);
        let mut overlays = Vec::new();
        if !self.players_view {
            let subject = OverlayInput {
                level,
                library,
                preset,
                analysis: None,
            };
            overlays.extend(self.overlays.iter().map(|kind| kind.draw(subject)));
        }
        let mut arrivals = Vec::new();
        let mut mist = None;
        let is_finished = self.passes_shown.is_none();
        if matches!(preset.map, Layout::Siege(_)) && !self.players_view {
            scene = Scene::new(scene.art_set, level.terrain.clone());
        } else if self.players_view && is_finished {
            let game = Game::new(Setup::new(blueprint, level.clone(), Options::default())?)?;
            let view = game.players_view(false);
            scene = Scene::of_view(view, scene.art_set);
            mist = view.known_mists();
        } else if let Some(horde) = &preset.horde
            && is_finished
            && preset.waves.is_none()
        {
            let peaceful = Options {
                peaceful: true,
                ..Options::default()
            };
            let game = Game::new(Setup::new(blueprint, level.clone(), peaceful)?)?;
            arrivals = first_wave(&game, horde, level, library);
            scene = Scene::of_view(game.view(true), scene.art_set);
            add_monsters(&mut scene, library, &arrivals);
            overlays.insert(0, walks_overlay(level, &arrivals, horde.first_wave));
        }
        Ok(CanvasContents {
            scene,
            overlays,
            mist,
            arrivals,
        })
    }
}

/// The party and its allies take their cells before the wave does, just as they do in play.
fn first_wave(game: &Game, horde: &Horde, level: &Level, library: &Library) -> Vec<Arrival> {
    let mut taken: Vec<_> = game.view(true).tokens().map(|token| token.at).collect();
    taken.push(level.start());
    wave(horde, level, library, horde.first_wave, |pos| {
        level.is_walkable(pos) && !taken.contains(&pos)
    })
}

fn add_monsters(scene: &mut Scene, library: &Library, arrivals: &[Arrival]) {
    for arrival in arrivals {
        let icon = Icon {
            elite: arrival.elite.is_some(),
            ..Icon::of(library, ObjectKind::Creature, &arrival.species)
        };
        scene.add(arrival.at, icon);
    }
}

/// Each monster's walk to the party, in the colour of the anchor that it arrives by.
fn walks_overlay(level: &Level, arrivals: &[Arrival], wave_number: i32) -> Overlay {
    let mut walks = Overlay::new(&format!("Wave {wave_number}"), level.size());
    let distances = measure::from_start(level);
    for arrival in arrivals {
        let anchor = level
            .spawn_queue()
            .iter()
            .find(|slot| slot.at == arrival.at)
            .map_or(0, |slot| slot.anchor);
        let walk = distances.path_from(arrival.at);
        let between_ends = match walk.as_slice() {
            [_, between @ .., _] => between.to_vec(),
            _ => Vec::new(),
        };
        walks.trails.push((between_ends, ANCHOR_COLOURS[anchor]));
    }
    let legend = format!("{} monsters, and their walks to the party", arrivals.len());
    walks.tint(&legend, ANCHOR_COLOURS[0], []);
    walks
}
