//! A horde's waves as a table and a plot.

use egui::Ui;
use egui_plot::{Legend, Line, Plot};

use super::MapPane;
use crate::content::Species;
use crate::play::wave;

const LISTED: i32 = 30;
const COLUMNS: [&str; 4] = ["Monsters", "Threat", "Elite %", "Essence so far"];

impl MapPane {
    pub fn has_waves(&self) -> bool {
        self.preview.value().is_some_and(|preview| {
            preview.blueprint.preset.horde.is_some() && preview.schedule.is_empty()
        })
    }

    /// A row for each wave, in the order of [`COLUMNS`].
    fn wave_rows(&self) -> Option<Vec<[f64; 4]>> {
        let preview = self.preview.value()?;
        let (library, preset) = (&preview.blueprint.library, &preview.blueprint.preset);
        let (horde, rules) = (preset.horde.as_ref()?, library.get(&preset.rules).ok()?);
        let row = |n| {
            let arrivals = wave(horde, &preview.level, library, n, |pos| {
                pos != preview.level.start
            });
            let threats = arrivals.iter().filter_map(|arrival| {
                Some(
                    rules
                        .stats(
                            library.find::<Species>(&arrival.species)?,
                            arrival.depth,
                            arrival.elite,
                        )
                        .threat(),
                )
            });
            [
                arrivals.len() as f64,
                threats.sum(),
                horde.elite_chance(n) * 100.0,
                f64::from(horde.essence * n * (n - 1) / 2),
            ]
        };
        Some((1..=LISTED).map(row).collect())
    }

    pub fn waves(&mut self, ui: &mut Ui) {
        let Some(rows) = self.wave_rows() else { return };
        ui.horizontal_top(|ui| {
            egui::ScrollArea::vertical()
                .id_salt("waves")
                .auto_shrink([true, false])
                .min_scrolled_height(0.0)
                .show(ui, |ui| {
                    egui::Grid::new("waves").striped(true).show(ui, |ui| {
                        ["Wave"]
                            .into_iter()
                            .chain(COLUMNS)
                            .for_each(|title| _ = ui.strong(title));
                        ui.end_row();
                        for (n, row) in (1..).zip(&rows) {
                            if ui
                                .selectable_label(self.wave == Some(n), format!("Wave {n}"))
                                .clicked()
                            {
                                self.wave = Some(n);
                            }
                            row.iter()
                                .for_each(|value| _ = ui.label(format!("{value:.0}")));
                            ui.end_row();
                        }
                    });
                });
            // The columns differ a hundredfold, so each is drawn as a share of its own peak.
            let plot = Plot::new("waves")
                .legend(Legend::default().position(egui_plot::Corner::LeftTop))
                .show_axes([true, false])
                .show_y(false);
            plot.allow_zoom(false)
                .allow_drag(false)
                .allow_scroll(false)
                .show(ui, |plot| {
                    for (column, title) in COLUMNS.into_iter().enumerate() {
                        let peak = rows.iter().map(|row| row[column]).fold(1.0, f64::max);
                        plot.line(Line::new(
                            title,
                            (1..)
                                .zip(&rows)
                                .map(|(n, row)| [f64::from(n), row[column] / peak])
                                .collect::<Vec<_>>(),
                        ));
                    }
                });
        });
    }
}
