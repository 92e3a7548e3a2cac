//! A survey's results for other programs: CSV and JSON.

use std::ops::Range;

use serde_json::{Map, Value, json};

use crate::content::field::Choice;
use crate::content::{ContentMetric, Metric, PlayMetric};
use crate::survey::{Cause, Distribution, Report, Row, Survey};

/// These come after all the others, whose positions scripts may rely on. A new metric belongs here.
const LAST_COLUMNS: [Metric; 7] = [
    Metric::Content(ContentMetric::PhaseWalls),
    Metric::Content(ContentMetric::Generators),
    Metric::Content(ContentMetric::StasisTraps),
    Metric::Content(ContentMetric::BadDoors),
    Metric::Play(PlayMetric::Resting),
    Metric::Content(ContentMetric::Backtracking),
    Metric::Content(ContentMetric::Optional),
];

/// A row's columns, by name.
fn columns(survey: &Survey, row: &Row) -> Vec<(String, Value)> {
    let mut columns = vec![("seed".to_owned(), json!(row.seed.to_string()))];
    let column = |metric: Metric| (metric.key(), row.get(metric).map_or(Value::Null, number));
    let metrics = || {
        survey
            .metrics()
            .into_iter()
            .filter(|metric| !metric.is_rate())
    };
    columns.extend(
        metrics()
            .filter(|metric| !LAST_COLUMNS.contains(metric))
            .map(column),
    );
    if survey.playtest.is_some() {
        let verdict = row.played.as_ref().map(|played| played.verdict);
        let cause = row.played.as_ref().map(|played| &played.cause);
        columns.push(("outcome".to_owned(), json!(verdict)));
        columns.push(("cause".to_owned(), json!(cause)));
    }
    let quarters: Vec<&str> = row
        .quarters
        .iter()
        .map(|quarter| &quarter.name[..])
        .collect();
    columns.push(("quarter_names".to_owned(), json!(quarters.join(" "))));
    columns.push(("failure".to_owned(), json!(row.failure)));
    columns.extend(
        LAST_COLUMNS
            .into_iter()
            .filter(|last| metrics().any(|metric| metric == *last))
            .map(column),
    );
    columns
}

/// A whole number is written as one.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 {
        json!(value as i64)
    } else {
        json!(value)
    }
}

pub fn csv_header(survey: &Survey) -> String {
    let columns = columns(survey, &Row::default());
    csv_line(columns.into_iter().map(|(name, _)| Value::from(name)))
}

pub fn csv_row(survey: &Survey, row: &Row) -> String {
    csv_line(columns(survey, row).into_iter().map(|(_, value)| value))
}

fn csv_line(cells: impl Iterator<Item = Value>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    _ = writer.write_record(cells.map(csv_cell));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn csv_cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if looks_like_formula(&text) => format!("'{text}"),
        Value::String(text) => text,
        number => number.to_string(),
    }
}

/// Whether a spreadsheet would run it.
fn looks_like_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

/// The summary, and every row.
pub fn survey_json(survey: &Survey, seeds: &Range<u64>, rows: &[Row]) -> Value {
    let report = Report::of(rows);
    let metrics: Map<String, Value> = report
        .spreads
        .iter()
        .map(|spread| (spread.metric.key(), spread_json(spread)))
        .collect();
    let rows: Vec<Map<String, Value>> = rows
        .iter()
        .map(|row| columns(survey, row).into_iter().collect())
        .collect();
    json!({
        "preset": survey.blueprint.name,
        "seeds": format!("{seeds:?}"),
        "metrics": metrics,
        "failures": causes_json(&report.failures),
        "runs": runs_json(survey, &report),
        "quarters": report.quarters,
        "rows": rows,
    })
}

fn spread_json(spread: &Distribution) -> Value {
    let outliers: Vec<String> = spread
        .outliers
        .iter()
        .map(|(seed, _)| seed.to_string())
        .collect();
    json!({
        "mean": spread.mean,
        "deviation": spread.deviation,
        "min": spread.least,
        "median": spread.median,
        "max": spread.most,
        "outliers": outliers,
    })
}

/// How the bot fared, if there was one.
fn runs_json(survey: &Survey, report: &Report) -> Option<Value> {
    let runs = report.runs.as_ref()?;
    let playtest = survey.playtest?;
    Some(json!({
        "bot": playtest.style.variant().key(),
        "win_rate": runs.win_rate(),
        "interval": runs.interval,
        "won": runs.won,
        "lost": runs.lost,
        "timeouts": runs.timeouts,
        "losses": causes_json(&runs.losses),
    }))
}

fn causes_json(causes: &[Cause]) -> Vec<Value> {
    causes
        .iter()
        .map(|cause| {
            let seeds: Vec<String> = cause.seeds.iter().map(u64::to_string).collect();
            json!({"cause": cause.cause, "count": cause.count, "seeds": seeds})
        })
        .collect()
}
