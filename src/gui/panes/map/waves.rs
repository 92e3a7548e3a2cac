//! A horde's waves as a table and a plot.

use egui::{Grid, ScrollArea, Ui};
use egui_plot::{Corner, Legend, Line, Plot};

use super::MapPane;
use crate::content::Species;
use crate::play::wave;

const WAVES_LISTED: i32 = 30;
const COLUMNS: [&str; 4] = ["Monsters", "Threat", "Elite %", "Essence so far"];

/// A wave's figures, in the order of [`COLUMNS`].
type Row = [f64; COLUMNS.len()];

impl MapPane {
    pub fn has_waves(&self) -> bool {
        self.preview.value().is_some_and(|preview| {
            preview.blueprint.preset.horde.is_some() && preview.schedule.is_empty()
        })
    }

    /// The dock's Waves page.
    pub fn waves(&mut self, ui: &mut Ui) {
        let Some(rows) = self.wave_rows() else { return };
        ui.horizontal_top(|ui| {
            ScrollArea::vertical()
                .id_salt("waves")
                .auto_shrink([true, false])
                .min_scrolled_height(0.0)
                .show(ui, |ui| table(ui, &rows, &mut self.wave));
            plot(ui, &rows);
        });
    }

    fn wave_rows(&self) -> Option<Vec<Row>> {
        let preview = self.preview.value()?;
        let level = &preview.level;
        let library = &preview.blueprint.library;
        let preset = &preview.blueprint.preset;
        let horde = preset.horde.as_ref()?;
        let rules = library.get(&preset.rules).ok()?;
        let mut rows = Vec::new();
        for number in 1..=WAVES_LISTED {
            let arrivals = wave(horde, level, library, number, |pos| pos != level.start());
            let threats = arrivals.iter().filter_map(|arrival| {
                let species = library.find::<Species>(&arrival.species)?;
                Some(rules.stats(species, arrival.depth, arrival.elite).threat())
            });
            let essence_so_far = horde.essence * number * (number - 1) / 2;
            rows.push([
                arrivals.len() as f64,
                threats.sum(),
                horde.elite_chance(number) * 100.0,
                f64::from(essence_so_far),
            ]);
        }
        Some(rows)
    }
}

/// A click on a wave makes it the one on show.
fn table(ui: &mut Ui, rows: &[Row], shown_wave: &mut Option<i32>) {
    Grid::new("waves").striped(true).show(ui, |ui| {
        ui.strong("Wave");
        for title in COLUMNS {
            ui.strong(title);
        }
        ui.end_row();
        for (number, row) in (1..).zip(rows) {
            let label = ui.selectable_label(*shown_wave == Some(number), format!("Wave {number}"));
            if label.clicked() {
                *shown_wave = Some(number);
            }
            for value in row {
                ui.label(format!("{value:.0}"));
            }
            ui.end_row();
        }
    });
}

/// The columns differ a hundredfold, so each is drawn as a share of its own peak.
fn plot(ui: &mut Ui, rows: &[Row]) {
    Plot::new("waves")
        .legend(Legend::default().position(Corner::LeftTop))
        .show_axes([true, false])
        .show_y(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .show(ui, |plot| {
            for (column, title) in COLUMNS.into_iter().enumerate() {
                let peak = rows.iter().map(|row| row[column]).fold(1.0, f64::max);
                let points: Vec<_> = (1..)
                    .zip(rows)
                    .map(|(number, row)| [f64::from(number), row[column] / peak])
                    .collect();
                plot.line(Line::new(title, points));
            }
        });
}
