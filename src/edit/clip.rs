//! A piece cut from a prefab: what the clipboard and the stamp brush hold.

use std::collections::BTreeMap;

use crate::content::{
    ACCESS, Layer, LayerId, Layers, Prefab, Reference, Role, WALL_GLYPH, script_letters,
};
use crate::error::{Result, fail};
use crate::grid::{BitGrid, Pos, Rect, Size, Transform};
use crate::limits::PREFAB_SIDE;

/// All three layers, and the references that its script needs. Blank cells leave what is under them.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(Prefab);

impl Clip {
    /// Copies some cells of some layers.
    pub fn cut_from(prefab: &Prefab, cells: &BitGrid, layers: Layers<bool>) -> Option<Self> {
        let bounds = Rect::bounding(cells.iter())?;
        let mut clip =
            Prefab::with_terrain(Role::Stamp, Layer::filled(bounds.size(), Layer::BLANK));
        for layer in LayerId::ALL.into_iter().filter(|&layer| layers[layer]) {
            cells
                .iter()
                .for_each(|pos| clip[layer].set(pos - bounds.min, prefab[layer].at(pos)));
        }
        *clip.refs = clip
            .script
            .marks()
            .filter_map(|(_, letter)| Some((letter, prefab.refs.get(&letter)?.clone())))
            .collect();
        Some(Self(clip))
    }

    pub fn of(stamp: &Prefab) -> Self {
        Self(stamp.clone())
    }

    /// Plain text as terrain. Short rows are filled out with wall, and spaces leave what is there.
    pub fn from_text(text: &str) -> Result<Self> {
        let mut rows: Vec<String> = text
            .trim_start_matches('\u{feff}')
            .lines()
            .skip_while(|row| row.trim().is_empty())
            .map(str::to_owned)
            .collect();
        rows.truncate(
            rows.iter()
                .rposition(|row| !row.trim().is_empty())
                .map_or(0, |last| last + 1),
        );
        if let Some(row) = rows.iter().position(|row| row.contains('\t')) {
            fail!(
                "row {} of the text has a tab, which could be any number of cells; use spaces",
                row + 1
            );
        }
        let terrain = Layer::from(rows);
        let size = terrain.size();
        if size.area() == 0 || size.width.max(size.height) > PREFAB_SIDE {
            fail!(
                "the text is {size}, and must be from 1×1 up to the limit of {PREFAB_SIDE}×{PREFAB_SIDE}"
            );
        }
        Ok(Self(Prefab::with_terrain(
            Role::Stamp,
            terrain.reframed(size, Pos::default(), WALL_GLYPH),
        )))
    }

    /// Its terrain, for other programs.
    pub fn to_text(&self) -> String {
        Vec::<String>::from(self.0.terrain.clone()).join("\n") + "\n"
    }

    pub fn prefab(&self) -> &Prefab {
        &self.0
    }

    pub fn size(&self) -> Size {
        self.0.size()
    }

    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        Self(self.0.transformed(transform))
    }

    /// The same clip with fresh letters wherever a prefab already means something else by one.
    #[must_use]
    pub fn fitted_to(&self, prefab: &Prefab) -> Self {
        let mut fresh = script_letters().filter(|letter| {
            !prefab.refs.contains_key(letter) && !self.0.refs.contains_key(letter)
        });
        let mut renamed = BTreeMap::new();
        // A reference that points at a renamed letter has changed too, so this runs until none does.
        loop {
            let clashes = |(letter, own): &(&char, &Reference)| {
                let differs = |theirs: &Reference| {
                    theirs != *own || own.mentions().any(|target| renamed.contains_key(&target))
                };
                **letter != ACCESS
                    && !renamed.contains_key(*letter)
                    && prefab.refs.get(letter).is_some_and(differs)
            };
            let Some((&letter, own)) = self.0.refs.iter().find(clashes) else {
                break;
            };
            let twin = prefab.refs.iter().find(|(other, theirs)| {
                *theirs == own
                    && own.mentions().next().is_none()
                    && !self.0.refs.contains_key(other)
            });
            renamed.insert(
                letter,
                twin.map(|(&twin, _)| twin)
                    .or_else(|| fresh.next())
                    .unwrap_or(letter),
            );
        }
        let new = |letter: char| renamed.get(&letter).copied().unwrap_or(letter);
        let reletter = |(&letter, reference): (&char, &Reference)| {
            let mut reference = Reference {
                route: reference.route.chars().map(new).collect(),
                ..reference.clone()
            };
            reference
                .triggers
                .iter_mut()
                .for_each(|trigger| trigger.target = new(trigger.target));
            (new(letter), reference)
        };
        let script = Layer::from_fn(self.size(), |pos| new(self.0.script.at(pos)));
        Self(Prefab {
            script,
            refs: crate::content::References(self.0.refs.iter().map(reletter).collect()),
            ..self.0.clone()
        })
    }
}
