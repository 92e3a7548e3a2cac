//! Encounters: creatures mixed to reach a level.

use std::ops::RangeInclusive;

use crate::content::{Denizens, Formation, Library, Ref, Species, Stance, Template};
use crate::error::{Error, Result, unknown};
use crate::level::Squad;
use crate::random::Rng;

/// How many levels it adds to double a group.
const DOUBLING: f64 = 2.0;

/// What a creature of a level weighs against one of level 0.
pub fn strength(level: i32) -> f64 {
    libm::exp2(f64::from(level) / DOUBLING)
}

/// The inverse of [`strength`].
fn level_of(strength: f64) -> f64 {
    DOUBLING * libm::log2(strength)
}

/// Some creatures of one species.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub species: String,
    /// The level of each, its template included.
    pub level: i32,
    pub count: i32,
}

impl Group {
    fn strength(&self) -> f64 {
        f64::from(self.count) * strength(self.level)
    }
}

/// One or two groups of creatures that are met together.
#[derive(Clone, Debug, PartialEq)]
pub struct Encounter {
    pub groups: Vec<Group>,
    pub template: Option<Ref<Template>>,
    /// The levels that these denizens can make.
    pub range: RangeInclusive<i32>,
}

impl Encounter {
    /// Mixes up to two species, `most` creatures in all, to the level nearest the target that they can make.
    pub fn build(
        library: &Library,
        denizens: &Denizens,
        target: i32,
        most: i32,
        rng: &mut Rng,
    ) -> Result<Self> {
        let mut species = denizens.species(library)?;
        let levels = || species.iter().map(|&(_, level)| level);
        let (Some(lowest), Some(highest)) = (levels().min(), levels().max()) else {
            return Err(no_species_error(library, denizens));
        };
        let range = lowest..=level_of(f64::from(most) * strength(highest)).round() as i32;
        let target = target.clamp(lowest, *range.end());
        rng.shuffle(&mut species);

        let strengths: Vec<f64> = species.iter().map(|&(_, level)| strength(level)).collect();
        let mix = Mix::nearest(&strengths, target, most, rng);
        let mut groups = Vec::new();
        for (index, count) in [(mix.leader, mix.leaders), (mix.follower, mix.followers)] {
            if count > 0 {
                let (name, level) = species[index];
                groups.push(Group {
                    species: name.to_owned(),
                    level,
                    count,
                });
            }
        }
        Ok(Self {
            groups,
            template: denizens.template().cloned(),
            range,
        })
    }

    fn exact_level(&self) -> f64 {
        level_of(self.groups.iter().map(Group::strength).sum())
    }

    pub fn level(&self) -> i32 {
        self.exact_level().round() as i32
    }

    /// One of its groups as a squad, in a random formation.
    pub fn squad(&self, group: &Group, stance: Stance, rng: &mut Rng) -> Squad {
        let formation = Formation::ALL[rng.below(Formation::ALL.len())];
        Squad {
            count: group.count,
            formation,
            template: self.template.clone(),
            ..Squad::lone(stance)
        }
    }

    /// How the level comes about, a step to a line.
    #[cfg(feature = "gui")]
    pub fn level_explanation(&self) -> Vec<String> {
        let prefix = self
            .template
            .as_ref()
            .map(|template| format!("{template} "))
            .unwrap_or_default();
        let mut lines = Vec::new();
        let mut terms = Vec::new();
        for group in &self.groups {
            let Group {
                species,
                level,
                count,
            } = group;
            let together = level_of(group.strength());
            lines.push(format!(
                "{count} × {prefix}{species} of level {level}: {level} + 2 × log2({count}) = {together:.1}"
    ));
            terms.push(format!("2^({together:.1}/2)"));
        }
        lines.push(format!(
            "Together: 2 × log2({}) = {:.1}, level {}",
            terms.join(" + "),
            self.exact_level(),
            self.level()
        ));
        lines
    }
}

/// Says why there is no species among some denizens.
fn no_species_error(library: &Library, denizens: &Denizens) -> Error {
    match denizens {
        Denizens::Type(kind) => {
            let tags = library
                .all::<Species>()
                .flat_map(|(_, species)| &species.tags);
            unknown("type of hostile species", &kind.tag, tags)
        }
        Denizens::Template(template) => Error::new(format!(
            "no hostile species has a tag that \"{template}\" is laid on"
        )),
    }
}

/// Two species, by their indices, and how many there are of each. The stronger leads.
#[derive(Clone, Copy)]
struct Mix {
    leader: usize,
    leaders: i32,
    follower: usize,
    followers: i32,
}

impl Mix {
    /// The first mix of at most `most` creatures that makes the target level. Gaps between the
    /// species' levels may allow none, and then it is the first that comes nearest.
    fn nearest(strengths: &[f64], target: i32, most: i32, rng: &mut Rng) -> Self {
        let mut counts: Vec<(i32, i32)> = (1..=most)
            .flat_map(|leaders| (0..=most - leaders).map(move |followers| (leaders, followers)))
            .collect();
        rng.shuffle(&mut counts);

        let mut best = Self {
            leader: 0,
            leaders: 1,
            follower: 0,
            followers: 0,
        };
        let mut least_miss = i32::MAX;
        for (leader, &leader_strength) in strengths.iter().enumerate() {
            let worth_taking = leader_strength / f64::from(most)..=leader_strength;
            for (follower, &follower_strength) in strengths.iter().enumerate() {
                if !worth_taking.contains(&follower_strength) {
                    continue;
                }
                for &(leaders, followers) in &counts {
                    if leader == follower && followers != 0 {
                        continue;
                    }
                    let total = f64::from(leaders) * leader_strength
                        + f64::from(followers) * follower_strength;
                    let miss = (level_of(total).round() as i32 - target).abs();
                    if miss < least_miss {
                        least_miss = miss;
                        best = Self {
                            leader,
                            leaders,
                            follower,
                            followers,
                        };
                    }
                    if miss == 0 {
                        return best;
                    }
                }
            }
        }
        best
    }
}
