//! A piece cut from a prefab: what the clipboard and the stamp brush hold.

use std::collections::{BTreeMap, BTreeSet};

use crate::content::{
    ACCESS, Layer, LayerId, Layers, Prefab, Reference, References, Role, WALL_GLYPH,
};
use crate::error::{Result, fail};
use crate::grid::{BitGrid, Pos, Rect, Size, Transform};
use crate::limits::PREFAB_SIDE;

/// A prefab's layers, and the references that its script needs. Blank cells leave what is under them.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(Box<Prefab>);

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
        // What it points at comes too, so that a paste can tell whether that is still the same thing.
        let painted = clip.painted_letters();
        let references = painted.iter().filter_map(|letter| prefab.refs.get(letter));
        let needed = references
            .flat_map(Reference::mentions)
            .chain(painted.iter().copied());
        *clip.refs = needed
            .filter_map(|letter| Some((letter, prefab.refs.get(&letter)?.clone())))
            .collect();
        Some(Self(Box::new(clip)))
    }

    pub fn of(stamp: &Prefab) -> Self {
        Self(Box::new(stamp.clone()))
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
        Ok(Self(Box::new(Prefab::with_terrain(Role::Stamp, terrain))))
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
        Self(Box::new(self.0.transformed(transform)))
    }

    /// The same clip with fresh letters wherever a prefab already means something else by one, and
    /// for things that are pointed at, so that a copy takes no link from its original.
    #[must_use]
    pub fn fitted_to(&self, prefab: &Prefab) -> Self {
        if self.0.refs.is_empty() {
            return self.clone();
        }
        let renamed = self.renames_for(prefab);
        let rename = |letter: char| renamed.get(&letter).copied().unwrap_or(letter);
        let refs = self.0.refs.iter().map(|(&letter, reference)| {
            let mut reference = reference.clone();
            reference.repoint(&|target| Some(rename(target)));
            (rename(letter), reference)
        });
        Self(Box::new(Prefab {
            script: Layer::from_fn(self.size(), |pos| rename(self.0.script.at(pos))),
            refs: References(refs.collect()),
            ..Prefab::clone(&self.0)
        }))
    }

    /// A new letter for each of the clip's that clashes with the prefab's.
    fn renames_for(&self, prefab: &Prefab) -> BTreeMap<char, char> {
        let (ours, theirs) = (self.0.painted_letters(), prefab.painted_letters());
        let pointed_at: BTreeSet<char> = self.0.mentions().chain(prefab.mentions()).collect();
        let our_targets: BTreeSet<char> = self.0.mentions().collect();
        let mut unused = prefab
            .free_letters()
            .filter(|letter| !self.0.refs.contains_key(letter));

        let mut renamed: BTreeMap<char, char> = BTreeMap::new();
        // A reference that points at a renamed letter has changed too, so this runs until none does.
        loop {
            let before = renamed.len();
            for (&letter, reference) in self.0.refs.iter() {
                let Some(known) = prefab
                    .refs
                    .get(&letter)
                    .filter(|_| letter != ACCESS && !renamed.contains_key(&letter))
                else {
                    continue;
                };
                let is_second_target = pointed_at.contains(&letter)
                    && ours.contains(&letter)
                    && theirs.contains(&letter);
                let has_changed = ours.contains(&letter)
                    && reference
                        .mentions()
                        .any(|target| renamed.contains_key(&target));
                if known == reference && !is_second_target && !has_changed {
                    continue;
                }
                // Only what points at nothing, and what nothing points at, can share a letter.
                let stands_alone =
                    !our_targets.contains(&letter) && reference.mentions().next().is_none();
                let twin = prefab.refs.iter().find(|&(other, known)| {
                    stands_alone
                        && known == reference
                        && !pointed_at.contains(other)
                        && !self.0.refs.contains_key(other)
                });
                let new = twin.map(|(&other, _)| other).or_else(|| unused.next());
                renamed.insert(letter, new.unwrap_or(letter));
            }
            if renamed.len() == before {
                return renamed;
            }
        }
    }
}
