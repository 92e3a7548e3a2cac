//! `undercroft play` and `undercroft replay`: a game with no window.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::args::{PresetChanges, open_project, refuse_input_as_output};
use super::output::Output;
use crate::content::field::parse_choice;
use crate::error::{Error, Result};
use crate::play::{Action, Event, Game, Options, Outcome, Refusal, Run};
use crate::progress::Progress;
use crate::project::{read_recording, save_recording};
use crate::survey::{BotStyle, Playtest};

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name or file, or a prefab's
    preset: String,
    /// The same seed and actions always give the same run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Separated by commas: walk:DIR, run:DIR, clear, scout, rest, fight, fire[:X:Y], throw:X:Y,
    /// enter, leave, buy:N, jump:home, jump:random, jump:N,
    /// scan, hack[:X:Y], strip. DIR is n, ne, e, se, s, sw, w or nw
    #[arg(
        long,
        value_name = "LIST",
        required_unless_present = "bot",
        conflicts_with = "bot"
    )]
    actions: Option<String>,
    /// Lets a bot play: careful, rusher or explorer
    #[arg(long, value_name = "NAME", value_parser = parse_choice::<BotStyle>)]
    bot: Option<BotStyle>,
    /// Remove hostiles, traps and events
    #[arg(long)]
    peaceful: bool,
    /// In a world, starts at this place with a party of its level
    #[arg(long, value_name = "NAME")]
    place: Option<String>,
    #[command(flatten)]
    common: RunArgs,
    #[command(flatten)]
    changes: PresetChanges,
}

#[derive(clap::Args)]
struct RunArgs {
    /// Stop once this many turns have ended
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Print a line of JSON for each action
    #[arg(long)]
    trace: bool,
    /// Save the run, to replay or resume it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A recording
    file: PathBuf,
    /// Instead of replaying, resume from the saved state and do these actions
    #[arg(long, value_name = "LIST")]
    resume: Option<String>,
    /// Before those actions, jump from the cleared tower into this saved run of another world
    #[arg(long, value_name = "FILE", requires = "resume")]
    jump_to: Option<PathBuf>,
    #[command(flatten)]
    common: RunArgs,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    let actions = parse_actions(args.actions.as_deref().unwrap_or_default())?;
    let blueprint = args.changes.apply_to(&args.preset, project)?;
    let place = match &args.place {
        Some(name) => Some(blueprint.find_place(name, args.seed)?),
        None => None,
    };
    let options = Options {
        peaceful: args.peaceful,
        place,
        ..Options::default()
    };
    let run = Run::new(blueprint.play_with(args.seed, options, &Progress::default())?);
    match args.bot {
        Some(style) => {
            let bot = Playtest::new(style, args.common.turns, &blueprint.preset).player();
            args.common.play(run, bot, "Timed out", out)
        }
        None => args.common.play_actions(run, &actions, out),
    }
}

pub fn replay(args: &ReplayArgs, project: Option<&Path>, out: &mut Output) -> Result<()> {
    if let Some(record) = &args.common.record {
        for input in [&args.file].into_iter().chain(&args.jump_to) {
            refuse_input_as_output(input, record)?;
        }
    }
    let project = open_project(project, None)?;
    let recording = read_recording(&args.file, &project.library)?;
    if let Some(actions) = &args.resume {
        let (mut run, actions) = (Run::resume(recording.end), parse_actions(actions)?);
        if let Some(file) = &args.jump_to {
            let saved = read_recording(file, &project.library)?.end;
            let arrived = run
                .game()
                .jump_into(saved)
                .map_err(|error| error.within("--jump-to"))?;
            run = Run::resume(arrived);
        }
        return args.common.play_actions(run, &actions, out);
    }

    let mut run = recording
        .replay()
        .map_err(|error| error.in_file(&args.file))?;
    let actions: Vec<Action> = run.past().iter().map(|played| played.action).collect();
    run.seek(0);
    args.common.play_actions(run, &actions, out)?;
    if !args.common.trace {
        out.line(format_args!(
            "The replay matches the recording at all {} steps.",
            actions.len()
        ));
    }
    Ok(())
}

fn parse_actions(list: &str) -> Result<Vec<Action>> {
    let items = (1..).zip(list.split(',').filter(|item| !item.trim().is_empty()));
    items
        .map(|(number, item)| {
            item.parse()
                .map_err(|error: Error| error.within(format!("action {number}")))
        })
        .collect()
}

impl RunArgs {
    fn play_actions(&self, run: Run, actions: &[Action], out: &mut Output) -> Result<()> {
        let mut actions = actions.iter().copied();
        self.play(run, |_| actions.next(), "Still playing", out)
    }

    /// `unfinished` is what to call a run that has not ended when the player stops.
    fn play(
        &self,
        mut run: Run,
        mut player: impl FnMut(&Game) -> Option<Action>,
        unfinished: &str,
        out: &mut Output,
    ) -> Result<()> {
        if !self.trace {
            print_events(run.game().opening_events(), out);
        }
        while let Some(action) = player(run.game()) {
            if self.turns.is_some_and(|turns| run.game().turn() >= turns) {
                break;
            }
            // A replay goes over its own steps, which keeps the edits between them.
            let mut result = run.redo().map_or_else(|| run.step(action), Ok);
            if let Ok(events) = &mut result {
                events.retain(Event::is_told);
            }
            if self.trace {
                out.line(trace_line(action, result, run.game()));
            } else {
                match result {
                    Ok(events) => print_events(&events, out),
                    Err(refusal) => out.line(format_args!("{action} is refused: {refusal}.")),
                }
            }
        }
        if !self.trace {
            print_ending(run.game(), unfinished, out);
        }
        if let Some(path) = &self.record {
            save_recording(&run, path)?;
        }
        Ok(())
    }
}

fn print_events(events: &[Event], out: &mut Output) {
    for event in events {
        out.line(event);
    }
}

fn print_ending(game: &Game, unfinished: &str, out: &mut Output) {
    let state = match game.outcome() {
        Some(Outcome::Won) => "Won",
        Some(_) => "Lost",
        None => unfinished,
    };
    if let Some(horde) = game
        .view(false)
        .horde()
        .filter(|horde| horde.rules.last_wave.is_none())
    {
        out.line(format_args!(
            "Score {}: the party reached wave {}.",
            horde.score(false),
            horde.wave
        ));
    }
    out.line(format_args!(
        "{state} after {} turns, at {} with {} hp. Digest {}.",
        game.turn(),
        game.position(),
        game.hp(),
        game.digest()
    ));
}

/// What `--trace` prints for one action. `game` is the state after it.
fn trace_line(action: Action, result: Result<Vec<Event>, Refusal>, game: &Game) -> Value {
    let view = game.view(false);
    let mut line = json!({
        "action": action.to_string(),
        "refused": result.as_ref().err().map(Refusal::to_string),
        "turn": game.turn(),
        "at": game.position(),
        "hp": game.hp(),
        "events": result.unwrap_or_default(),
        "outcome": game.outcome(),
    });
    if let Some(crawl) = view.crawl() {
        let members = crawl.members().map(str::to_owned);
        let exhaustion = crawl.exhaustion.map(Value::from);
        line["exhaustion"] = Value::Object(members.into_iter().zip(exhaustion).collect());
        line["temptation"] = json!(crawl.temptation);
        line["mist"] = json!(view.mist(game.position()));
        line["battle_seconds"] = json!(crawl.battle_seconds);
    }
    if let Some(garrison) = view.garrison() {
        line["security"] = json!(view.security());
        line["score"] = json!(garrison.score);
        line["hum"] = json!(view.hum());
    }
    if let Some(journey) = view.journey() {
        let progress = journey.progress();
        let party = view.party();
        line["place"] = json!(journey.place().name);
        line["level"] = json!(progress.level);
        line["clock"] = json!(progress.clock);
        line["keys"] = json!(progress.keys);
        line["gold"] = json!(party.gold);
        line["rubies"] = json!(party.rubies);
        line["security"] = json!(view.security());
    }
    if let Some(wave) = view.wave() {
        line["wave"] = json!(wave);
        line["essence"] = json!(view.horde().map_or(0, |horde| horde.essence));
    }
    if let Some(horde) = view.horde() {
        line["waves_cleared"] = json!(horde.score(game.outcome() == Some(Outcome::Won)));
    }
    line
}
