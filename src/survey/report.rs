//! What a survey's rows add up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::row::rounded;
use super::{Row, Verdict};
use crate::content::Metric;

/// How many seeds are kept as examples of a cause, and as the outliers of a metric.
const EXAMPLES: usize = 5;
/// An outlier lies this many standard deviations from the mean.
const OUTLIER_DEVIATIONS: f64 = 3.0;
/// A quarter's danger starts from this many draws at the pool's mean, so that two unlucky runs do not put it first.
const PRIOR_DRAWS: f64 = 5.0;

/// How one metric is distributed over the seeds.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    pub metric: Metric,
    pub mean: f64,
    pub deviation: f64,
    pub least: f64,
    pub median: f64,
    pub most: f64,
    pub count: usize,
    /// The seeds farthest out, the farthest first, each with its value.
    pub outliers: Vec<(u64, f64)>,
}

impl Distribution {
    /// None if no row has a value for the metric.
    pub fn of(rows: &[Row], metric: Metric) -> Option<Self> {
        let values = rows
            .iter()
            .filter_map(|row| Some((row.seed, row.get(metric)?)));
        Self::of_values(values.collect(), metric)
    }

    /// From each seed and its value.
    pub fn of_values(mut values: Vec<(u64, f64)>, metric: Metric) -> Option<Self> {
        values.sort_by(|a, b| a.1.total_cmp(&b.1));
        let &(_, least) = values.first()?;
        let &(_, most) = values.last()?;
        let count = values.len();
        let median = (values[(count - 1) / 2].1 + values[count / 2].1) / 2.0;
        let mean = values.iter().map(|&(_, value)| value).sum::<f64>() / count as f64;
        let squares: f64 = values
            .iter()
            .map(|&(_, value)| (value - mean).powi(2))
            .sum();
        let deviation = (squares / count as f64).sqrt();

        let can_have_outliers = !metric.is_rate() && least < most;
        let distance = |value: f64| (value - mean).abs();
        let mut outliers = values;
        outliers.retain(|&(_, value)| {
            can_have_outliers && distance(value) > OUTLIER_DEVIATIONS * deviation
        });
        outliers.sort_by(|a, b| distance(b.1).total_cmp(&distance(a.1)));
        outliers.truncate(EXAMPLES);
        Some(Self {
            metric,
            mean: rounded(mean),
            deviation: rounded(deviation),
            least,
            median: rounded(median),
            most,
            count,
            outliers,
        })
    }

    /// Whether the means of two surveys differ by more than chance would make them, 19 times in 20.
    #[cfg(feature = "gui")]
    pub fn differs_from(&self, other: &Self) -> bool {
        let variance = |spread: &Self| spread.deviation.powi(2) / spread.count as f64;
        (self.mean - other.mean).abs() > 1.96 * (variance(self) + variance(other)).sqrt()
    }
}

/// Some seeds that share a cause of failure or of loss.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub cause: String,
    pub count: usize,
    /// The first few.
    pub seeds: Vec<u64>,
}

/// How a bot's runs ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Runs {
    pub won: usize,
    pub lost: usize,
    pub timeouts: usize,
    /// Wilson's 95% interval for the share of runs won.
    pub interval: (f64, f64),
    pub losses: Vec<Cause>,
}

impl Runs {
    /// None if no bot played.
    fn of(rows: &[Row]) -> Option<Self> {
        let count = |verdict: Verdict| {
            rows.iter()
                .filter_map(|row| row.played.as_ref())
                .filter(|played| played.verdict == verdict)
                .count()
        };
        let won = count(Verdict::Won);
        let lost = count(Verdict::Lost);
        let timeouts = count(Verdict::Timeout);
        let total = won + lost + timeouts;
        if total == 0 {
            return None;
        }
        Some(Self {
            won,
            lost,
            timeouts,
            interval: wilson(won, total),
            losses: causes(rows, cause_of_loss),
        })
    }

    pub fn win_rate(&self) -> f64 {
        self.won as f64 / (self.won + self.lost + self.timeouts) as f64
    }
}

impl fmt::Display for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rate = self.win_rate() * 100.0;
        let low = self.interval.0 * 100.0;
        let high = self.interval.1 * 100.0;
        write!(
            f,
            "wins {rate:.1}% (95% interval {low:.1} to {high:.1}%): {} won, {} lost, {} timed out",
            self.won, self.lost, self.timeouts
        )
    }
}

/// How a quarter played, on average, each time that it was drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct QuarterReport {
    pub name: String,
    pub drawn: usize,
    /// The health lost to its creatures and traps, with a death as a full measure more.
    pub danger: f64,
    /// The share of times that the party fell to them.
    pub deaths: f64,
    /// Its treasures, caches and relays.
    pub reward: f64,
}

/// The summary of a survey.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub spreads: Vec<Distribution>,
    pub failures: Vec<Cause>,
    pub runs: Option<Runs>,
    /// The most dangerous first.
    pub quarters: Vec<QuarterReport>,
}

impl Report {
    pub fn of(rows: &[Row]) -> Self {
        Self {
            spreads: Metric::all()
                .filter_map(|metric| Distribution::of(rows, metric))
                .collect(),
            failures: causes(rows, cause_of_failure),
            runs: Runs::of(rows),
            quarters: quarters(rows),
        }
    }

    #[cfg(feature = "gui")]
    pub fn spread(&self, metric: Metric) -> Option<&Distribution> {
        self.spreads.iter().find(|spread| spread.metric == metric)
    }
}

/// Wilson's 95% interval for a share of wins.
pub(super) fn wilson(wins: usize, runs: usize) -> (f64, f64) {
    const Z: f64 = 1.96;
    let n = runs as f64;
    let share = wins as f64 / n;
    let middle = share + Z * Z / (2.0 * n);
    let half = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    let scale = 1.0 + Z * Z / n;
    (
        rounded((middle - half) / scale),
        rounded((middle + half) / scale),
    )
}

fn cause_of_failure(row: &Row) -> Option<&str> {
    // What follows a semicolon or a comma is how near this one seed came.
    row.failure.as_ref()?.split([';', ',']).next()
}

fn cause_of_loss(row: &Row) -> Option<&str> {
    let played = row.played.as_ref()?;
    (played.verdict == Verdict::Lost).then_some(played.cause.as_str())
}

/// Groups the rows that have a cause, the commonest cause first.
fn causes(rows: &[Row], cause_of: impl Fn(&Row) -> Option<&str>) -> Vec<Cause> {
    let mut seeds: BTreeMap<&str, Vec<u64>> = BTreeMap::new();
    for row in rows {
        if let Some(cause) = cause_of(row) {
            seeds.entry(cause).or_default().push(row.seed);
        }
    }
    let mut causes: Vec<Cause> = seeds
        .into_iter()
        .map(|(cause, seeds)| Cause {
            cause: cause.to_owned(),
            count: seeds.len(),
            seeds: seeds.into_iter().take(EXAMPLES).collect(),
        })
        .collect();
    causes.sort_by_key(|cause| Reverse(cause.count));
    causes
}

/// One report for each quarter that was drawn, the most dangerous first.
fn quarters(rows: &[Row]) -> Vec<QuarterReport> {
    let mut sums: BTreeMap<&str, QuarterReport> = BTreeMap::new();
    for row in rows {
        for (position, quarter) in row.quarters.iter().enumerate() {
            let sum = sums.entry(&quarter.name).or_default();
            sum.drawn += 1;
            sum.reward += quarter.reward as f64;
            if let Some(played) = &row.played {
                sum.danger += f64::from(played.damage_in[position]);
                if played.fell_in == Some(position) {
                    sum.deaths += 1.0;
                }
            }
        }
    }
    let total_danger: f64 = sums.values().map(|sum| sum.danger).sum();
    let total_drawn: f64 = sums.values().map(|sum| sum.drawn as f64).sum();
    let pool_danger = total_danger / total_drawn;
    let mut quarters = Vec::new();
    for (name, sum) in sums {
        let drawn = sum.drawn as f64;
        quarters.push(QuarterReport {
            name: name.to_owned(),
            drawn: sum.drawn,
            danger: rounded((sum.danger + PRIOR_DRAWS * pool_danger) / (drawn + PRIOR_DRAWS)),
            deaths: rounded(sum.deaths / drawn),
            reward: rounded(sum.reward / drawn),
        });
    }
    quarters.sort_by(|a, b| b.danger.total_cmp(&a.danger));
    quarters
}
