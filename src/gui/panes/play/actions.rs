//! The buttons for the party's actions, with what each costs.

use egui::{Button, Grid, Label, RichText, Ui, vec2};

use super::widgets::action_button;
use crate::grid::{Direction, Pos};
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::theme;
use crate::play::{Action, View};

/// The commands that may have a button, in order.
const LISTED: [Command; 11] = [
    Command::ClearMist,
    Command::Scout,
    Command::Rest,
    Command::Fight,
    Command::Fire,
    Command::Throw,
    Command::Scan,
    Command::Hack,
    Command::Enter,
    Command::Leave,
    Command::Strip,
];

/// The action that a command stands for. A throw is tried at the party's own cell.
pub fn action_of(command: Command, party: Pos) -> Option<Action> {
    Some(match command {
        Command::Walk(direction) => Action::Walk(direction),
        Command::Run(direction) => Action::Run(direction),
        Command::Rest => Action::Rest,
        Command::Fight => Action::Fight,
        Command::ClearMist => Action::Clear,
        Command::Scout => Action::Scout,
        Command::Fire => Action::Fire(None),
        Command::Throw => Action::Throw(party),
        Command::Scan => Action::Scan,
        Command::Hack => Action::Hack(None),
        Command::Strip => Action::Strip,
        Command::Enter => Action::Enter,
        Command::Leave => Action::Leave,
        _ => return None,
    })
}

pub fn show(ui: &mut Ui, cx: &mut PaneContext<'_>, view: View<'_>, aiming: bool) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for command in LISTED {
        let Some(cost) = cost_text(command, view) else {
            continue;
        };
        let refusal = action_of(command, view.party().at).and_then(|action| view.refusal(action));
        let key = RichText::new(command.key_text(ui.ctx()))
            .monospace()
            .color(theme::colours(ui).accent);
        let button = Button::new((key, command.label()))
            .shortcut_text(cost)
            .selected(aiming && command == Command::Throw);
        if action_button(ui, button, &command.label(), refusal).clicked() {
            cx.queue(Intent::Command(command));
        }
    }
    let crawl = view.crawl().map(|crawl| &crawl.rules);
    ui.horizontal_top(|ui| {
        let walk_cost = match crawl {
            Some(rules) => crawl_cost(rules.walk_turns, rules.walk_cost, "both"),
            None => one_turn(),
        };
        let note = format!("arrows, numpad, vi keys\n{walk_cost}");
        direction_pad(ui, cx, Command::Walk, "Walk", &note);
        if let Some(rules) = crawl {
            let run_cost = crawl_cost(rules.run_turns, rules.run_cost, "both");
            let note = format!("with Shift\n{run_cost}");
            direction_pad(ui, cx, Command::Run, "Run", &note);
        }
    });
}

/// What a command's button says that it costs, or `None` if it has no button in this game.
fn cost_text(command: Command, view: View<'_>) -> Option<String> {
    let kit = view.kit();
    let crawl = view.crawl().map(|crawl| &crawl.rules);
    let in_garrison = view.garrison().is_some();
    let explosives = view.party().explosives;
    let can = |action| view.refusal(action).is_none();
    let cost = match (command, crawl) {
        (Command::ClearMist, Some(rules)) => {
            crawl_cost(rules.clear_turns, rules.clear_cost, &rules.clearer)
        }
        (Command::Scout, Some(rules)) => {
            crawl_cost(rules.scout_turns, rules.scout_cost, &rules.scout)
        }
        (Command::Rest, Some(rules)) => crawl_cost(rules.rest_turns, -rules.rest_relief, "both"),
        (Command::Fight, Some(rules)) => format!("{} s", rules.round_seconds),
        (Command::Rest | Command::Fight, None) => one_turn(),
        (Command::Fire, _) if kit.range > 0 => format!("1 turn, range {}", kit.range),
        (Command::Throw, _) if kit.explosives + explosives > 0 => {
            format!("1 turn, {explosives} left")
        }
        (Command::Scan, _) if kit.scanner > 0 => one_turn(),
        (Command::Hack, _) if (in_garrison && kit.hacking > 0.0) || can(Action::Hack(None)) => {
            one_turn()
        }
        (Command::Enter, _) if view.journey().is_some() => String::new(),
        (Command::Leave, _) if can(Action::Leave) => String::new(),
        (Command::Strip, _) if in_garrison => one_turn(),
        _ => return None,
    };
    Some(cost)
}

fn one_turn() -> String {
    "1 turn".to_owned()
}

/// A cost under the crawl's rules: turns, and exhaustion for `who`.
fn crawl_cost(turns: i32, exhaustion: i32, who: &str) -> String {
    let plural = if turns == 1 { "" } else { "s" };
    format!("{turns} turn{plural}, {exhaustion:+} {who}")
}

/// Eight buttons in a ring, with a note beneath them.
fn direction_pad(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    command: fn(Direction) -> Command,
    name: &str,
    note: &str,
) {
    use Direction::*;
    let rows = [
        [
            Some((NorthWest, "↖")),
            Some((North, "↑")),
            Some((NorthEast, "↗")),
        ],
        [Some((West, "←")), None, Some((East, "→"))],
        [
            Some((SouthWest, "↙")),
            Some((South, "↓")),
            Some((SouthEast, "↘")),
        ],
    ];
    ui.vertical(|ui| {
        let grid = Grid::new(name).spacing([2.0, 2.0]).min_col_width(40.0);
        grid.show(ui, |ui| {
            for row in rows {
                for cell in row {
                    if let Some((direction, arrow)) = cell {
                        let button = Button::new(RichText::new(arrow).monospace())
                            .min_size(vec2(40.0, 18.0));
                        cx.tool_button(ui, command(direction), button);
                    } else {
                        ui.add_sized([40.0, 18.0], Label::new(name));
                    }
                }
                ui.end_row();
            }
        });
        ui.label(RichText::new(note).size(11.0).weak());
    });
}
