//! Encounters: creatures mixed to reach a level.

use std::ops::RangeInclusive;

use crate::content::{Denizens, Formation, Library, Ref, Stance, Template};
use crate::error::{Result, fail};
use crate::level::Squad;
use crate::random::Rng;

/// How many levels it adds to double a group.
const DOUBLING: f64 = 2.0;

/// What a creature of a level weighs against one of level 0.
pub fn strength(level: i32) -> f64 {
    libm::exp2(f64::from(level) / DOUBLING)
}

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
            match denizens {
                Denizens::Type(kind) => {
                    return Err(crate::error::unknown(
                        "type of hostile species",
                        &kind.tag,
                        library
                            .all::<crate::content::Species>()
                            .flat_map(|(_, it)| &it.tags),
                    ));
                }
                Denizens::Template(template) => {
                    fail!("no hostile species has a tag that \"{template}\" is laid on")
                }
            }
        };
        let range = lowest..=level_of(f64::from(most) * strength(highest)).round() as i32;
        let target = target.clamp(lowest, *range.end());
        rng.shuffle(&mut species);

        // The stronger leads, and any others follow. A hit ends the search; gaps in a group's levels may allow none.
        let mut best = (i32::MAX, [(0, 1), (0, 0)]);
        let strengths: Vec<f64> = species.iter().map(|&(_, level)| strength(level)).collect();
        let worth_taking = |leader: usize, other: usize| {
            (strengths[leader] / f64::from(most)..=strengths[leader]).contains(&strengths[other])
        };
        let pairs = (0..species.len())
            .flat_map(|leader| (0..species.len()).map(move |other| (leader, other)));
        let mut counts: Vec<(i32, i32)> = (1..=most)
            .flat_map(|leaders| (0..=most - leaders).map(move |others| (leaders, others)))
            .collect();
        rng.shuffle(&mut counts);
        'search: for (leader, other) in pairs.filter(|&(leader, other)| worth_taking(leader, other))
        {
            for &(leaders, others) in counts
                .iter()
                .filter(|(_, others)| leader != other || *others == 0)
            {
                let level = level_of(
                    f64::from(leaders) * strengths[leader] + f64::from(others) * strengths[other],
                );
                let miss = (level.round() as i32 - target).abs();
                if miss < best.0 {
                    best = (miss, [(leader, leaders), (other, others)]);
                }
                if miss == 0 {
                    break 'search;
                }
            }
        }
        let group = |(index, count): (usize, i32)| Group {
            species: species[index].0.to_owned(),
            level: species[index].1,
            count,
        };
        let groups = best
            .1
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(group)
            .collect();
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
    pub fn arithmetic(&self) -> Vec<String> {
        let prefix = self
            .template
            .as_ref()
            .map(|template| format!("{template} "))
            .unwrap_or_default();
        let line = |group @ Group {
                        species,
                        level,
                        count,
                    }: &Group| {
            let together = level_of(group.strength());
            format!(
                "{count} × {prefix}{species} of level {level}: {level} + 2 × log2({count}) = {together:.1}"
            )
        };
        let parts: Vec<String> = self
            .groups
            .iter()
            .map(|it| format!("2^({:.1}/2)", level_of(it.strength())))
            .collect();
        let total = format!(
            "Together: 2 × log2({}) = {:.1}, level {}",
            parts.join(" + "),
            self.exact_level(),
            self.level()
        );
        self.groups.iter().map(line).chain([total]).collect()
    }
}
