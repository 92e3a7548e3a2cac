//! What surrounds the panes: the menus, the seed, the tabs and the status bar.

use egui::scroll_area::ScrollBarVisibility;
use egui::{
    Align, Align2, Button, Label, Layout, MenuBar, ProgressBar, RichText, ScrollArea, TextEdit, Ui,
};

use super::command::Command;
use super::context::{Outbox, PaneContext};
use super::intent::Intent;
use super::jobs::Task;
use super::settings::Pace as Speed;
use super::tab::Tab;
use super::theme;
use crate::draw::MapStyle;

/// Each menu, as groups with a line between them.
pub const MENUS: [(&str, &[&[Command]]); 5] = {
    use Command::*;
    [
        (
            "File",
            &[
                &[New, Open],
                &[NewBlankProject, NewProject, OpenProject, Welcome],
                &[Save, SaveAs, SaveAll],
                &[AddSheet, Import, Export, ExportAgain, Pack],
                &[Duplicate, Rename, Delete, OpenAsLevel],
                &[Close, Quit],
            ],
        ),
        (
            "Edit",
            &[
                &[Undo, Redo, Undelete, UndoRename],
                &[Cut, Copy, Paste, Clear, SelectAll, Deselect],
                &[FlipAcross, FlipDown, Rotate, RotateBack],
                &[TurnPrefab, TurnPrefabBack, FlipPrefab, Resize],
                &[KeepStamp],
                &[Steer, KeepCells, ReleaseCells, Reroll, MoreLikeThis],
            ],
        ),
        (
            "View",
            &[
                &[Fit, ToggleGrid, ToggleAscii, ToggleLight],
                &[
                    Pace(Speed::Slow),
                    Pace(Speed::Normal),
                    Pace(Speed::Fast),
                    Pace(Speed::Off),
                ],
                &[UseSheet, ExportSheet],
                &[HideUnused, ShowHidden],
                &[NextTab, PreviousTab],
            ],
        ),
        (
            "Play",
            &[
                &[Play, PlayHere, Resume, Stop, EndRun],
                &[Restart, Retrace, EditBeside, FillWindow, ToggleLog],
                &[StepBack, StepForward, WatchBot, SaveRecording],
                &[ShowSurvey, ShowTune],
                &[SiegePause, SiegeStep, ForceNext, CallPack, CallSpread],
            ],
        ),
        ("Help", &[&[Help, Palette]]),
    ]
};

pub fn menu_bar(ui: &mut Ui, cx: &mut PaneContext<'_>) {
    ui.add_space(2.0);
    MenuBar::new().ui(ui, |ui| {
        for (title, groups) in MENUS {
            let menu = ui.menu_button(title, |ui| menu_items(ui, cx, groups));
            menu.response.accessible_name(format!("{title} menu"));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| toolbar(ui, cx));
    });
    ui.add_space(1.0);
}

fn menu_items(ui: &mut Ui, cx: &mut PaneContext<'_>, groups: &[&[Command]]) {
    for (index, &group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in group {
            let checked = is_switched_on(command, cx);
            cx.menu_item(ui, command, checked);
        }
    }
}

fn is_switched_on(command: Command, cx: &PaneContext<'_>) -> bool {
    match command {
        Command::ToggleGrid => cx.settings.grid,
        Command::ToggleAscii => cx.settings.style == MapStyle::Ascii,
        Command::ToggleLight => cx.settings.light,
        Command::FillWindow => cx.settings.run_fills_window,
        Command::ToggleLog => cx.settings.shows_log,
        Command::Pace(pace) => cx.settings.pace == pace,
        _ => false,
    }
}

/// The controls at the end of the menu bar, from right to left.
fn toolbar(ui: &mut Ui, cx: &mut PaneContext<'_>) {
    ui.style_mut().visuals = ui.ctx().global_style().visuals.clone();
    ui.spacing_mut().button_padding.x = 8.0;
    let (command, text) = if cx.possible.contains(&Command::Stop) {
        (Command::Stop, "⏸ Park")
    } else {
        (Command::Play, "▶ Play")
    };
    cx.tool_button(ui, Command::Export, Button::new("Export"));
    // Esc parks the run only while that has the keys.
    let has_key = command == Command::Play || !cx.possible.contains(&Command::Resume);
    let key = if has_key {
        command.key_text(ui.ctx())
    } else {
        String::new()
    };
    let play = Button::new(RichText::new(text).color(theme::colours(ui).accent)).shortcut_text(key);
    cx.button(ui, command, play.min_size(egui::vec2(92.0, 0.0)));
    ui.add_space(18.0);
    cx.tool_button(ui, Command::NextSeed, Button::new("⏵"));
    cx.tool_button(ui, Command::RandomSeed, Button::new("🎲"));
    cx.tool_button(ui, Command::PreviousSeed, Button::new("⏴"));
    seed_box(ui, cx);
    if command == Command::Play && cx.possible.contains(&Command::Resume) {
        ui.add_space(18.0);
        let resume = Button::new("Go on with the parked run")
            .shortcut_text(Command::Resume.key_text(ui.ctx()));
        cx.button(ui, Command::Resume, resume);
    }
}

/// Text rather than a number box, which could not hold every 64-bit seed.
fn seed_box(ui: &mut Ui, cx: &mut PaneContext<'_>) {
    let id = egui::Id::unique("seed");
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let mut text = match ui.data(|data| data.get_temp::<String>(id)) {
        Some(typed) if has_focus => typed,
        _ => cx.seed.to_string(),
    };
    let is_invalid = text.trim().parse::<u64>().is_err();
    let editor = TextEdit::singleline(&mut text)
        .id(id)
        .desired_width(96.0)
        .align(Align2::LEFT_CENTER)
        .text_color_opt(is_invalid.then_some(theme::colours(ui).error));
    let response = ui
        .add_enabled(cx.possible.contains(&Command::NextSeed), editor)
        .accessible_name("Seed")
        .on_hover_text("The same seed always gives the same map");
    if response.changed()
        && let Ok(seed) = text.trim().parse()
    {
        cx.queue(Intent::SetSeed(seed));
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    ui.weak("seed");
}

pub fn tab_bar(ui: &mut Ui, cx: &mut PaneContext<'_>, tabs: &[Tab], active: usize) {
    // A scroll bar would lie over the tabs and take their clicks, so the wheel scrolls them.
    let strip = ScrollArea::horizontal()
        .id_salt("tabs")
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
    ui.style_mut().always_scroll_the_only_direction = true;
    strip.show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, tab) in tabs.iter().enumerate() {
                tab_button(ui, cx, tab, index, active);
            }
        });
    });
    ui.style_mut().always_scroll_the_only_direction = false;
    ui.separator();
}

/// A tab's title and its close button, which scroll into view when it becomes the active one.
fn tab_button(ui: &mut Ui, cx: &mut PaneContext<'_>, tab: &Tab, index: usize, active: usize) {
    let name = tab.source.name();
    let is_unsaved = tab
        .source
        .id()
        .is_some_and(|id| cx.workspace.is_unsaved(id));
    let mark = if is_unsaved { "*" } else { "" };
    ui.spacing_mut().item_spacing.x = 2.0;
    let title = ui
        .add(Button::selectable(index == active, format!("{name}{mark}")))
        .accessible_name(format!("Tab {name}{mark}"))
        .on_hover_text(tab.source.id().map_or("exported map", |id| id.kind.noun()));
    ui.spacing_mut().item_spacing.x = 10.0;
    let close = ui
        .add(Button::new(RichText::new("✖").small().weak()).frame(false))
        .accessible_name(format!("Close {name}"));
    if close.clicked() || title.middle_clicked() {
        cx.queue(Intent::CloseTab(index));
    } else if title.clicked() {
        cx.queue(Intent::SelectTab(index));
    }
    if index == active {
        let id = ui.scope_id();
        // The strip narrows when a run opens beside it.
        let now = (active, ui.clip_rect().width() as i32);
        let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, (0, 0)), now));
        if before != now {
            ui.scroll_to_rect(title.rect.union(close.rect), None);
        }
    }
}

pub fn status_bar(
    ui: &mut Ui,
    status: &Outbox,
    latest_note: &str,
    exporting: &mut Option<Task<String>>,
) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if let Some(progress) = exporting.as_ref().map(Task::progress) {
            if ui.small_button("Cancel the export").clicked() {
                *exporting = None;
            }
            let bar = ProgressBar::new(progress)
                .desired_width(140.0)
                .show_percentage();
            ui.add(bar);
            ui.ctx().request_repaint_after_secs(0.1);
        }
        ui.weak(&status.figures);
        let message = if status.hover.is_empty() {
            latest_note
        } else {
            &status.hover
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(message).truncate());
        });
    });
}
