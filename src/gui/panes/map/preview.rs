//! The background work behind a map pane: generating, measuring and drawing.

use crate::content::Layout;
use crate::schedule::{Schedule, Wave, ticks};
use std::sync::Arc;
use std::time::Instant;

use crate::content::{Library, Metric};
use crate::draw::{ANCHOR_COLOURS, Icon, MapStyle, Overlay, OverlayKind, Scene, Subject};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::gui::tab::Source;
use crate::level::measure::{self, measure};
use crate::level::{Level, ObjectKind};
use crate::play::{Arrival, Game, Options, Setup, wave};
use crate::progress::Progress;

/// All that a preview depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub revision: u64,
    pub seed: u64,
    pub style: MapStyle,
    pub overlays: Vec<OverlayKind>,
    pub stage: Option<usize>,
    pub wave: Option<i32>,
    pub players_view: bool,
}

pub struct Preview {
    pub blueprint: Blueprint,
    pub level: Arc<Level>,
    pub scene: Arc<Scene>,
    pub overlays: Arc<Vec<Overlay>>,
    /// In the order of [`Metric::ALL`].
    pub figures: [f64; Metric::ALL.len()],
    /// The wave on show.
    pub arrivals: Vec<Arrival>,
    /// The shaped waves, if there are any.
    pub schedule: Vec<Wave>,
    /// How long generating took.
    pub millis: f64,
    /// Why no try was accepted, when the level on show is a rejected one.
    pub rejection: Option<crate::Error>,
}

pub fn at_wave(mut blueprint: Blueprint, wave: Option<i32>) -> Blueprint {
    if let (Some(wave), Some(horde)) = (wave, &mut blueprint.preset_mut().horde) {
        horde.first_wave = wave;
    }
    blueprint
}

impl Request {
    pub fn work(
        &self,
        source: Source,
        library: Library,
    ) -> impl FnOnce(&Progress) -> Result<Preview> + Send + use<> {
        let request = self.clone();
        move |progress| request.make(&source, &library, progress)
    }

    fn make(&self, source: &Source, library: &Library, progress: &Progress) -> Result<Preview> {
        let (blueprint, started) = (
            at_wave(source.blueprint(library)?, self.wave),
            Instant::now(),
        );
        let stages = |count| {
            blueprint
                .generate_stages(self.seed, count, progress)
                .map(Arc::new)
        };
        // A map that misses its constraints is still shown, so that it follows a slider all the way.
        let (level, rejection) = match self
            .stage
            .map_or_else(|| source.level(&blueprint, self.seed, progress), stages)
        {
            Ok(level) => (level, None),
            Err(error) => (stages(usize::MAX)?, Some(error)),
        };
        let millis = started.elapsed().as_secs_f64() * 1000.0;
        let mut scene = Scene::of_level(&level, library, self.style);
        let subject = Subject {
            level: &level,
            library,
            preset: &blueprint.preset,
            plan: None,
        };
        let mut overlays: Vec<Overlay> = self
            .overlays
            .iter()
            .filter(|_| !self.players_view)
            .map(|kind| kind.draw(subject))
            .collect();
        let mut arrivals = Vec::new();
        if matches!(blueprint.preset.map, Layout::Siege(_)) && !self.players_view {
            scene = Scene::new(scene.art_set, level.terrain.clone());
        } else if self.players_view && self.stage.is_none() {
            let game = Game::new(Setup::new(&blueprint, level.clone(), Options::default())?)?;
            scene = Scene::of_view(game.view(false), scene.art_set);
        } else if let Some(horde) = blueprint
            .preset
            .horde
            .as_ref()
            .filter(|_| self.stage.is_none() && blueprint.preset.waves.is_none())
        {
            // The party and its allies take their cells first, just as they do in play.
            let peace = Game::new(Setup::new(
                &blueprint,
                level.clone(),
                Options {
                    peaceful: true,
                    ..Options::default()
                },
            )?)?;
            let taken: Vec<_> = peace
                .view(true)
                .tokens()
                .map(|token| token.at)
                .chain([level.start])
                .collect();
            arrivals = wave(horde, &level, library, horde.first_wave, |pos| {
                level.is_walkable(pos) && !taken.contains(&pos)
            });
            scene = Scene::of_view(peace.view(true), scene.art_set);
            overlays.insert(
                0,
                show_wave(&mut scene, &level, library, &arrivals, horde.first_wave),
            );
        }
        let planned = |waves| Schedule::preview(waves, self.seed, ticks(super::siege::SPAN));
        let schedule = blueprint
            .preset
            .waves
            .as_ref()
            .map(planned)
            .unwrap_or_default();
        let mut figures = [0.0; Metric::ALL.len()];
        for (index, metric) in Metric::ALL.into_iter().enumerate() {
            progress.report(1, 1)?;
            figures[index] = measure(&level, metric);
        }
        Ok(Preview {
            blueprint,
            level,
            scene: Arc::new(scene),
            overlays: Arc::new(overlays),
            figures,
            arrivals,
            schedule,
            millis,
            rejection,
        })
    }
}

/// Stands a wave on the picture, and gives each monster's walk to the party.
fn show_wave(
    scene: &mut Scene,
    level: &Level,
    library: &Library,
    arrivals: &[Arrival],
    n: i32,
) -> Overlay {
    let (mut walks, distances) = (
        Overlay::new(&format!("Wave {n}"), level.size()),
        measure::from_start(level),
    );
    for arrival in arrivals {
        scene.add(
            arrival.at,
            Icon {
                elite: arrival.elite.is_some(),
                ..Icon::of(library, ObjectKind::Creature, &arrival.species)
            },
        );
        let anchor = level
            .spawn_queue
            .iter()
            .position(|&slot| slot == arrival.at)
            .map_or(0, |slot| level.spawn_anchors[slot]);
        let walk = distances.path_from(arrival.at);
        walks.trails.push((
            walk.get(1..walk.len().max(2) - 1)
                .unwrap_or_default()
                .to_vec(),
            ANCHOR_COLOURS[anchor],
        ));
    }
    walks.tint(
        &format!("{} monsters, and their walks to the party", arrivals.len()),
        ANCHOR_COLOURS[0],
        [],
    );
    walks
}
