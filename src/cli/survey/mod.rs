//! `undercroft survey`: measures many seeds.

mod data;
mod tables;

use std::ops::Range;
use std::path::Path;

use super::args::{BotArgs, PresetChanges, parse_seeds};
use super::output::{Output, note, with_progress};
use crate::content::Metric;
use crate::error::{Error, Result, fail};
use crate::formats::json;
use crate::survey::{Parameter, Row, Survey, Target, TargetCheck, sweep};

/// A summary and JSON hold every row. CSV holds none, and has no limit.
const MAX_ROWS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name, or its file
    preset: String,
    /// The seeds, from A up to but without B
    #[arg(long, value_name = "A..B", default_value = "0..1000", value_parser = parse_seeds)]
    seeds: Range<u64>,
    #[command(flatten)]
    bots: BotArgs,
    /// Fails unless every seed is in this range; for win_rate and timeout_rate, their mean
    #[arg(long, value_name = "METRIC=LO..HI")]
    require: Vec<String>,
    /// Prints a summary and every row as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Prints a row to a seed
    #[arg(long)]
    csv: bool,
    /// Tabulates --metric against this parameter
    #[arg(long, value_name = "KEY=LO..HI", conflicts_with_all = ["json", "csv", "require"])]
    sweep: Option<String>,
    /// The metric of a sweep
    #[arg(long, default_value = "openness", requires = "sweep")]
    metric: String,
    #[command(flatten)]
    changes: PresetChanges,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    let blueprint = args.changes.apply_to(&args.preset, project)?;
    let survey = args.bots.survey(blueprint);
    let targets = args.bots.parse_targets("--require", &args.require)?;
    if !args.csv && args.seeds.end - args.seeds.start > MAX_ROWS {
        fail!("the limit for a summary is {MAX_ROWS} seeds; --csv has none");
    }
    match &args.sweep {
        Some(asked) => {
            run_sweep(args, &survey, asked, out).map_err(|error| error.within("--sweep"))
        }
        None => run_survey(args, &survey, targets, out),
    }
}

fn run_survey(args: &Args, survey: &Survey, targets: Vec<Target>, out: &mut Output) -> Result<()> {
    let mut requirements = Requirements::new(targets);
    let mut rows = Vec::new();
    if args.csv {
        out.text(data::csv_header(survey));
    }
    let take_row = |row: Row| {
        requirements.record(&row);
        if args.csv {
            out.text(data::csv_row(survey, &row));
        } else {
            rows.push(row);
        }
        if out.is_closed() {
            Err(Error::new("nobody is reading"))
        } else {
            Ok(())
        }
    };
    let outcome = args.bots.on_threads(|| {
        with_progress(|progress| survey.run(args.seeds.clone(), progress, take_row))
    });
    if out.is_closed() {
        return Ok(());
    }
    outcome?;
    if args.json {
        out.text(json::write(&data::survey_json(survey, &args.seeds, &rows))?);
    } else if !args.csv {
        tables::print_summary(survey, &rows, out);
    }
    requirements.check(survey)
}

/// `asked` is `KEY=LO..HI`, or `KEY` alone for the parameter's whole range.
fn run_sweep(args: &Args, survey: &Survey, asked: &str, out: &mut Output) -> Result<()> {
    let (key, range) = asked.split_once('=').unwrap_or((asked, ".."));
    let parameter = Parameter::named(&survey.blueprint.preset, key)?;
    let range = Target::range(range)?;
    let metric = Metric::named(&args.metric)?;
    if metric.needs_bot() && survey.playtest.is_none() {
        fail!("{} needs a bot; add --bot careful", args.metric);
    }
    let points = args.bots.on_threads(|| {
        with_progress(|progress| {
            sweep(
                survey,
                &parameter,
                range,
                metric,
                args.seeds.clone(),
                progress,
            )
        })
    })?;
    tables::print_sweep(key, metric, &points, out);
    Ok(())
}

/// What decides the exit status: some seed has to succeed, and every `--require` has to be met.
struct Requirements {
    judges: Vec<TargetCheck>,
    any_succeeded: bool,
    first_failure: Option<String>,
}

impl Requirements {
    fn new(targets: Vec<Target>) -> Self {
        Self {
            judges: targets.into_iter().map(TargetCheck::new).collect(),
            any_succeeded: false,
            first_failure: None,
        }
    }

    fn record(&mut self, row: &Row) {
        for judge in &mut self.judges {
            judge.see(row);
        }
        self.any_succeeded |= row.failure.is_none();
        if self.first_failure.is_none() {
            self.first_failure = row.failure.clone();
        }
    }

    fn check(&self, survey: &Survey) -> Result<()> {
        if !self.any_succeeded
            && let Some(failure) = &self.first_failure
        {
            let error = Error::new(format!("every seed failed; the first: {failure}"));
            return Err(survey.blueprint.attach_file(error));
        }
        // Only one error can be returned, so those before it are printed here.
        let mut complaints: Vec<String> = self
            .judges
            .iter()
            .filter_map(TargetCheck::complaint)
            .collect();
        let Some(last) = complaints.pop() else {
            return Ok(());
        };
        for complaint in complaints {
            note(format_args!("error: {complaint}"));
        }
        Err(Error::new(last))
    }
}
