//! `undercroft siege`.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::args::Changes;
use super::output::Output;
use crate::content::Stand;
use crate::content::field::{Choice as _, parse_choice};
use crate::error::{Result, fail};
use crate::formats::map::to_json;
use crate::schedule::{seconds, ticks};
use crate::siege::{Case, Defence, Held, Power, Swept, sweep};

/// A day.
const LONGEST: f64 = 86_400.0;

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
    held: Held,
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
    changes: Changes,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    if let Some(asked) = args
        .seconds
        .filter(|asked| !(0.0..=LONGEST).contains(asked))
    {
        fail!("--seconds is {asked}, but must be from 0 to {LONGEST}");
    }
    let blueprint = args.changes.apply_to(&args.preset, project)?;
    let mut case = Case {
        held: args.held,
        ..Case::of(&blueprint.preset, args.seed).map_err(|error| blueprint.attach_file(error))?
    };
    case.rules.defender.stand = args.stand.unwrap_or(case.rules.defender.stand);
    case.rules.sweep.seconds = args.seconds.unwrap_or(case.rules.sweep.seconds);
    if args.sweep {
        return print_sweep(&sweep(&case), args.json, out);
    }
    let mut defence = Defence::new(case);
    defence.run_to(ticks(args.seconds.unwrap_or(180.0)), &[]);
    if args.json {
        out.text(to_json(&as_json(&defence))?)
    } else {
        report(&defence, out)
    }
    Ok(())
}

fn print_sweep(cases: &[Swept], as_json: bool, out: &mut Output) -> Result<()> {
    let stand = |swept: &Swept| swept.case.rules.defender.stand.variant().key();
    if as_json {
        let case = |it: &Swept| json!({"stand": stand(it), "held": it.case.held.to_string(), "reached": it.reached, "groups": it.groups});
        out.text(to_json(
            &json!({"cases": cases.iter().map(case).collect::<Vec<_>>()}),
        )?);
    } else {
        let rows = cases.iter().map(|it| {
            [
                stand(it),
                it.case.held.to_string(),
                it.reached.to_string(),
                it.groups.to_string(),
            ]
        });
        out.headed_table(["STAND", "HELD", "REACHED", "GROUP CASTS"], rows);
    }
    Ok(())
}

fn as_json(defence: &Defence) -> Value {
    let by = |powers: &[Power], count: &dyn Fn(Power) -> usize| -> Map<String, Value> {
        powers
            .iter()
            .map(|&power| (power.variant().key(), count(power).into()))
            .collect()
    };
    let waves = defence
        .waves
        .iter()
        .map(|it| json!({"at": seconds(it.at), "shape": it.shape.variant().key(), "count": it.entrants.len()}));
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
        "taken": by(&Power::ALL, &|power| defence.fallen(Some(power))),
        "group_casts": by(&Power::ATTACKS, &|attack| defence.group_casts_of(attack)),
        "reached": defence.fallen(None),
        "digest": defence.digest().to_string(),
    })
}

fn report(defence: &Defence, out: &mut Output) {
    let waves = defence.waves.iter().map(|wave| {
        (
            wave.at,
            format!(
                "wave  {} of {}",
                wave.shape.variant().label,
                wave.entrants.len()
            ),
        )
    });
    let mut lines: Vec<_> = waves
        .chain(
            defence
                .bouts
                .iter()
                .map(|bout| (bout.at, format!("bout  {bout}"))),
        )
        .collect();
    lines.sort_by_key(|line| line.0);
    lines
        .iter()
        .for_each(|(at, text)| out.line(format_args!("{:>7.1} s  {text}", seconds(*at))));
    out.line("");
    let row = |power: Power| {
        [
            power.variant().key(),
            defence.fallen(Some(power)).to_string(),
            defence.group_casts_of(power).to_string(),
        ]
    };
    out.headed_table(["POWER", "TAKEN", "GROUP CASTS"], Power::ALL.map(row));
    let snakes: usize = defence.waves.iter().map(|wave| wave.entrants.len()).sum();
    let (waves, bouts, groups) = (
        defence.waves.len(),
        defence.bouts.len(),
        defence.group_casts.len(),
    );
    out.line(format_args!(
        "\n{waves} waves, {snakes} snakes, {bouts} bouts, {groups} group casts."
    ));
    out.line(format_args!(
        "{} reached the egg. Digest {}.",
        defence.fallen(None),
        defence.digest()
    ));
}
