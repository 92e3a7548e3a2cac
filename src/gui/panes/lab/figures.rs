//! The numbers of a survey, which are all that a baseline needs, and keeping them from one start to the next.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::content::field::Version;
use crate::content::{Id, Metric};
use crate::error::{Error, Result};
use crate::gui::context::PaneContext;
use crate::project::files;
use crate::random::Digest;
use crate::survey::{Distribution, Report, Row};

#[derive(Serialize, Deserialize)]
pub struct Figures {
    version: Version,
    pub seeds: Vec<u64>,
    /// By the metric's key, a value for each seed.
    values: BTreeMap<String, Vec<Option<f64>>>,
    /// How the bot did, in words.
    pub runs: Option<String>,
    #[serde(skip)]
    spreads: Vec<Distribution>,
}

impl Figures {
    pub fn of(rows: &[Row], report: &Report) -> Self {
        let column = |spread: &Distribution| {
            (
                spread.metric.key(),
                rows.iter().map(|row| row.get(spread.metric)).collect(),
            )
        };
        Self {
            version: Version,
            seeds: rows.iter().map(|row| row.seed).collect(),
            values: report.spreads.iter().map(column).collect(),
            runs: report.runs.as_ref().map(ToString::to_string),
            spreads: report.spreads.clone(),
        }
    }

    pub fn spread(&self, metric: Metric) -> Option<&Distribution> {
        self.spreads.iter().find(|spread| spread.metric == metric)
    }

    fn column(&self, metric: Metric) -> impl Iterator<Item = Option<f64>> {
        self.values
            .get(&metric.key())
            .into_iter()
            .flatten()
            .copied()
    }

    /// Each seed that has a value for a metric, with that value.
    pub fn values(&self, metric: Metric) -> impl Iterator<Item = (u64, f64)> {
        self.seeds
            .iter()
            .zip(self.column(metric))
            .filter_map(|(&seed, value)| Some((seed, value?)))
    }

    /// Each seed that has values for two metrics, with those.
    pub fn points(&self, x: Metric, y: Metric) -> impl Iterator<Item = (u64, [f64; 2])> {
        let pairs = self.column(x).zip(self.column(y));
        self.seeds
            .iter()
            .zip(pairs)
            .filter_map(|(&seed, (x, y))| Some((seed, [x?, y?])))
    }
}

/// Where a preset's baseline is kept, among the user's own data. With none, it lasts until the tab is closed.
pub fn baseline_file(cx: &PaneContext<'_>, preset: &Id) -> Option<PathBuf> {
    let project = cx
        .workspace
        .project()
        .root()
        .and_then(|root| fs::canonicalize(root).ok())
        .unwrap_or_default();
    let Digest(name) = Digest::default().of(&(project.to_string_lossy(), &preset.name));
    Some(
        cx.settings
            .baselines
            .as_ref()?
            .join(format!("{name:016x}.json")),
    )
}

pub fn load(file: &Path) -> Result<Option<Figures>> {
    if !file.exists() {
        return Ok(None);
    }
    let unreadable =
        |error| Error::new(format!("the baseline cannot be read: {error}")).in_file(file);
    let mut figures: Figures = serde_json::from_slice(&files::read(file)?).map_err(unreadable)?;
    let spread = |metric| Distribution::of_values(figures.values(metric).collect(), metric);
    figures.spreads = Metric::all().filter_map(spread).collect();
    Ok(Some(figures))
}

/// With no figures, it removes the file, if that is there.
pub fn store(file: &Path, figures: Option<&Figures>) -> Result<()> {
    let Some(figures) = figures else {
        return match fs::remove_file(file) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Error::io("remove", file, &error))
            }
            _ => Ok(()),
        };
    };
    files::make_room_for(file)?;
    files::write_bytes(
        file,
        &serde_json::to_vec(figures).map_err(|error| Error::new(error.to_string()))?,
    )
}
