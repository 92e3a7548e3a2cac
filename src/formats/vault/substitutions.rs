//! Crawl's `SUBST`, `NSUBST` and `SHUFFLE`, worked out into a roll for each glyph that they touch.

use std::collections::BTreeMap;

use crate::formats::drawn::{GlyphRoll, Manner};
use crate::grid::Pos;

/// The weight of a glyph that states none.
const USUAL_WEIGHT: f64 = 10.0;
/// A shuffle of more blocks is done by rotation alone.
const MOST_PERMUTED: usize = 5;
/// Substitutions within substitutions multiply.
const MOST_OUTCOMES: usize = 1000;
const MOST_ROLLS: usize = 500;
/// In bytes. Each glyph that a substitution names gets outcomes of its own.
const LONGEST_SUBSTITUTION: usize = 8192;

type Outcomes = Vec<(char, f64)>;

/// A vault's cells, as the directives so far have left them.
pub struct Substitutions {
    rolls: Vec<GlyphRoll>,
    /// How many names have been given to shared rolls.
    names: usize,
    /// The directive in hand could be followed only roughly.
    is_rough: bool,
}

impl GlyphRoll {
    /// All that it can give.
    pub fn glyphs(&self) -> impl Iterator<Item = char> {
        let rest = match self.manner {
            Manner::Counted(_, rest) => Some(rest),
            _ => None,
        };
        self.outcomes.iter().map(|&(glyph, _)| glyph).chain(rest)
    }

    /// The glyph that it always gives, if there is one.
    fn settled(&self) -> Option<char> {
        let first = self.glyphs().next()?;
        self.glyphs().all(|glyph| glyph == first).then_some(first)
    }
}

impl Substitutions {
    pub fn new(cells_of: BTreeMap<char, Vec<Pos>>) -> Self {
        let unrolled = |(glyph, cells)| GlyphRoll {
            glyph,
            cells,
            outcomes: vec![(glyph, 1.0)],
            manner: Manner::EachCell,
        };
        Self {
            rolls: cells_of.into_iter().map(unrolled).collect(),
            names: 0,
            is_rough: false,
        }
    }

    /// Carries out a line if it is one of the three. Gives a remark if that could not be done exactly.
    pub fn follow(&mut self, line: &str) -> Option<String> {
        let (directive, rest) = line.split_once(':')?;
        let follow = match directive {
            "SUBST" => Self::substitute,
            "NSUBST" => Self::count,
            "SHUFFLE" => Self::shuffle,
            _ => return None,
        };
        self.is_rough = false;
        // A comma is a glyph too, unless it is followed by another whole substitution.
        let parts: Vec<&str> = rest.split(',').map(str::trim).collect();
        let is_list = parts.iter().all(|part| {
            !part.is_empty() && (directive == "SHUFFLE" || split_assignment(part).is_some())
        });
        let parts = if is_list { parts } else { vec![rest.trim()] };
        if !parts.into_iter().all(|part| {
            part.len() <= LONGEST_SUBSTITUTION
                && self.rolls.len() < MOST_ROLLS
                && follow(self, part).is_some()
        }) {
            return Some(format!(
                "\"{line:.60}\" is not understood, and is left in the notes"
            ));
        }
        self.is_rough
            .then(|| format!("\"{line:.60}\" is followed only roughly, so look over its rolls"))
    }

    /// The rolls of the glyphs that do not stay as they are drawn.
    pub fn finish(mut self) -> Vec<GlyphRoll> {
        self.rolls
            .retain(|roll| roll.settled() != Some(roll.glyph) && !roll.cells.is_empty());
        self.rolls
    }

    fn new_name(&mut self) -> Manner {
        self.names += 1;
        Manner::Shared(format!("roll {}", self.names))
    }

    /// Wherever a glyph of `table` comes up, its outcomes come up in its place.
    fn replace(&mut self, table: &BTreeMap<char, Outcomes>, manner: &Manner) {
        for roll in &mut self.rolls {
            if let Some(outcomes) = roll.settled().and_then(|glyph| table.get(&glyph)) {
                (roll.outcomes, roll.manner) = (outcomes.clone(), manner.clone());
                continue;
            }
            let is_by_cell = |manner: &Manner| !matches!(manner, Manner::Shared(_));
            let mut replaced = Vec::new();
            for &(glyph, weight) in &roll.outcomes {
                let Some(outcomes) = table.get(&glyph) else {
                    replaced.push((glyph, weight));
                    continue;
                };
                self.is_rough |=
                    outcomes.len() > 1 && !(is_by_cell(manner) && is_by_cell(&roll.manner));
                if replaced.len() >= MOST_OUTCOMES {
                    continue;
                }
                let total: f64 = outcomes.iter().map(|(_, share)| share).sum();
                replaced.extend(
                    outcomes
                        .iter()
                        .map(|&(glyph, share)| (glyph, weight * share / total)),
                );
            }
            replaced.truncate(MOST_OUTCOMES);
            roll.outcomes = replaced;
            if let Manner::Counted(_, rest) = &mut roll.manner
                && let Some(outcomes) = table.get(rest)
            {
                self.is_rough |= outcomes.len() > 1;
                *rest = likeliest(outcomes);
            }
        }
    }

    /// `ab = cd:5 e` rolls for each cell, and `ab : cd` once for each of a and b.
    fn substitute(&mut self, text: &str) -> Option<()> {
        let (glyphs, is_once, outcomes) = split_assignment(text)?;
        let outcomes = parse_outcomes(outcomes)?;
        if !is_once {
            let table = glyphs
                .chars()
                .map(|glyph| (glyph, outcomes.clone()))
                .collect();
            self.replace(&table, &Manner::EachCell);
        }
        for glyph in glyphs.chars().filter(|_| is_once) {
            let manner = self.new_name();
            self.replace(&[(glyph, outcomes.clone())].into(), &manner);
        }
        Some(())
    }

    /// `abc` permutes three glyphs, and `ab/cd` two blocks of them.
    fn shuffle(&mut self, text: &str) -> Option<()> {
        let glyphs = |block: &str| {
            block
                .chars()
                .filter(|glyph| !glyph.is_whitespace())
                .collect::<Vec<char>>()
        };
        let blocks: Vec<Vec<char>> = if text.contains('/') {
            text.split('/').map(glyphs).collect()
        } else {
            glyphs(text).into_iter().map(|glyph| vec![glyph]).collect()
        };
        if blocks.len() > MOST_ROLLS || blocks.iter().any(|block| block.len() != blocks[0].len()) {
            return None;
        }
        let orders = orders(blocks.len());
        let mut table = BTreeMap::new();
        for (index, block) in blocks.iter().enumerate() {
            for (position, &glyph) in block.iter().enumerate() {
                table.insert(
                    glyph,
                    orders
                        .iter()
                        .map(|order| (blocks[order[index]][position], 1.0))
                        .collect(),
                );
            }
        }
        let manner = self.new_name();
        self.replace(&table, &manner);
        Some(())
    }

    /// `a = 2:b / 1:cd / *:.` makes two of the cells b, one c or d, and the rest floor.
    fn count(&mut self, text: &str) -> Option<()> {
        let (glyphs, _, terms) = split_assignment(text)?;
        let mut terms: Vec<(Option<usize>, Outcomes)> =
            terms.split('/').map(parse_term).collect::<Option<_>>()?;
        let rest = terms
            .pop_if(|(count, _)| count.is_none())
            .map(|(_, outcomes)| outcomes);
        let is_wanted =
            |roll: &mut GlyphRoll| roll.settled().is_some_and(|glyph| glyphs.contains(glyph));
        let taken: Vec<GlyphRoll> = self.rolls.extract_if(.., is_wanted).collect();
        let mut cells: Vec<Pos> = taken.iter().flat_map(|roll| roll.cells.clone()).collect();
        cells.sort();
        let counts = || {
            terms
                .iter()
                .map(|(count, _)| count.unwrap_or(1).min(cells.len()))
        };
        let own = glyphs.chars().next()?;
        let unused = rest.as_ref().map_or(own, |rest| likeliest(rest));
        // What is rolled already has no count to keep, so each term gets its share of the cells as odds.
        let is_rolled = |roll: &&GlyphRoll| roll.glyphs().any(|glyph| glyphs.contains(glyph));
        if let Some(most) = self
            .rolls
            .iter()
            .filter(is_rolled)
            .map(|roll| roll.cells.len())
            .max()
        {
            let (mut odds, mut left) = (Vec::new(), most);
            for (count, outcomes) in &terms {
                let taken = count.unwrap_or(1).min(left);
                left -= taken;
                odds.push((likeliest(outcomes), taken as f64));
            }
            odds.push((unused, left as f64));
            odds.retain(|&(_, share)| share > 0.0);
            self.replace(
                &glyphs.chars().map(|glyph| (glyph, odds.clone())).collect(),
                &Manner::EachCell,
            );
            self.is_rough = true;
        }
        self.is_rough |= terms.len() > 1 || rest.as_ref().is_some_and(|rest| rest.len() > 1);

        // A reference has one count, so the cells are dealt out among the terms, in proportion.
        let turns: Vec<usize> = counts()
            .enumerate()
            .flat_map(|(term, count)| std::iter::repeat_n(term, count))
            .take(cells.len())
            .collect();
        let mut dealt = vec![Vec::new(); terms.len().max(1)];
        for (index, &at) in cells.iter().enumerate() {
            dealt[turns.get(index % turns.len().max(1)).copied().unwrap_or(0)].push(at);
        }
        let glyph = taken.first().map_or(own, |roll| roll.glyph);
        if terms.is_empty() {
            self.rolls.push(GlyphRoll {
                glyph,
                cells,
                outcomes: rest?,
                manner: Manner::EachCell,
            });
            return Some(());
        }
        for ((count, outcomes), cells) in terms.into_iter().zip(dealt) {
            self.rolls.push(GlyphRoll {
                glyph,
                cells,
                outcomes,
                manner: Manner::Counted(count.unwrap_or(1), unused),
            });
        }
        Some(())
    }
}

/// The glyphs on the left, whether the sign is a colon, and what is on the right. The first glyph may itself be a sign.
fn split_assignment(text: &str) -> Option<(&str, bool, &str)> {
    let (at, sign) = text
        .char_indices()
        .skip(1)
        .find(|(_, sign)| matches!(sign, '=' | ':'))?;
    Some((text[..at].trim(), sign == ':', text[at + 1..].trim()))
}

/// Words of glyphs, of which one may be a single glyph and its weight, as `w:5` is.
fn parse_outcomes(text: &str) -> Option<Outcomes> {
    let mut outcomes = Vec::new();
    for word in text.split_whitespace() {
        let weighted = word
            .rsplit_once(':')
            .and_then(|(glyphs, weight)| Some((glyphs, weight.parse::<u32>().ok()?)));
        let (glyphs, weight) = weighted.map_or((word, USUAL_WEIGHT), |(glyphs, weight)| {
            (glyphs, weight.into())
        });
        outcomes.extend(
            glyphs
                .chars()
                .filter(|_| weight > 0.0)
                .map(|glyph| (glyph, weight)),
        );
    }
    (1..=MOST_OUTCOMES)
        .contains(&outcomes.len())
        .then_some(outcomes)
}

/// A term's count, unless that is `*` or left out, and its glyphs.
fn parse_term(text: &str) -> Option<(Option<usize>, Outcomes)> {
    match split_assignment(text.trim()) {
        Some(("*", _, glyphs)) => Some((None, parse_outcomes(glyphs)?)),
        Some((count, _, glyphs)) if count.parse::<usize>().is_ok() => {
            Some((count.parse().ok(), parse_outcomes(glyphs)?))
        }
        _ => Some((None, parse_outcomes(text)?)),
    }
}

fn likeliest(outcomes: &[(char, f64)]) -> char {
    let heaviest = outcomes
        .iter()
        .rev()
        .max_by(|one, other| one.1.total_cmp(&other.1));
    heaviest.map_or('.', |&(glyph, _)| glyph)
}

/// The orders that some blocks can be put in.
fn orders(count: usize) -> Vec<Vec<usize>> {
    if count > MOST_PERMUTED {
        return (0..count)
            .map(|by| (0..count).map(|index| (index + by) % count).collect())
            .collect();
    }
    let mut orders = vec![Vec::new()];
    for item in 0..count {
        let with_item = |order: &Vec<usize>, at| [&order[..at], &[item], &order[at..]].concat();
        orders = orders
            .iter()
            .flat_map(|order| (0..=item).rev().map(move |at| with_item(order, at)))
            .collect();
    }
    orders
}
