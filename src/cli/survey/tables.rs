//! A survey's results as tables for a person to read.

use crate::cli::output::Output;
use crate::content::Metric;
use crate::content::field::Choice;
use crate::survey::{Cause, Distribution, QuarterReport, Report, Row, Survey};

pub fn print_summary(survey: &Survey, rows: &[Row], out: &mut Output) {
    let report = Report::of(rows);
    out.line(format_args!(
        "{}: {} seeds\n",
        survey.blueprint.name,
        rows.len()
    ));
    let spreads = report
        .spreads
        .iter()
        .filter(|spread| !spread.metric.is_rate() && spread.most > 0.0);
    out.headed_table(
        ["METRIC", "MEAN", "MIN", "MEDIAN", "MAX", "OUTLIERS"],
        spreads.map(spread_row),
    );
    if let Some(runs) = &report.runs
        && let Some(playtest) = survey.playtest
    {
        out.line(format_args!("\n{} {runs}", playtest.style.variant().key()));
        print_causes(&runs.losses, out);
    }
    if report.runs.is_some() && !report.quarters.is_empty() {
        out.line("");
        out.headed_table(
            ["QUARTER", "DRAWN", "DANGER", "DEATHS", "REWARD"],
            report.quarters.iter().map(quarter_row),
        );
    }
    let failed: usize = report.failures.iter().map(|cause| cause.count).sum();
    out.line(format_args!("\n{failed} seeds failed."));
    print_causes(&report.failures, out);
}

fn spread_row(spread: &Distribution) -> [String; 6] {
    [
        spread.metric.key(),
        Metric::show(spread.mean),
        Metric::show(spread.least),
        Metric::show(spread.median),
        Metric::show(spread.most),
        join_seeds(spread.outliers.iter().map(|&(seed, _)| seed)),
    ]
}

fn quarter_row(quarter: &QuarterReport) -> [String; 5] {
    [
        quarter.name.clone(),
        quarter.drawn.to_string(),
        Metric::show(quarter.danger),
        format!("{:.0}%", quarter.deaths * 100.0),
        Metric::show(quarter.reward),
    ]
}

fn print_causes(causes: &[Cause], out: &mut Output) {
    for cause in causes {
        let seeds = join_seeds(cause.seeds.iter().copied());
        out.line(format_args!(
            "{:>6} × {} (seeds {seeds})",
            cause.count, cause.cause
        ));
    }
}

fn join_seeds(seeds: impl Iterator<Item = u64>) -> String {
    let seeds: Vec<String> = seeds.map(|seed| seed.to_string()).collect();
    seeds.join(" ")
}

/// Each point is a value of the parameter `key`, and what was measured there unless it failed.
pub fn print_sweep(
    key: &str,
    metric: Metric,
    points: &[(f64, Option<Distribution>)],
    out: &mut Output,
) {
    let rows = points.iter().map(|(value, spread)| {
        let [mean, least, most] = match spread {
            Some(spread) => [spread.mean, spread.least, spread.most].map(Metric::show),
            None => ["fails", "", ""].map(String::from),
        };
        [value.to_string(), mean, least, most]
    });
    out.headed_table([key, &metric.key(), "MIN", "MAX"], rows);
}
