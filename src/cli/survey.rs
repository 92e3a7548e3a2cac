//! `survey`: measures many seeds.

use std::ops::Range;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::args::{Bots, Changes, parse_seeds};
use super::output::{Output, note, with_progress};
use crate::content::field::Choice;
use crate::error::{Error, Result, fail};
use crate::formats::map::to_json;
use crate::survey::{Gauge, Judge, Knob, Report, Row, Survey, Target, sweep};

/// A summary and JSON hold every row. CSV holds none, and has no limit.
const MOST_ROWS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name, or its file
    preset: String,
    /// The seeds, from A up to but without B
    #[arg(long, value_name = "A..B", default_value = "0..1000", value_parser = parse_seeds)]
    seeds: Range<u64>,
    #[command(flatten)]
    bots: Bots,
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
    changes: Changes,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    let survey = args
        .bots
        .survey(args.changes.apply_to(&args.preset, project)?);
    let targets = args.bots.targets("--require", &args.require)?;
    if !args.csv && args.seeds.end - args.seeds.start > MOST_ROWS {
        fail!("the limit for a summary is {MOST_ROWS} seeds; --csv has none");
    }
    if let Some(asked) = &args.sweep {
        return print_sweep(args, &survey, asked, out).map_err(|error| error.within("--sweep"));
    }
    let mut judges: Vec<Judge> = targets.into_iter().map(Judge::new).collect();
    let (mut rows, mut failure, mut any_sound) = (Vec::new(), None, false);
    if args.csv {
        out.text(csv_line(
            fields(&survey, &Row::default())
                .into_iter()
                .map(|(name, _)| Value::from(name)),
        ));
    }
    let take = |row: Row| {
        judges.iter_mut().for_each(|judge| judge.see(&row));
        any_sound |= row.failure.is_none();
        failure = failure.take().or(row.failure.clone());
        if args.csv {
            out.text(csv_line(
                fields(&survey, &row).into_iter().map(|(_, value)| value),
            ))
        } else {
            rows.push(row)
        }
        if out.is_closed() {
            Err(Error::new("nobody is reading"))
        } else {
            Ok(())
        }
    };
    let ran = args
        .bots
        .on_threads(|| with_progress(|progress| survey.run(args.seeds.clone(), progress, take)));
    if out.is_closed() {
        return Ok(());
    }
    ran?;
    match (args.csv, args.json) {
        (true, _) => {}
        (_, true) => out.text(to_json(&as_json(&survey, &args.seeds, &rows))?),
        _ => print_report(&survey, &Report::of(&rows), rows.len(), out),
    }
    if let (false, Some(failure)) = (any_sound, failure) {
        return Err(survey.blueprint.attach_file(Error::new(format!(
            "every seed failed; the first: {failure}"
        ))));
    }
    let mut complaints: Vec<String> = judges.iter().filter_map(Judge::complaint).collect();
    let last = complaints.pop();
    complaints
        .iter()
        .for_each(|complaint| note(format_args!("error: {complaint}")));
    last.map_or(Ok(()), |complaint| Err(Error::new(complaint)))
}

/// A whole number is written as one.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 {
        json!(value as i64)
    } else {
        json!(value)
    }
}

/// A row's columns, by name.
fn fields(survey: &Survey, row: &Row) -> Vec<(String, Value)> {
    let mut fields = vec![("seed".to_owned(), json!(row.seed.to_string()))];
    fields.extend(
        survey
            .gauges()
            .into_iter()
            .filter(|gauge| !gauge.is_rate())
            .map(|gauge| (gauge.key(), row.get(gauge).map_or(Value::Null, number))),
    );
    let names: Vec<&str> = row
        .quarters
        .iter()
        .map(|quarter| &quarter.name[..])
        .collect();
    let of_run = [
        ("outcome", json!(row.played.as_ref().map(|it| it.verdict))),
        ("cause", json!(row.played.as_ref().map(|it| &it.cause))),
    ];
    let words = of_run
        .into_iter()
        .filter(|_| survey.playtest.is_some())
        .chain([
            ("quarter_names", json!(names.join(" "))),
            ("failure", json!(row.failure)),
        ]);
    fields.extend(words.map(|(name, value)| (name.to_owned(), value)));
    fields
}

fn csv_line(cells: impl Iterator<Item = Value>) -> String {
    let cell = |value| match value {
        Value::Null => String::new(),
        // A spreadsheet would run these as formulas.
        Value::String(text)
            if text.trim_start().starts_with(['=', '+', '-', '@'])
                || text.starts_with(['\t', '\r']) =>
        {
            format!("'{text}")
        }
        Value::String(text) => text,
        number => number.to_string(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    _ = writer.write_record(cells.map(cell));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn as_json(survey: &Survey, seeds: &Range<u64>, rows: &[Row]) -> Value {
    let report = Report::of(rows);
    let causes = |causes: &[crate::survey::Cause]| -> Vec<Value> {
        causes.iter().map(|it| json!({"cause": it.cause, "count": it.count, "seeds": it.seeds.iter().map(u64::to_string).collect::<Vec<_>>()})).collect()
    };
    let spread = |it: &crate::survey::Spread| {
        let outliers: Vec<String> = it
            .outliers
            .iter()
            .map(|(seed, _)| seed.to_string())
            .collect();
        (
            it.gauge.key(),
            json!({"mean": it.mean, "deviation": it.deviation, "min": it.least, "median": it.median, "max": it.most, "outliers": outliers}),
        )
    };
    let runs = report.runs.as_ref().zip(survey.playtest).map(|(it, playtest)| {
        json!({"bot": playtest.style.variant().key(), "win_rate": it.win_rate(), "interval": it.interval, "won": it.won, "lost": it.lost, "timeouts": it.timeouts, "losses": causes(&it.losses)})
    });
    json!({
        "preset": survey.blueprint.name,
        "seeds": format!("{seeds:?}"),
        "metrics": report.spreads.iter().map(spread).collect::<Map<_, _>>(),
        "failures": causes(&report.failures),
        "runs": runs,
        "quarters": report.quarters,
        "rows": rows.iter().map(|row| fields(survey, row).into_iter().collect::<Map<_, _>>()).collect::<Vec<_>>(),
    })
}

fn print_report(survey: &Survey, report: &Report, seeds: usize, out: &mut Output) {
    let list = |seeds: &mut dyn Iterator<Item = u64>| {
        seeds
            .map(|seed| seed.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    out.line(format_args!("{}: {seeds} seeds\n", survey.blueprint.name));
    let spreads = report
        .spreads
        .iter()
        .filter(|it| !it.gauge.is_rate() && it.most > 0.0)
        .map(|it| {
            let [mean, least, median, most] =
                [it.mean, it.least, it.median, it.most].map(Gauge::show);
            [
                it.gauge.key(),
                mean,
                least,
                median,
                most,
                list(&mut it.outliers.iter().map(|it| it.0)),
            ]
        });
    out.headed_table(
        ["METRIC", "MEAN", "MIN", "MEDIAN", "MAX", "OUTLIERS"],
        spreads,
    );
    let causes = |causes: &[crate::survey::Cause], out: &mut Output| {
        causes.iter().for_each(|it| {
            out.line(format_args!(
                "{:>6} × {} (seeds {})",
                it.count,
                it.cause,
                list(&mut it.seeds.iter().copied())
            ))
        })
    };
    if let Some((runs, playtest)) = report.runs.as_ref().zip(survey.playtest) {
        out.line(format_args!("\n{} {runs}", playtest.style.variant().key()));
        causes(&runs.losses, out);
    }
    if report.runs.is_some() && !report.quarters.is_empty() {
        out.line("");
        let row = |it: &crate::survey::QuarterReport| {
            [
                it.name.clone(),
                it.drawn.to_string(),
                Gauge::show(it.danger),
                format!("{:.0}%", it.deaths * 100.0),
                Gauge::show(it.reward),
            ]
        };
        out.headed_table(
            ["QUARTER", "DRAWN", "DANGER", "DEATHS", "REWARD"],
            report.quarters.iter().map(row),
        );
    }
    out.line(format_args!(
        "\n{} seeds failed.",
        report
            .failures
            .iter()
            .map(|cause| cause.count)
            .sum::<usize>()
    ));
    causes(&report.failures, out);
}

fn print_sweep(args: &Args, survey: &Survey, asked: &str, out: &mut Output) -> Result<()> {
    let (key, range) = asked.split_once('=').unwrap_or((asked, ".."));
    let (knob, range) = (
        Knob::named(&survey.blueprint.preset, key)?,
        Target::range(range)?,
    );
    let gauge = Gauge::named(&args.metric)?;
    if gauge.needs_bot() && survey.playtest.is_none() {
        fail!("{} needs a bot; add --bot careful", args.metric);
    }
    let points = args.bots.on_threads(|| {
        with_progress(|progress| sweep(survey, &knob, range, gauge, args.seeds.clone(), progress))
    })?;
    let row = |(value, spread): (f64, Option<crate::survey::Spread>)| {
        let [mean, least, most] = spread.map_or(["fails", "", ""].map(String::from), |it| {
            [it.mean, it.least, it.most].map(Gauge::show)
        });
        [value.to_string(), mean, least, most]
    };
    out.headed_table(
        [key, &gauge.key(), "MIN", "MAX"],
        points.into_iter().map(row),
    );
    Ok(())
}
