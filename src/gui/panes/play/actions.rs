//! The buttons for the party's actions, with what each costs.

use egui::{Button, RichText, Ui};

use super::text::percent;
use super::widgets::action_button;
use crate::grid::Pos;
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::theme;
use crate::play::{Action, View};
use crate::words::counted;

/// The commands that may have a button, in order.
const LISTED: [Command; 13] = [
    Command::ClearMist,
    Command::Scout,
    Command::Rest,
    Command::Fight,
    Command::Fire,
    Command::Throw,
    Command::Scan,
    Command::Hack,
    Command::Strip,
    Command::Enter,
    Command::Leave,
    Command::Explore,
    Command::GoToExit,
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
    if let Some(rules) = view.crawl().map(|crawl| &crawl.rules) {
        let run = if rules.run_turns == 0 {
            "no turn".to_owned()
        } else {
            counted(rules.run_turns, "turn")
        };
        ui.weak(format!(
            "A step tires each by {}. With Shift it is a run: {run}, and tires by {}.",
            rules.walk_cost, rules.run_cost
        ));
    }
}

/// What a command's button says that it does or costs, or `None` if it has no button on this map.
fn cost_text(command: Command, view: View<'_>) -> Option<String> {
    let (kit, party) = (view.kit(), view.party());
    let crawl = view.crawl().map(|crawl| &crawl.rules);
    let garrison = view.garrison();
    let cost = match (command, crawl) {
        (Command::ClearMist, Some(rules)) => crawl_cost(
            rules.clear_turns,
            format!("tires {} by {}", rules.clearer, rules.clear_cost),
        ),
        (Command::Scout, Some(rules)) => crawl_cost(
            rules.scout_turns,
            format!("tires {} by {}", rules.scout, rules.scout_cost),
        ),
        (Command::Rest, Some(rules)) => crawl_cost(
            rules.rest_turns,
            format!("eases each by {}", rules.rest_relief),
        ),
        (Command::Rest, None) => "1 turn".to_owned(),
        (Command::Fight, Some(rules)) => format!("a round of {} s", rules.round_seconds),
        (Command::Fight, None) => format!("attack {}", kit.attack + party.attack_bonus),
        (Command::Fire, _) if kit.range > 0 => format!(
            "attack {}, range {}",
            kit.shot + party.attack_bonus,
            kit.range
        ),
        (Command::Throw, _) if kit.explosives + party.explosives > 0 => {
            format!("attack {}, {} left", kit.blast, party.explosives)
        }
        (Command::Scan, _) if kit.scanner > 0 => format!("range {}", kit.scanner),
        (Command::Hack, _)
            if view.journey().is_some() || (garrison.is_some() && kit.hacking > 0.0) =>
        {
            format!("{} chance", percent(hack_chance(view)))
        }
        (Command::Strip, _) => format!("heals {}", garrison?.rules.parts_hp),
        (Command::Enter, _) if view.journey().is_some() => String::new(),
        (Command::Leave, _) if view.refusal(Action::Leave).is_none() => String::new(),
        (Command::Explore | Command::GoToExit, _)
            if view.horde().is_none() || view.journey().is_some() =>
        {
            String::new()
        }
        _ => return None,
    };
    Some(cost)
}

fn crawl_cost(turns: i32, exhaustion: String) -> String {
    format!("{}, {exhaustion}", counted(turns, "turn"))
}

/// That of the access machine beside the party, if there is one, or else that of a robot.
fn hack_chance(view: View<'_>) -> f64 {
    let party = view.party();
    if let Some(journey) = view.journey()
        && journey
            .known_links()
            .any(|link| link.shut && link.at.range(party.at) <= 1)
    {
        return journey.access_chance();
    }
    view.kit().hacking
        + party.hacking_bonus()
        + view
            .garrison()
            .map_or(0.0, |garrison| garrison.hacking_bonus())
}
