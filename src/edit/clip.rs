//! A piece cut from a prefab: what the clipboard and the stamp brush hold.

use std::collections::BTreeMap;

use crate::content::{
    ACCESS, Layer, LayerId, Layers, Prefab, Reference, References, Role, WALL_GLYPH, script_letters,
};
use crate::error::{Result, fail};
use crate::grid::{BitGrid, Pos, Rect, Size, Transform};
use crate::limits::PREFAB_SIDE;

/// A prefab's layers, and the references that its script needs. Blank cells leave what is under them.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(Prefab);

impl Clip {
    /// Copies some cells of some layers.
    pub fn copy_from(prefab: &Prefab, cells: &BitGrid, layers: Layers<bool>) -> Option<Self> {
        let bounds = Rect::bounding(cells.iter())?;
        let mut clip =
            Prefab::with_terrain(Role::Stamp, Layer::filled(bounds.size(), Layer::BLANK));
        for layer in LayerId::ALL.into_iter().filter(|&layer| layers[layer]) {
            for pos in cells.iter() {
                clip[layer].set(pos - bounds.min, prefab[layer].at(pos));
            }
        }
        for (index, layer) in (0..).zip(&prefab.decoration) {
            let mut copy = layer.emptied(bounds.size());
            if layers[LayerId::Decoration(index)] {
                copy.paste(layer, bounds.min * -1, |cell| cells.get(cell + bounds.min));
            }
            clip.decoration.push(copy);
        }
        while clip
            .decoration
            .pop_if(|layer| layer.decals.is_empty())
            .is_some()
        {}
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
        while rows.last().is_some_and(|row| row.trim().is_empty()) {
            rows.pop();
        }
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
        let terrain = terrain.reframed(size, Pos::default(), WALL_GLYPH);
        Ok(Self(Prefab::with_terrain(Role::Stamp, terrain)))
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
        let renamed = self.renames_for(prefab);
        let rename = |letter: char| renamed.get(&letter).copied().unwrap_or(letter);
        let refs = self.0.refs.iter().map(|(&letter, reference)| {
            let mut reference = reference.clone();
            reference.route = reference.route.chars().map(rename).collect();
            for trigger in &mut reference.triggers {
                trigger.target = rename(trigger.target);
            }
            (rename(letter), reference)
        });
        Self(Prefab {
            script: Layer::from_fn(self.size(), |pos| rename(self.0.script.at(pos))),
            refs: References(refs.collect()),
            ..self.0.clone()
        })
    }

    /// A new letter for each of the clip's that clashes with the prefab's.
    fn renames_for(&self, prefab: &Prefab) -> BTreeMap<char, char> {
        let mut unused = script_letters().filter(|letter| {
            !prefab.refs.contains_key(letter) && !self.0.refs.contains_key(letter)
        });
        let mut renamed = BTreeMap::new();
        // A reference that points at a renamed letter has changed too, so this runs until none does.
        while let Some((letter, ours)) = self.next_clash(prefab, &renamed) {
            let new_letter = self
                .equivalent_letter(prefab, ours)
                .or_else(|| unused.next())
                .unwrap_or(letter);
            renamed.insert(letter, new_letter);
        }
        renamed
    }

    /// The first letter not yet renamed by which the prefab means something else.
    fn next_clash(
        &self,
        prefab: &Prefab,
        renamed: &BTreeMap<char, char>,
    ) -> Option<(char, &Reference)> {
        for (&letter, ours) in self.0.refs.iter() {
            if letter == ACCESS || renamed.contains_key(&letter) {
                continue;
            }
            if let Some(theirs) = prefab.refs.get(&letter)
                && (theirs != ours || ours.mentions().any(|target| renamed.contains_key(&target)))
            {
                return Some((letter, ours));
            }
        }
        None
    }

    /// A letter that the clip does not use, and by which the prefab already means the same.
    fn equivalent_letter(&self, prefab: &Prefab, ours: &Reference) -> Option<char> {
        // The letters that it points at may mean something else in the prefab.
        if ours.mentions().next().is_some() {
            return None;
        }
        prefab
            .refs
            .iter()
            .find(|&(letter, theirs)| theirs == ours && !self.0.refs.contains_key(letter))
            .map(|(&letter, _)| letter)
    }
}
