//! What a garrison's panel has beyond its form: the four positions, and the pool's real chances.

use egui::{Button, Ui};

use crate::content::{Garrison, Id, Kind, Pool, Ref};
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::{name_box, row_label};
use crate::gui::panes::section;
use crate::level::{Level, POSITIONS};

/// Says what was changed, if anything was.
pub fn positions(
    ui: &mut Ui,
    cx: &PaneContext<'_>,
    garrison: &mut Garrison,
    level: Option<&Level>,
) -> Option<&'static str> {
    section(ui, "Positions");
    let (pool, mut changed) = (Pool::of(garrison, cx.library()), None);
    for (position, slot) in garrison.slots_mut().into_iter().enumerate() {
        let drawn = level
            .and_then(|level| level.quarters.get(position))
            .map(|quarter| quarter.prefab.clone());
        let mut name = slot
            .pin
            .as_ref()
            .map(|pin| pin.name().to_owned())
            .or(drawn)
            .unwrap_or_default();
        ui.horizontal(|ui| {
            let place = POSITIONS[position];
            row_label(ui, place);
            let picked = name_box(
                ui,
                &format!("Quarter at {place}"),
                &mut name,
                pool.members.iter().map(|member| member.name.as_str()),
                ui.available_width() - 66.0,
            );
            let pin = ui
                .add(Button::new("📌").selected(slot.pin.is_some()))
                .accessible_name(format!("Pin {place}"));
            if pin
                .on_hover_text("Keep this quarter here, whatever the seed")
                .clicked()
                || picked
            {
                slot.pin = (picked || slot.pin.is_none()).then(|| Ref::to(name));
                changed = Some("Pin a quarter");
            }
            if ui
                .button("🎲")
                .accessible_name(format!("Roll {place} again"))
                .on_hover_text("Draw this position again, and leave the other three")
                .clicked()
            {
                (slot.pin, slot.roll, changed) =
                    (None, (slot.roll + 1) % 1_000_000, Some("Roll a quarter"));
            }
        });
    }
    changed
}

pub fn pool(ui: &mut Ui, cx: &mut PaneContext<'_>, garrison: &Garrison) {
    let mut pool = Pool::of(garrison, cx.library());
    pool.members.sort_by_key(|member| -member.weight);
    egui::CollapsingHeader::new(format!(
        "The pool: {} quarters and their chances",
        pool.members.len()
    ))
    .id_salt("pool")
    .show(ui, |ui| {
        let likeliest = pool
            .members
            .first()
            .map_or(1.0, |member| pool.chance(member));
        for member in &pool.members {
            ui.horizontal(|ui| {
                let bar = egui::ProgressBar::new((pool.chance(member) / likeliest) as f32)
                    .desired_width(90.0)
                    .desired_height(14.0)
                    .corner_radius(2);
                ui.add(bar.text(format!("{:.1}%", pool.chance(member) * 100.0)));
                if ui
                    .link(&member.name)
                    .on_hover_text(&member.prefab.notes)
                    .clicked()
                {
                    cx.ask(Intent::Open(Id::new(Kind::Prefab, &member.name), None));
                }
                ui.weak(format!("weight {}", member.weight));
            });
        }
    });
}
