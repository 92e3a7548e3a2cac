//! What a survey's rows add up to.

use std::collections::BTreeMap;

use super::row::rounded;
use super::{Gauge, Row, Verdict};

/// How many seeds are kept as examples of a cause, and as the outliers of a gauge.
const EXAMPLES: usize = 5;
/// An outlier lies this many standard deviations from the mean.
const FAR: f64 = 3.0;
/// A quarter's danger starts from this many draws at the pool's mean, so that two unlucky runs do not put it first.
const PRIOR: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Spread {
    pub gauge: Gauge,
    pub mean: f64,
    pub deviation: f64,
    pub least: f64,
    pub median: f64,
    pub most: f64,
    pub count: usize,
    /// The seeds farthest out, the farthest first, each with its value.
    pub outliers: Vec<(u64, f64)>,
}

impl Spread {
    pub fn of(rows: &[Row], gauge: Gauge) -> Option<Self> {
        let mut values: Vec<(u64, f64)> = rows
            .iter()
            .filter_map(|row| Some((row.seed, row.get(gauge)?)))
            .collect();
        values.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (least, most, count) = (values.first()?.1, values.last()?.1, values.len());
        let median = (values[(count - 1) / 2].1 + values[count / 2].1) / 2.0;
        let mean = values.iter().map(|it| it.1).sum::<f64>() / count as f64;
        let deviation =
            (values.iter().map(|it| (it.1 - mean).powi(2)).sum::<f64>() / count as f64).sqrt();
        values
            .retain(|it| !gauge.is_rate() && least < most && (it.1 - mean).abs() > FAR * deviation);
        values.sort_by(|a, b| (b.1 - mean).abs().total_cmp(&(a.1 - mean).abs()));
        values.truncate(EXAMPLES);
        let [mean, deviation, median] = [mean, deviation, median].map(rounded);
        Some(Self {
            gauge,
            mean,
            deviation,
            least,
            median,
            most,
            count,
            outliers: values,
        })
    }

    /// Whether the means of two surveys differ by more than chance would make them, 19 times in 20.
    pub fn differs_from(&self, other: &Self) -> bool {
        let variance = |it: &Self| it.deviation.powi(2) / it.count as f64;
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
    pub fn win_rate(&self) -> f64 {
        self.won as f64 / (self.won + self.lost + self.timeouts) as f64
    }
}

impl std::fmt::Display for Runs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [rate, low, high] =
            [self.win_rate(), self.interval.0, self.interval.1].map(|share| share * 100.0);
        write!(
            f,
            "wins {rate:.1}% (95% interval {low:.1} to {high:.1}%): {} won, {} lost, {} timed out",
            self.won, self.lost, self.timeouts
        )
    }
}

/// How a quarter played, on average, each time that it was drawn.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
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

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub spreads: Vec<Spread>,
    pub failures: Vec<Cause>,
    pub runs: Option<Runs>,
    /// The most dangerous first.
    pub quarters: Vec<QuarterReport>,
}

impl Report {
    pub fn of(rows: &[Row]) -> Self {
        let count = |verdict| {
            rows.iter()
                .filter(|row| row.played.as_ref().is_some_and(|it| it.verdict == verdict))
                .count()
        };
        let [won, lost, timeouts] = [Verdict::Won, Verdict::Lost, Verdict::Timeout].map(count);
        let losses = causes(rows, |row| {
            row.played
                .as_ref()
                .filter(|it| it.verdict == Verdict::Lost)
                .map(|it| &it.cause[..])
        });
        Self {
            spreads: Gauge::all()
                .filter_map(|gauge| Spread::of(rows, gauge))
                .collect(),
            // What follows a semicolon is how near this one seed came.
            failures: causes(rows, |row| row.failure.as_ref()?.split([';', ',']).next()),
            runs: (won + lost + timeouts > 0).then(|| Runs {
                won,
                lost,
                timeouts,
                interval: wilson(won, won + lost + timeouts),
                losses,
            }),
            quarters: quarters(rows),
        }
    }

    pub fn spread(&self, gauge: Gauge) -> Option<&Spread> {
        self.spreads.iter().find(|spread| spread.gauge == gauge)
    }
}

pub(super) fn wilson(wins: usize, runs: usize) -> (f64, f64) {
    const Z: f64 = 1.96;
    let (n, share) = (runs as f64, wins as f64 / runs as f64);
    let (middle, half) = (
        share + Z * Z / (2.0 * n),
        Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt(),
    );
    (
        rounded((middle - half) / (1.0 + Z * Z / n)),
        rounded((middle + half) / (1.0 + Z * Z / n)),
    )
}

fn causes(rows: &[Row], of: impl Fn(&Row) -> Option<&str>) -> Vec<Cause> {
    let mut seeds: BTreeMap<&str, Vec<u64>> = BTreeMap::new();
    rows.iter().for_each(|row| {
        of(row)
            .into_iter()
            .for_each(|cause| seeds.entry(cause).or_default().push(row.seed))
    });
    let cause = |(cause, seeds): (&str, Vec<u64>)| Cause {
        cause: cause.to_owned(),
        count: seeds.len(),
        seeds: seeds.into_iter().take(EXAMPLES).collect(),
    };
    let mut causes: Vec<Cause> = seeds.into_iter().map(cause).collect();
    causes.sort_by_key(|cause| std::cmp::Reverse(cause.count));
    causes
}

fn quarters(rows: &[Row]) -> Vec<QuarterReport> {
    let mut sums: BTreeMap<&str, QuarterReport> = BTreeMap::new();
    for (row, (position, quarter)) in rows
        .iter()
        .flat_map(|row| row.quarters.iter().enumerate().map(move |it| (row, it)))
    {
        let sum = sums.entry(&quarter.name).or_default();
        sum.drawn += 1;
        sum.reward += quarter.reward as f64;
        if let Some(played) = &row.played {
            sum.danger += f64::from(played.damage_in[position]);
            sum.deaths += f64::from(played.fell_in == Some(position));
        }
    }
    let pool = sums.values().map(|sum| sum.danger).sum::<f64>()
        / sums.values().map(|sum| sum.drawn as f64).sum::<f64>();
    let mean = |(name, sum): (&str, QuarterReport)| {
        let danger = rounded((sum.danger + PRIOR * pool) / (sum.drawn as f64 + PRIOR));
        let [deaths, reward] =
            [sum.deaths, sum.reward].map(|total| rounded(total / sum.drawn as f64));
        QuarterReport {
            name: name.to_owned(),
            drawn: sum.drawn,
            danger,
            deaths,
            reward,
        }
    };
    let mut quarters: Vec<QuarterReport> = sums.into_iter().map(mean).collect();
    quarters.sort_by(|a, b| b.danger.total_cmp(&a.danger));
    quarters
}
