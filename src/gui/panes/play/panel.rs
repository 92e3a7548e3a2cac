//! What the player reads: meters, actions, what is in sight, and the log.

use egui::{Button, Color32, ProgressBar, RichText, Ui, vec2};

use super::action_of;
use crate::content::Crawl;
use crate::content::field::Choice;
use crate::grid::Direction;
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::panes::section;
use crate::gui::theme;
use crate::level::{Mist, ObjectKind};
use crate::play::{Event, EventKind, Game, Mark, Run, Seen, Sensors, Token, View};

pub fn show(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    view: View<'_>,
    aiming: bool,
) -> Option<crate::Action> {
    let (party, colours) = (view.party(), theme::colours(ui));
    section(ui, "Party");
    meter(ui, "Health", party.hp, party.max_hp, colours.good);
    if let Some(crawl) = view.crawl() {
        for (name, exhaustion) in crawl.members().into_iter().zip(crawl.exhaustion) {
            meter(
                ui,
                &format!("{name}'s exhaustion"),
                exhaustion,
                crawl.rules.exhaustion_cap,
                colours.warning,
            );
        }
        meter(
            ui,
            "Temptation",
            crawl.temptation,
            crawl.rules.temptation_cap,
            colours.mist,
        );
        ui.label(format!(
            "Standing in {}.",
            mist_text(view.mist(party.at)).unwrap_or("clear air")
        ));
        if let Some(seconds) = crawl.battle_seconds {
            ui.colored_label(
                colours.error,
                format!(
                    "In battle: {seconds} s. Each action is a round of {} s.",
                    crawl.rules.round_seconds
                ),
            );
        }
    }
    ui.weak(format!(
        "Attack {} · defence {} · gold {}",
        view.setup().kit.attack + party.attack_bonus,
        party.defence,
        party.gold
    ));
    if let Some(horde) = view.horde() {
        ui.label(
            RichText::new(format!("Wave {} · {} essence", horde.wave, horde.essence))
                .size(16.0)
                .strong(),
        );
    }
    let chosen = view
        .journey()
        .and_then(|journey| super::journey::show(ui, view, journey));
    garrison(ui, view);
    match view.sensors() {
        Sensors::Absent => {}
        Sensors::Scrambled { something: true } => {
            _ = ui.label("Sensors are scrambled: something is in range.")
        }
        Sensors::Scrambled { something: false } => {
            _ = ui.label("Sensors are scrambled, and quiet.")
        }
        Sensors::Clear(blips) => {
            _ = ui.label(format!("Sensors are clear: {} out of sight.", blips.len()))
        }
    }
    section(ui, "Actions");
    actions(ui, cx, view, aiming);
    section(ui, "In sight");
    let marks = view.marks().filter(|(at, mark)| {
        view.seen(*at) == Seen::Now
            && !matches!(mark, Mark::Start | Mark::Plain(ObjectKind::Debris, _))
    });
    let mut lines: Vec<_> = view
        .tokens()
        .map(|token| (!token.hostile, token.at.range(party.at), token_text(&token)))
        .collect();
    lines.extend(marks.map(|(at, mark)| (true, at.range(party.at), mark_text(view, at, &mark))));
    lines.sort();
    for (is_harmless, _, text) in lines.iter().take(8) {
        if *is_harmless {
            ui.label(text)
        } else {
            ui.colored_label(colours.error, text)
        };
    }
    match lines.len() {
        0 => _ = ui.weak("Nothing."),
        count @ 9.. => _ = ui.weak(format!("And {} more.", count - 8)),
        _ => {}
    }
    chosen
}

pub fn meter(ui: &mut Ui, name: &str, value: i32, most: i32, colour: Color32) {
    let text =
        RichText::new(format!("{name} {value} / {most}")).color(ui.visuals().strong_text_color());
    ui.add(
        ProgressBar::new(value as f32 / most as f32)
            .fill(colour.gamma_multiply(0.45))
            .corner_radius(3)
            .text(text),
    );
}

fn garrison(ui: &mut Ui, view: View<'_>) {
    let Some(garrison) = view.garrison() else {
        if view.security() > 0 {
            ui.label(format!("Security {}, and falling.", view.security()));
        }
        return;
    };
    section(ui, "Garrison");
    let (setup, percent) = (view.setup(), |share: f64| {
        format!("{:.0}%", share.min(1.0) * 100.0)
    });
    meter(
        ui,
        "Security, to an assault:",
        view.security(),
        garrison.rules.assault_security.max(1),
        theme::colours(ui).error,
    );
    let loudest = setup
        .level
        .machines(setup.library())
        .map(|(_, machine)| machine.hum)
        .max()
        .unwrap_or(0);
    meter(ui, "Hum", view.hum(), loudest.max(1), theme::SELECTION);
    ui.label(format!(
        "Hacking {}, of which {} from {} relays.",
        percent(setup.kit.hacking + garrison.hacking_bonus()),
        percent(garrison.hacking_bonus()),
        garrison.relays
    ));

    let untried = setup.level.exits.len() - garrison.locked.len();
    let odds = if untried > 1 {
        format!(
            "the next locks {} of the time",
            percent(garrison.lock_chance())
        )
    } else {
        "it will open".to_owned()
    };
    ui.label(format!("Exits untried: {untried}; {odds}."));
    garrison
        .locked
        .iter()
        .for_each(|at| _ = ui.weak(format!("The exit at {at} is locked.")));
    ui.label(format!("Score {}.", garrison.score));
}

fn price(turns: i32, exhaustion: i32, who: &str) -> String {
    format!(
        "{turns} turn{}, {exhaustion:+} {who}",
        if turns == 1 { "" } else { "s" }
    )
}

fn actions(ui: &mut Ui, cx: &mut PaneContext<'_>, view: View<'_>, aiming: bool) {
    let (kit, crawl, in_garrison) = (
        &view.setup().kit,
        view.crawl().map(|crawl| &crawl.rules),
        view.garrison().is_some(),
    );
    let can = |action| view.refusal(action).is_none();
    let turn = |offered: bool| offered.then(|| "1 turn".to_owned());
    let rows = [
        (
            Command::ClearMist,
            crawl.map(|rules| price(rules.clear_turns, rules.clear_cost, &rules.clearer)),
        ),
        (
            Command::Scout,
            crawl.map(|rules| price(rules.scout_turns, rules.scout_cost, &rules.scout)),
        ),
        (
            Command::Rest,
            crawl
                .map(|rules| price(rules.rest_turns, -rules.rest_relief, "both"))
                .or(turn(true)),
        ),
        (
            Command::Fight,
            crawl
                .map(|rules| format!("{} s", rules.round_seconds))
                .or(turn(true)),
        ),
        (
            Command::Fire,
            (kit.range > 0).then(|| format!("1 turn, range {}", kit.range)),
        ),
        (
            Command::Throw,
            (kit.explosives + view.party().explosives > 0)
                .then(|| format!("1 turn, {} left", view.party().explosives)),
        ),
        (Command::Scan, turn(kit.scanner > 0)),
        (
            Command::Hack,
            turn(in_garrison && kit.hacking > 0.0 || can(crate::Action::Hack(None))),
        ),
        (Command::Enter, view.journey().map(|_| String::new())),
        (Command::Leave, can(crate::Action::Leave).then(String::new)),
        (Command::Strip, turn(in_garrison)),
    ];
    ui.spacing_mut().item_spacing.y = 2.0;
    for (command, cost) in rows
        .into_iter()
        .filter_map(|(command, cost)| Some((command, cost?)))
    {
        let refusal = action_of(command, view.party().at).and_then(|action| view.refusal(action));
        let key = RichText::new(command.key_text(ui.ctx()))
            .monospace()
            .color(theme::colours(ui).accent);
        let button = Button::new((key, command.label()))
            .shortcut_text(cost)
            .selected(aiming && command == Command::Throw)
            .min_size(vec2(ui.available_width(), 0.0));
        let response = ui
            .add_enabled(refusal.is_none(), button)
            .accessible_name(command.label());
        if response
            .on_disabled_hover_text(
                refusal
                    .map(|refusal| format!("Not now: {refusal}."))
                    .unwrap_or_default(),
            )
            .clicked()
        {
            cx.ask(Intent::Command(command));
        }
    }
    ui.horizontal_top(|ui| {
        pad(
            ui,
            cx,
            Command::Walk,
            "Walk",
            &format!(
                "arrows, numpad, vi keys\n{}",
                crawl.map_or("1 turn".to_owned(), |rules| price(
                    rules.walk_turns,
                    rules.walk_cost,
                    "both"
                ))
            ),
        );
        if let Some(&Crawl {
            run_turns,
            run_cost,
            ..
        }) = crawl
        {
            pad(
                ui,
                cx,
                Command::Run,
                "Run",
                &format!("with Shift\n{}", price(run_turns, run_cost, "both")),
            );
        }
    });
}

/// Eight buttons in a ring, with their price beneath them.
fn pad(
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
        egui::Grid::new(name)
            .spacing([2.0, 2.0])
            .min_col_width(40.0)
            .show(ui, |ui| {
                for row in rows {
                    for cell in row {
                        match cell {
                            Some((direction, arrow)) => cx.tool_button(
                                ui,
                                command(direction),
                                Button::new(RichText::new(arrow).monospace())
                                    .min_size(vec2(40.0, 18.0)),
                            ),
                            None => _ = ui.add_sized([40.0, 18.0], egui::Label::new(name)),
                        }
                    }
                    ui.end_row();
                }
            });
        ui.label(RichText::new(note).size(11.0).weak());
    });
}

pub fn mist_text(mist: Mist) -> Option<&'static str> {
    [None, Some("soft mist"), Some("hard mist")][mist as usize]
}

pub fn token_text(token: &Token) -> String {
    let affix = token
        .elite
        .map(|affix| affix.variant().key() + " ")
        .unwrap_or_default();
    let squad = match token.squad {
        None => ", number unknown".to_owned(),
        Some((1, _)) => String::new(),
        Some((count, formation)) => format!(" × {count} in {}", formation.variant().key()),
    };
    let template = token
        .template
        .as_ref()
        .map(|template| format!("{template} "))
        .unwrap_or_default();
    format!(
        "{affix}{template}{}{squad}, {}, {}/{} hp",
        token.species, token.doing, token.hp.0, token.hp.1
    )
}

pub fn mark_text(view: View<'_>, at: crate::Pos, mark: &Mark) -> String {
    if let Some(way) = view
        .journey()
        .and_then(|journey| journey.known_links().find(|way| way.at == at))
        .filter(|_| *mark != Mark::Exit { locked: true })
    {
        return way.text;
    }
    match mark {
        Mark::Plain(_, name)
            if let Some(level) = view.journey().and_then(|it| it.site_level(at)) =>
        {
            format!("a {name} of level {level}")
        }
        Mark::Start => "the way in".to_owned(),
        Mark::Exit { locked } => if *locked { "a locked exit" } else { "an exit" }.to_owned(),
        Mark::Trap => "a trap".to_owned(),
        Mark::Treasure => "some treasure".to_owned(),
        Mark::Event(None) => "an event".to_owned(),
        Mark::Event(Some(omen)) => format!("a {} event", omen.variant().key()),
        Mark::Plain(ObjectKind::Portal, to) => format!("a portal to {to}"),
        Mark::Plain(_, name) => name.replace('-', " "),
    }
}

pub fn summary(game: &Game) -> String {
    let view = game.view(false);
    let parts = [
        Some(format!("{} turns", game.turn())),
        Some(format!("{} slain", view.party().kills)),
        Some(format!("{} gold", view.party().gold)),
        view.journey().map(|journey| {
            format!(
                "level {}, {} places",
                journey.progress().level,
                journey.progress().visited.len()
            )
        }),
        view.horde()
            .map(|horde| format!("wave {}, {} essence", horde.wave, horde.essence)),
        view.garrison().map(|garrison| {
            format!(
                "{} relays, score {}, security {}",
                garrison.relays,
                garrison.score,
                view.security()
            )
        }),
    ];
    format!(
        "{}\nF5 plays again. Esc goes back to editing.",
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    )
}

pub fn log(ui: &mut Ui, run: &Run, refusal: Option<&str>) {
    const SHOWN: usize = 200;
    let colours = theme::colours(ui);
    let played = run
        .past()
        .iter()
        .flat_map(|played| played.events.iter().map(|event| (played.turn + 1, event)));
    let opening = run
        .beginning()
        .opening_events()
        .iter()
        .map(|event| (0, event));
    let latest: Vec<(u32, &Event)> = opening.chain(played).rev().take(SHOWN).collect();
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .stick_to_bottom(true)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if latest.is_empty() {
                ui.weak(
                    "Move with the arrow keys, or click where to go. What happens is told here.",
                );
            }
            for (turn, event) in latest.into_iter().rev() {
                let colour = match event.kind {
                    EventKind::Hurt | EventKind::Trap | EventKind::Lost | EventKind::Explosion => {
                        colours.error
                    }
                    EventKind::Alert
                    | EventKind::Battle
                    | EventKind::Wave
                    | EventKind::Trigger
                    | EventKind::Door
                    | EventKind::Exit => colours.warning,
                    EventKind::Travel => colours.mist,
                    EventKind::Level | EventKind::Found | EventKind::Won | EventKind::Slain => {
                        colours.good
                    }
                    _ => ui.visuals().text_color(),
                };
                ui.horizontal(|ui| {
                    ui.label(RichText::new(format!("{turn:>4}")).monospace().weak());
                    ui.colored_label(colour, &event.text);
                });
            }
            refusal.inspect(|refusal| _ = ui.label(RichText::new(*refusal).italics()));
        });
}
