//! Heat maps of the open seed: where a bot walks, is hurt and dies over many runs.

use std::sync::Arc;

use egui::Ui;

use super::task::LabTask;
use crate::content::field::Choice;
use crate::draw::{MapStyle, Overlay, Scene};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::{Grid, Size};
use crate::gui::canvas::Canvas;
use crate::gui::context::PaneContext;
use crate::progress::Progress;
use crate::survey::{BotStyle, Heat, Playtest};

const RUNS: u64 = 50;

/// What a heat map counts.
#[derive(Clone, Copy, Default, PartialEq)]
enum HeatKind {
    #[default]
    Walked,
    Hurt,
    Died,
}

impl HeatKind {
    const ALL: [Self; 3] = [Self::Walked, Self::Hurt, Self::Died];

    fn title(self) -> &'static str {
        match self {
            Self::Walked => "Walked",
            Self::Hurt => "Hurt",
            Self::Died => "Died",
        }
    }

    fn unit(self) -> &'static str {
        match self {
            Self::Walked => "times",
            Self::Hurt => "hp",
            Self::Died => "runs",
        }
    }

    /// The heat map of some counts, as the list of overlays that a canvas takes.
    fn draw(self, counts: &Grid<u32>, size: Size) -> Arc<Vec<Overlay>> {
        let counted = || counts.iter().filter(|&(_, count)| count > 0);
        let most = counted().map(|(_, count)| count).max().unwrap_or(0);
        let mut overlay = Overlay::new(self.title(), size);
        overlay.strength = 80;
        overlay.heat(self.unit(), counted(), most);
        Arc::new(vec![overlay])
    }
}

/// A map, and a heat map of each kind to lay over it.
struct HeatMaps {
    scene: Arc<Scene>,
    walked: Arc<Vec<Overlay>>,
    hurt: Arc<Vec<Overlay>>,
    died: Arc<Vec<Overlay>>,
    caption: String,
}

impl HeatMaps {
    fn of(blueprint: &Blueprint, seed: u64, style: BotStyle, progress: &Progress) -> Result<Self> {
        let playtest = Playtest::new(style, None, &blueprint.preset);
        let heat = Heat::of(blueprint, seed, playtest, RUNS, progress)?;
        let size = heat.level.size();
        let scene = Scene::of_level(&heat.level, &blueprint.library, MapStyle::Tiles);
        let bot = style.variant().key();
        Ok(Self {
            scene: Arc::new(scene),
            walked: HeatKind::Walked.draw(&heat.walked, size),
            hurt: HeatKind::Hurt.draw(&heat.hurt, size),
            died: HeatKind::Died.draw(&heat.died, size),
            caption: format!("Seed {seed}: {bot} won {} of {RUNS}.", heat.wins),
        })
    }

    fn overlays(&self, kind: HeatKind) -> &Arc<Vec<Overlay>> {
        match kind {
            HeatKind::Walked => &self.walked,
            HeatKind::Hurt => &self.hurt,
            HeatKind::Died => &self.died,
        }
    }
}

#[derive(Default)]
pub struct HeatView {
    maps: LabTask<HeatMaps>,
    kind: HeatKind,
    canvas: Canvas,
}

impl HeatView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &PaneContext<'_>,
        blueprint: &Blueprint,
        style: BotStyle,
    ) {
        ui.horizontal_wrapped(|ui| {
            let seed = cx.seed;
            let start_label = format!("Play seed {seed} {RUNS} times");
            self.maps.controls(ui, cx, &start_label, || {
                let blueprint = blueprint.clone();
                move |progress| HeatMaps::of(&blueprint, seed, style, progress)
            });
            for kind in HeatKind::ALL {
                ui.selectable_value(&mut self.kind, kind, kind.title());
            }
            ui.weak(match self.maps.value() {
                Some(maps) => maps.caption.as_str(),
                None => "The map is the same each time, and the dice are not.",
            });
        });
        if let Some(maps) = self.maps.value() {
            let frame = self.canvas.show(ui, "Heat map", &maps.scene, false);
            self.canvas.show_overlays(&frame, maps.overlays(self.kind));
        }
    }
}
