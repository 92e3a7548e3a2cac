//! What surrounds the panes: the menus, the seed, the tabs and the status bar.

use egui::{Align, Button, Layout, RichText, TextEdit, Ui};

use super::command::Command;
use super::context::{Intent, Outbox, PaneContext};
use super::jobs::Task;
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
                &[New, Open, NewProject, OpenProject],
                &[Save, SaveAs, SaveAll],
                &[Import, Export],
                &[Duplicate, Rename, Delete, OpenAsLevel],
                &[Close, Quit],
            ],
        ),
        (
            "Edit",
            &[
                &[Undo, Redo, Undelete],
                &[Cut, Copy, Paste, Clear, SelectAll, Deselect],
                &[FlipAcross, FlipDown, Rotate, RotateBack],
                &[KeepStamp, Resize],
            ],
        ),
        (
            "View",
            &[
                &[Fit, ToggleGrid, ToggleAscii, ToggleLight],
                &[UseSheet, ExportSheet],
                &[NextTab, PreviousTab],
            ],
        ),
        (
            "Play",
            &[
                &[Play, PlayHere, Restart, Stop],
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
    egui::MenuBar::new().ui(ui, |ui| {
        for (title, groups) in MENUS {
            let menu = ui.menu_button(title, |ui| {
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    group.iter().for_each(|&command| {
                        cx.menu_item(ui, command, is_switched_on(command, cx))
                    });
                }
            });
            menu.response.accessible_name(format!("{title} menu"));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.style_mut().visuals = ui.ctx().global_style().visuals.clone();
            ui.spacing_mut().button_padding.x = 8.0;
            let (command, text) = if cx.possible.contains(&Command::Stop) {
                (Command::Stop, "⏹ Back to editing")
            } else {
                (Command::Play, "▶ Play")
            };
            cx.tool_button(ui, Command::Export, Button::new("Export"));
            let play = Button::new(RichText::new(text).color(theme::colours(ui).accent))
                .shortcut_text(command.key_text(ui.ctx()));
            cx.button(ui, command, play);
            ui.add_space(18.0);
            for (command, icon) in [
                (Command::NextSeed, "⏵"),
                (Command::RandomSeed, "🎲"),
                (Command::PreviousSeed, "⏴"),
            ] {
                cx.tool_button(ui, command, Button::new(icon));
            }
            seed_box(ui, cx);
        });
    });
    ui.add_space(1.0);
}

fn is_switched_on(command: Command, cx: &PaneContext<'_>) -> bool {
    match command {
        Command::ToggleGrid => cx.settings.grid,
        Command::ToggleAscii => cx.settings.style == MapStyle::Ascii,
        Command::ToggleLight => cx.settings.light,
        _ => false,
    }
}

/// Text rather than a number box, which could not hold every 64-bit seed.
fn seed_box(ui: &mut Ui, cx: &mut PaneContext<'_>) {
    let id = egui::Id::unique("seed");
    let typed = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = typed.unwrap_or_else(|| cx.seed.to_string());
    let colour = text
        .trim()
        .parse::<u64>()
        .is_err()
        .then(|| theme::colours(ui).error);
    let editor = TextEdit::singleline(&mut text)
        .id(id)
        .desired_width(96.0)
        .align(egui::Align2::LEFT_CENTER)
        .text_color_opt(colour);
    let response = ui
        .add_enabled(cx.possible.contains(&Command::NextSeed), editor)
        .accessible_name("Seed");
    if let (true, Ok(seed)) = (
        response
            .on_hover_text("The same seed always gives the same map")
            .changed(),
        text.trim().parse(),
    ) {
        cx.ask(Intent::SetSeed(seed));
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    ui.weak("seed");
}

pub fn tab_bar(ui: &mut Ui, cx: &mut PaneContext<'_>, tabs: &[Tab], active: usize) {
    egui::ScrollArea::horizontal()
        .id_salt("tabs")
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                for (index, tab) in tabs.iter().enumerate() {
                    let name = tab.source.name();
                    let mark = if tab
                        .source
                        .id()
                        .is_some_and(|id| cx.workspace.is_unsaved(id))
                    {
                        "*"
                    } else {
                        ""
                    };
                    ui.spacing_mut().item_spacing.x = 2.0;
                    let title = ui
                        .add(Button::selectable(index == active, format!("{name}{mark}")))
                        .accessible_name(format!("Tab {name}{mark}"));
                    ui.spacing_mut().item_spacing.x = 10.0;
                    let close = ui
                        .add(Button::new(RichText::new("✖").small().weak()).frame(false))
                        .accessible_name(format!("Close {name}"));
                    if close.clicked() || title.middle_clicked() {
                        cx.ask(Intent::CloseTab(index));
                    } else if title.clicked() {
                        cx.ask(Intent::SelectTab(index));
                    }
                    let is_newly_active = index == active
                        && ui.data_mut(|data| {
                            std::mem::replace(data.get_temp_mut_or(ui.scope_id(), 0), active)
                        }) != active;
                    if is_newly_active {
                        close.scroll_to_me(None);
                    }
                }
            });
        });
    ui.separator();
}

pub fn status_bar(
    ui: &mut Ui,
    status: &Outbox,
    latest_note: &str,
    exporting: &mut Option<Task<String>>,
) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if let Some(progress) = exporting.as_ref().map(Task::progress) {
            exporting.take_if(|_| ui.small_button("Cancel the export").clicked());
            ui.add(
                egui::ProgressBar::new(progress)
                    .desired_width(140.0)
                    .show_percentage(),
            );
            ui.ctx().request_repaint_after_secs(0.1);
        }
        ui.weak(&status.figures);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(
                egui::Label::new(if status.hover.is_empty() {
                    latest_note
                } else {
                    &status.hover
                })
                .truncate(),
            );
        });
    });
}
