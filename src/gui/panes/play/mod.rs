//! The play pane. It plays a copy of the open document, and never changes that.

mod journey;
mod panel;
mod pilot;
mod tools;

use super::section;
use crate::gui::jobs::Same;
use std::sync::Arc;

use egui::{Align2, Panel, Ui, vec2};
pub use tools::PlayTools;

use super::describe_tile;
use crate::content::Rgb;
use crate::draw::{Look, MapStyle, Overlay, Picture};
use crate::error::Error;
use crate::grid::{Direction, Pos};
use crate::gui::canvas::{Canvas, Stage};
use crate::gui::command::Command;
use crate::gui::context::Cx;
use crate::gui::jobs::{Job, Memo};
use crate::gui::tab::Playable;
use crate::gui::theme;
use crate::play::{Action, EventKind, Options, Outcome, Run, Seen, View};

/// One click walks no further than this.
const LONGEST_WALK: usize = 400;

type Scene = (Arc<Picture>, Arc<Vec<Overlay>>);

#[derive(Default)]
pub struct PlayPane {
    /// What to play. A resumed recording has none, and brings its own options.
    playable: Option<Playable>,
    loading: Job<Options, Run>,
    /// The run, and the options that it was started with.
    run: Option<(Run, Options)>,
    /// Goes up whenever the game changes.
    moves: u64,
    pub canvas: Canvas,
    look: Memo<(MapStyle, Same<crate::Level>), Arc<Look>>,
    /// By moves, style, whether all is revealed and whether enemies' minds are shown.
    scene: Memo<(u64, MapStyle, bool, bool), Scene>,
    /// The move at which the view last went to the party.
    followed: Option<u64>,
    /// Where an explosive is being aimed.
    aim: Option<Pos>,
    refusal: Option<String>,
    pilot: pilot::Pilot,
    /// The bot whose run is opened as a replay.
    replayed: Option<crate::survey::Playtest>,
}

impl PlayPane {
    pub fn start(playable: Playable) -> Self {
        Self { playable: Some(playable), ..Self::default() }
    }

    pub fn resume(run: Run) -> Self {
        Self { run: Some((run, Options::default())), ..Self::default() }
    }

    /// Opens a bot's run, at its beginning.
    pub fn replay(crate::survey::Survey { blueprint, playtest }: crate::survey::Survey, seed: u64) -> Self {
        let source =
            crate::gui::tab::Source::Thing(crate::content::Id::new(crate::content::Kind::Preset, &blueprint.name));
        Self { replayed: playtest, ..Self::start(Playable { source, blueprint, seed, start: None, place: None }) }
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref().map(|(run, _)| run)
    }

    /// Says whether an explosive was being aimed.
    pub fn stop_aiming(&mut self) -> bool {
        self.aim.take().is_some()
    }

    pub fn obey(&mut self, command: Command) {
        let Some(run) = self.run() else { return };
        let (step, party) = (run.past().len(), run.game().position());
        match (command, self.aim) {
            (Command::WatchBot, _) => self.pilot.watching ^= true,
            (Command::Restart, _) => self.seek(0),
            (Command::StepBack, _) => self.seek(step.saturating_sub(1)),
            (Command::StepForward, _) => self.seek(step + 1),
            (Command::Walk(direction), Some(aim)) => {
                self.aim = Some(aim.step(direction)).filter(|to| to.range(party) <= 30).or(self.aim)
            }
            (Command::Confirm | Command::Throw, Some(aim)) => _ = self.act(Action::Throw(aim)),
            (Command::Throw, None) if run.game().view(false).refusal(Action::Throw(party)).is_none() => {
                let nearest = run
                    .game()
                    .view(false)
                    .tokens()
                    .filter(|token| token.hostile)
                    .map(|token| token.at)
                    .min_by_key(|at| at.distance_squared(party));
                self.aim = Some(nearest.unwrap_or(party));
            }
            _ => action_of(command, party).into_iter().for_each(|action| _ = self.act(action)),
        }
    }

    fn seek(&mut self, step: usize) {
        self.pilot.stand_down();
        self.run.iter_mut().for_each(|(run, _)| run.seek(step));
        (self.moves, self.aim, self.refusal) = (self.moves + 1, None, None);
    }

    /// Does an action, and says whether it was done and nothing came of it.
    fn act(&mut self, action: Action) -> bool {
        self.pilot.stand_down();
        let Some((run, _)) = &mut self.run else { return false };
        let outcome = run.step(action).map(|events| events.is_empty());
        self.refusal = outcome.as_ref().err().map(|refusal| format!("Not possible: {refusal}."));
        if outcome.is_ok() {
            (self.moves, self.aim) = (self.moves + 1, None);
        }
        outcome == Ok(true)
    }

    /// Shoots what is there if it can; otherwise walks that way until something happens.
    fn click(&mut self, goal: Pos, reveals_all: bool) {
        for _ in 0..LONGEST_WALK {
            let Some(game) = self.run().map(Run::game) else { return };
            let (view, party) = (game.view(reveals_all), game.position());
            let is_foe = view.tokens().any(|token| token.at == goal && token.hostile);
            let action = match (self.aim, view.step_towards(goal)) {
                (Some(_), _) => Action::Throw(goal),
                _ if goal == party => Action::Rest,
                _ if is_foe && goal.range(party) > 1 && view.refusal(Action::Fire(Some(goal))).is_none() => {
                    Action::Fire(Some(goal))
                }
                (_, Some(direction)) => Action::Walk(direction),
                (_, None) => return,
            };
            let is_quiet = self.act(action) && matches!(action, Action::Walk(_));
            let goes_on = |view: View<'_>| {
                view.party().at != goal && view.party().at != party && !view.tokens().any(|token| token.hostile)
            };
            if !is_quiet || !self.run().is_some_and(|run| goes_on(run.game().view(false))) {
                return;
            }
        }
    }

    /// Starts the run, and starts it again whenever the designer changes how it is played.
    fn load(&mut self, cx: &Cx<'_>, tools: &PlayTools) -> Option<Error> {
        let Playable { source, blueprint, seed, start, place } = self.playable.as_ref()?;
        let options = Options { start: *start, place: *place, ..tools.options.clone() };
        self.loading.want(cx.jobs, options.clone(), || {
            let (source, blueprint, seed, options) = (source.clone(), blueprint.clone(), *seed, options.clone());
            let bot = self.replayed;
            move |watch| {
                source.game(&blueprint, seed, options, watch).map(|game| match bot {
                    Some(bot) => bot.replay(game),
                    None => Run::new(game),
                })
            }
        });
        let fresh = self.loading.value().filter(|run| *run.game().options() == options);
        if let Some(run) = fresh.filter(|_| self.run.as_ref().is_none_or(|(_, used)| *used != options)) {
            self.run = Some((run.clone(), options));
            self.seek(0);
        }
        self.loading.error().cloned()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, tools: &mut PlayTools) {
        if let Some(error) = self.load(cx, tools) {
            *tools = PlayTools::default();
            cx.ask(crate::gui::context::Intent::Command(Command::Stop));
            return cx.ask(crate::gui::context::Intent::Fail(error));
        }
        if self.run.as_mut().is_some_and(|(run, _)| self.pilot.advance(ui, run)) {
            (self.moves, self.aim, self.refusal) = (self.moves + 1, None, None);
        }
        let Some((run, _)) = &self.run else {
            ui.centered_and_justified(|ui| ui.weak("Generating…"));
            return;
        };
        let (mut sought, mut chosen) = (None, None);
        Panel::right("play-panel").exact_size(290.0).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                chosen = panel::show(ui, cx, run.game().view(tools.reveal), self.aim.is_some());
                section(ui, "Designer");
                self.pilot.controls(ui, cx, run);
                sought = tools.show(ui, cx, run, self.playable.is_some());
            });
        });
        Panel::bottom("play-log")
            .resizable(true)
            .default_size(104.0)
            .show(ui, |ui| panel::log(ui, run, self.refusal.as_deref()));
        let stage = egui::CentralPanel::no_frame().show(ui, |ui| self.show_map(ui, cx, tools)).inner;
        if let Some(step) = sought {
            self.seek(step);
        }
        chosen.into_iter().for_each(|action| _ = self.act(action));
        let Some(stage) = stage else { return };
        if let Some(goal) = stage.clicked() {
            self.click(goal, tools.reveal);
        }
        let party = self.run().map(|run| run.game().position()).unwrap_or_default();
        let towards =
            |to: Pos| Direction::between(party, party + Pos::new((to.x - party.x).signum(), (to.y - party.y).signum()));
        if let Some(direction) = stage.hover.filter(|_| stage.response.secondary_clicked()).and_then(towards) {
            self.act(Action::Run(direction));
        }
        if self.followed != Some(self.moves) {
            ui.ctx().request_repaint();
        }
    }

    fn show_map(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, tools: &PlayTools) -> Option<Stage> {
        let (run, style) = (&self.run.as_ref()?.0, cx.settings.style);
        let view = run.game().view(tools.reveal);
        let (setup, party) = (view.setup(), view.party().at);
        let look = self
            .look
            .get((style, Same(setup.level.clone())), || Arc::new(Look::of(&setup.level, setup.library(), style)));
        let key = (self.moves, style, tools.reveal, tools.minds);
        let (picture, overlays) = self.scene.get(key, || {
            (
                Arc::new(Picture::of_view(view, look.clone())),
                Arc::new(tools.minds.then(|| minds(view)).into_iter().collect()),
            )
        });
        let fits =
            (ui.available_size() / vec2(setup.level.width() as f32, setup.level.height() as f32)).min_elem() >= 24.0;
        if fits
            && run.past().last().is_some_and(|played| played.events.iter().any(|event| event.kind == EventKind::Travel))
            && self.followed != Some(self.moves)
        {
            self.canvas.fit();
        }
        if self.followed.replace(self.moves) != Some(self.moves) && !fits {
            self.canvas.centre_on(party, if view.crawl().is_some() { 48.0 } else { 32.0 });
        }
        let stage = self.canvas.show(ui, "Play canvas", picture, cx.settings.grid);
        self.canvas.show_overlays(&stage, overlays);
        for event in run.past().last().into_iter().flat_map(|played| &played.events) {
            match event.kind {
                EventKind::Hurt | EventKind::Explosion => stage.frame_cell(event.at, theme::FAULT),
                EventKind::Hit | EventKind::Slain => stage.frame_cell(event.at, theme::HIGHLIGHT),
                _ => {}
            }
        }
        if let (Some(aim), Some(at), true) = (&mut self.aim, stage.hover, ui.input(|input| input.pointer.is_moving())) {
            *aim = at;
        }
        let top = stage.response.rect.center_top() + vec2(0.0, 12.0);
        if let Some(aim) = self.aim {
            let colour = if view.refusal(Action::Throw(aim)).is_none() { theme::HIGHLIGHT } else { theme::FAULT };
            stage.frame(crate::grid::Rect { min: aim, max: aim }.grown(setup.kit.blast_radius), colour);
            stage.caption(
                top,
                Align2::CENTER_TOP,
                "Aim with the pointer or the movement keys. Click or Enter throws; Esc does not.",
                14.0,
                theme::POINTER,
            );
        }
        if let Some(cause) = view.ending() {
            let (title, colour) = if run.game().outcome() == Some(Outcome::Won) {
                ("Won", theme::HIGHLIGHT)
            } else {
                ("Lost", theme::FAULT)
            };
            stage.caption(top, Align2::CENTER_TOP, title, 34.0, colour);
            stage.caption(
                top + vec2(0.0, 52.0),
                Align2::CENTER_TOP,
                &format!("{cause}\n{}", panel::summary(run.game())),
                15.0,
                theme::POINTER,
            );
        }
        if let Some(at) = stage.hover {
            stage.frame_cell(at, theme::POINTER.gamma_multiply(0.6));
            cx.out.hover = describe(view, at);
        }
        let (name, seed) = run
            .game()
            .realm()
            .map_or((&setup.blueprint.name, setup.level.seed), |it| (&it.chart.preset, it.chart.seed));
        cx.out.figures = format!("{name} · seed {seed} · turn {}", run.game().turn());
        Some(stage)
    }
}

/// The action that a command stands for. A throw is tried at the party's own cell.
fn action_of(command: Command, party: Pos) -> Option<Action> {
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

fn minds(view: View<'_>) -> Overlay {
    let (mut overlay, (watched, walks)) = (Overlay::new("Enemies", view.setup().level.size()), view.enemy_minds());
    overlay.tint("what they see", Rgb::hex(0xb03838), watched);
    walks.into_iter().for_each(|walk| overlay.trail("where they are going", Rgb::hex(0xff9a3c), walk));
    overlay
}

fn describe(view: View<'_>, at: Pos) -> String {
    if view.seen(at) == Seen::Never {
        return format!("{at} unexplored");
    }
    let (legend, tile) = (&view.setup().level.legend, view.tile(at));
    let parts = (view.tokens().filter(|token| token.at == at).map(|token| panel::token_text(&token)))
        .chain(view.machines().filter(|machine| machine.cells.contains(&at)).map(|machine| machine.name.clone()))
        .chain(view.marks().filter(|(cell, _)| *cell == at).map(|(_, mark)| panel::mark_text(view, at, &mark)))
        .chain(panel::mist_text(view.mist(at)).map(str::to_owned))
        .chain([describe_tile(legend.name(tile), &legend[tile])]);
    format!("{at} {}", parts.collect::<Vec<_>>().join("  ·  "))
}
