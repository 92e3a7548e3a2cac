//! What a garrison's panel has beyond its form: the four positions, and the pool's real chances.

use egui::{Button, CollapsingHeader, ProgressBar, Ui};

use crate::content::{Garrison, Id, Kind, Library, Member, Pool, Ref, Slot};
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::row_label;
use crate::gui::jobs::Memo;
use crate::gui::panes::section;
use crate::gui::picker::asset_box;
use crate::level::{Level, POSITIONS};

/// The pool of a pane's garrison, by the workspace's revision.
#[derive(Default)]
pub struct KnownPool(Memo<u64, Pool>);

impl KnownPool {
    pub fn of(&mut self, cx: &PaneContext<'_>, garrison: &Garrison) -> &Pool {
        self.0
            .get(cx.workspace.revision(), || Pool::of(garrison, cx.library()))
    }
}

/// A row for each position. Says what was changed, if anything was.
pub fn positions(
    ui: &mut Ui,
    cx: &PaneContext<'_>,
    garrison: &mut Garrison,
    pool: &Pool,
    level: Option<&Level>,
) -> Option<&'static str> {
    section(ui, "Positions");
    let mut changed = None;
    for (position, slot) in garrison.slots_mut().into_iter().enumerate() {
        let drawn = level.and_then(|level| level.quarters().get(position));
        let name = match (&slot.pin, drawn) {
            (Some(pin), _) => pin.name().to_owned(),
            (None, Some(quarter)) => quarter.prefab.clone(),
            (None, None) => String::new(),
        };
        let row = ui
            .horizontal(|ui| position_row(ui, cx.library(), pool, POSITIONS[position], slot, name));
        changed = row.inner.or(changed);
    }
    changed
}

/// The name of the quarter at a position, and the buttons that pin it and roll it again.
fn position_row(
    ui: &mut Ui,
    library: &Library,
    pool: &Pool,
    position: &str,
    slot: &mut Slot,
    mut name: String,
) -> Option<&'static str> {
    let mut changed = None;
    row_label(ui, position);
    let picked = asset_box(
        ui,
        &format!("Quarter at {position}"),
        &mut name,
        (library, Kind::Prefab),
        pool.members.iter().map(|member| member.name.as_str()),
        ui.available_width() - 66.0,
    );
    let pin = ui
        .add(Button::new("📌").selected(slot.pin.is_some()))
        .accessible_name(format!("Pin {position}"))
        .on_hover_text("Keep this quarter here, whatever the seed");
    if pin.clicked() || picked {
        let should_pin = picked || slot.pin.is_none();
        slot.pin = should_pin.then(|| Ref::to(name));
        changed = Some("Pin a quarter");
    }
    let roll = ui
        .button("🎲")
        .accessible_name(format!("Roll {position} again"))
        .on_hover_text("Draw this position again, and leave the other three");
    if roll.clicked() {
        slot.pin = None;
        slot.roll = (slot.roll + 1) % 1_000_000;
        changed = Some("Roll a quarter");
    }
    changed
}

/// The quarters that may be drawn, the likeliest first.
pub fn pool(ui: &mut Ui, cx: &mut PaneContext<'_>, garrison: &Garrison, pool: &Pool) {
    let title = format!(
        "The pool: {} quarters and their chances",
        pool.members.len()
    );
    CollapsingHeader::new(title).id_salt("pool").show(ui, |ui| {
        let mut members: Vec<&Member> = pool.members.iter().collect();
        members.sort_by_key(|member| -member.weight);
        let best_chance = members
            .first()
            .map_or(1.0, |member| pool.chance(member, garrison));
        for member in members {
            ui.horizontal(|ui| {
                let chance = pool.chance(member, garrison);
                let bar = ProgressBar::new((chance / best_chance) as f32)
                    .desired_width(90.0)
                    .desired_height(14.0)
                    .corner_radius(2);
                ui.add(bar.text(format!("{:.1}%", chance * 100.0)));
                let link = ui.link(&member.name).on_hover_text(&member.prefab.notes);
                if link.clicked() {
                    cx.queue(Intent::Open(Id::new(Kind::Prefab, &member.name), None));
                }
                ui.weak(format!("weight {}", member.weight));
            });
        }
    });
}
