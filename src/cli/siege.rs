//! `undercroft siege`: runs a wave design against the automatic defender.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::args::PresetChanges;
use super::output::Output;
use crate::content::Stand;
use crate::content::field::{Choice as _, parse_choice};
use crate::error::{Result, fail};
use crate::formats::json;
use crate::schedule::{seconds, ticks};
use crate::siege::{Power, PowerSet, SiegeRun, SiegeSetup, SweepResult, sweep};

/// A day.
const MAX_SECONDS: f64 = 86_400.0;
const DEFAULT_SECONDS: f64 = 180.0;

#[derive(clap::Args)]
pub struct Args {
    /// A siege, or any preset with shaped waves
    #[arg(default_value = "siege")]
    preset: String,
    /// The same seed always gives the same run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How long it runs [default: 180, or in a sweep the preset's own]
    #[arg(long, value_name = "S")]
    seconds: Option<f64>,
    /// The powers that the defender holds: fire, lift, rock, leak, beam, lens
    #[arg(long, value_name = "MASK", default_value = "111111")]
    held: PowerSet,
    /// Where he stands: near or far
    #[arg(long, value_parser = parse_choice::<Stand>)]
    stand: Option<Stand>,
    /// Try both stands with ten sets of powers
    #[arg(long)]
    sweep: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    changes: PresetChanges,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    if let Some(asked) = args.seconds
        && !(0.0..=MAX_SECONDS).contains(&asked)
    {
        fail!("--seconds is {asked}, but must be from 0 to {MAX_SECONDS}");
    }
    let blueprint = args.changes.apply_to(&args.preset, project)?;
    let mut case = SiegeSetup::of(&blueprint.preset, args.seed)
        .map_err(|error| blueprint.attach_file(error))?;
    case.held = args.held;
    if let Some(stand) = args.stand {
        case.rules.defender.stand = stand;
    }
    if let Some(asked) = args.seconds {
        case.rules.sweep.seconds = asked;
    }
    if args.sweep {
        let results = sweep(&case);
        if args.json {
            out.text(json::write(&sweep_json(&results))?);
        } else {
            print_sweep(&results, out);
        }
    } else {
        let mut defence = SiegeRun::new(case);
        defence.run_to(ticks(args.seconds.unwrap_or(DEFAULT_SECONDS)), &[]);
        if args.json {
            out.text(json::write(&defence_json(&defence))?);
        } else {
            print_timeline(&defence, out);
            out.line("");
            print_totals(&defence, out);
        }
    }
    Ok(())
}

fn stand_key(result: &SweepResult) -> String {
    result.case.rules.defender.stand.variant().key()
}

fn sweep_json(results: &[SweepResult]) -> Value {
    let cases = results.iter().map(|result| {
        json!({
            "stand": stand_key(result),
            "held": result.case.held.to_string(),
            "reached": result.reached,
            "groups": result.groups,
        })
    });
    json!({"cases": cases.collect::<Vec<_>>()})
}

fn print_sweep(results: &[SweepResult], out: &mut Output) {
    let rows = results.iter().map(|result| {
        [
            stand_key(result),
            result.case.held.to_string(),
            result.reached.to_string(),
            result.groups.to_string(),
        ]
    });
    out.headed_table(["STAND", "HELD", "REACHED", "GROUP CASTS"], rows);
}

fn defence_json(defence: &SiegeRun) -> Value {
    let waves = defence.waves.iter().map(|wave| {
        json!({
            "at": seconds(wave.at),
            "shape": wave.shape.variant().key(),
            "count": wave.entrants.len(),
        })
    });
    let bouts = defence.bouts.iter().map(|bout| {
        let attacks: Vec<String> = bout
            .attacks
            .iter()
            .map(|attack| attack.variant().key())
            .collect();
        json!({"at": seconds(bout.at), "kind": bout.plan.variant().key(), "attacks": attacks})
    });
    json!({
        "waves": waves.collect::<Vec<_>>(),
        "bouts": bouts.collect::<Vec<_>>(),
        "taken": counts_by_power(&Power::ALL, |power| defence.fallen(Some(power))),
        "group_casts": counts_by_power(&Power::ATTACKS, |attack| defence.group_casts_of(attack)),
        "reached": defence.fallen(None),
        "digest": defence.digest().to_string(),
    })
}

fn counts_by_power(powers: &[Power], count: impl Fn(Power) -> usize) -> Map<String, Value> {
    powers
        .iter()
        .map(|&power| (power.variant().key(), count(power).into()))
        .collect()
}

/// Prints the waves and the bouts in order of time.
fn print_timeline(defence: &SiegeRun, out: &mut Output) {
    let mut lines = Vec::new();
    for wave in &defence.waves {
        let shape = wave.shape.variant().label;
        lines.push((wave.at, format!("wave  {shape} of {}", wave.entrants.len())));
    }
    for bout in &defence.bouts {
        lines.push((bout.at, format!("bout  {bout}")));
    }
    lines.sort_by_key(|(at, _)| *at);
    for (at, text) in lines {
        out.line(format_args!("{:>7.1} s  {text}", seconds(at)));
    }
}

fn print_totals(defence: &SiegeRun, out: &mut Output) {
    let rows = Power::ALL.map(|power| {
        [
            power.variant().key(),
            defence.fallen(Some(power)).to_string(),
            defence.group_casts_of(power).to_string(),
        ]
    });
    out.headed_table(["POWER", "TAKEN", "GROUP CASTS"], rows);

    let waves = defence.waves.len();
    let snakes: usize = defence.waves.iter().map(|wave| wave.entrants.len()).sum();
    let bouts = defence.bouts.len();
    let groups = defence.group_casts.len();
    out.line(format_args!(
        "\n{waves} waves, {snakes} snakes, {bouts} bouts, {groups} group casts."
    ));
    out.line(format_args!(
        "{} reached the egg. Digest {}.",
        defence.fallen(None),
        defence.digest()
    ));
}
