//! Heat maps of the open seed: where a bot walks, is hurt and dies over many runs.

use std::sync::Arc;

use egui::Ui;

use super::LabTask;
use crate::content::field::Choice;
use crate::draw::{MapStyle, Overlay, Scene};
use crate::generate::Blueprint;
use crate::gui::canvas::Canvas;
use crate::gui::context::PaneContext;
use crate::survey::{Heat, Playtest, Style};

const RUNS: u64 = 50;
const KINDS: [(&str, &str); 3] = [("Walked", "times"), ("Hurt", "hp"), ("Died", "runs")];

struct Maps {
    scene: Arc<Scene>,
    overlays: [Arc<Vec<Overlay>>; 3],
    caption: String,
}

#[derive(Default)]
pub struct HeatSheet {
    maps: LabTask<Maps>,
    kind: usize,
    canvas: Canvas,
}

impl HeatSheet {
    pub fn show(&mut self, ui: &mut Ui, cx: &PaneContext<'_>, blueprint: &Blueprint, style: Style) {
        ui.horizontal_wrapped(|ui| {
            self.maps.control(
                ui,
                cx,
                &format!("Play seed {} {RUNS} times", cx.seed),
                || {
                    let (blueprint, seed) = (blueprint.clone(), cx.seed);
                    move |progress| {
                        let Heat {
                            level,
                            walked,
                            hurt,
                            died,
                            wins,
                        } = Heat::of(
                            &blueprint,
                            seed,
                            Playtest::new(style, None, &blueprint.preset),
                            RUNS,
                            progress,
                        )?;
                        let overlays = [(0, walked), (1, hurt), (2, died)].map(|(kind, counts)| {
                            let mut overlay = Overlay::new(KINDS[kind].0, level.size());
                            let warm = || counts.iter().filter(|&(_, count)| count > 0);
                            overlay.strength = 80;
                            overlay.heat(
                                KINDS[kind].1,
                                warm(),
                                warm().map(|(_, count)| count).max().unwrap_or(0),
                            );
                            Arc::new(vec![overlay])
                        });
                        let caption = format!(
                            "Seed {seed}: {} won {wins} of {RUNS}.",
                            style.variant().key()
                        );
                        Ok(Maps {
                            scene: Arc::new(Scene::of_level(
                                &level,
                                &blueprint.library,
                                MapStyle::Tiles,
                            )),
                            overlays,
                            caption,
                        })
                    }
                },
            );
            (0..)
                .zip(KINDS)
                .for_each(|(kind, (name, _))| _ = ui.selectable_value(&mut self.kind, kind, name));
            ui.weak(self.maps.value().map_or(
                "The map is the same each time, and the dice are not.",
                |maps| &maps.caption,
            ));
        });
        if let Some(maps) = self.maps.value() {
            let stage = self.canvas.show(ui, "Heat map", &maps.scene, false);
            self.canvas.show_overlays(&stage, &maps.overlays[self.kind]);
        }
    }
}
