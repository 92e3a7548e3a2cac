//! Which assets declare the fields that a prefab gives values to, and which values do not suit them.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Asset, CACHES, CustomField, Entry, Id, Kind, Library, Placement, Prefab, Preset, Ref,
    Reference, Table, Tile, Values,
};
use crate::error::{Error, unknown};
use crate::grid::Pos;

impl Library {
    /// The fields that an asset declares. One that is missing has none.
    pub fn custom_fields(&self, id: &Id) -> &[CustomField] {
        self.asset(id).map_or(&[], Asset::custom_fields)
    }

    /// Some entries, and those of every table under them, at any depth and in any garrison.
    pub fn entries_under<'a>(&'a self, entries: &'a [Entry]) -> Vec<&'a Entry> {
        let mut all: Vec<&Entry> = entries.iter().collect();
        let mut seen = BTreeSet::new();
        let mut next = 0;
        while let Some(entry) = all.get(next) {
            let tables = match &entry.what {
                Placement::Table(table) => vec![table.clone()],
                Placement::Cache => self.cache_tables(),
                _ => Vec::new(),
            };
            for name in tables {
                if seen.insert(name.id())
                    && let Ok(table) = self.get(&name)
                {
                    all.extend(&table.entries);
                }
            }
            next += 1;
        }
        all
    }

    fn cache_tables(&self) -> Vec<Ref<Table>> {
        let garrisons = self
            .all::<Preset>()
            .filter_map(|(_, preset)| preset.map.garrison());
        let named = garrisons.map(|garrison| garrison.cache_table.clone());
        named.chain([Ref::to(CACHES)]).collect()
    }

    /// The assets whose fields a reference's values can be for, on one cell of a prefab: the
    /// creatures and features that it may place or, if there are none, the machine or the tile there.
    pub fn field_owners(&self, prefab: &Prefab, reference: &Reference, at: Pos) -> BTreeSet<Id> {
        let entries = self.entries_under(&reference.place);
        let mut owners: BTreeSet<Id> = entries
            .iter()
            .filter_map(|entry| entry.what.asset())
            .collect();
        if owners.is_empty() {
            owners.extend(self.painted_at(prefab, at));
        }
        owners
    }

    /// The machine on a cell of a prefab, or else its tile.
    fn painted_at(&self, prefab: &Prefab, at: Pos) -> Option<Id> {
        if let Some((name, _)) = self.machine_with_glyph(prefab.machines.at(at)) {
            return Some(Id::new(Kind::Machine, name));
        }
        let glyph = prefab.terrain.at(at);
        let (name, _) = self.all::<Tile>().find(|(_, tile)| tile.glyph == glyph)?;
        Some(Id::new(Kind::Tile, name))
    }

    /// The values of a prefab, and of its references, that no field takes. Each has the cells
    /// that it is painted on; the prefab's own have none.
    pub fn value_faults(&self, prefab: &Prefab) -> Vec<(Vec<Pos>, Error)> {
        let own = unsuitable(&prefab.values, &prefab.fields.iter().collect::<Vec<_>>());
        let mut faults: Vec<_> = own.into_iter().map(|error| (Vec::new(), error)).collect();
        for (&letter, reference) in prefab.refs.iter() {
            for other in reference
                .also
                .iter()
                .filter(|other| self.contains(&other.feature.id()))
            {
                let fields: Vec<_> = self.custom_fields(&other.feature.id()).iter().collect();
                for error in unsuitable(&other.values, &fields) {
                    let cells = prefab
                        .script
                        .cells_by_mark()
                        .remove(&letter)
                        .unwrap_or_default();
                    faults.push((cells, error.within(&other.feature)));
                }
            }
        }
        if prefab
            .refs
            .values()
            .all(|reference| reference.values.is_empty())
        {
            return faults;
        }

        for (letter, cells) in prefab.script.cells_by_mark() {
            let Some(reference) = prefab
                .refs
                .get(&letter)
                .filter(|reference| !reference.values.is_empty())
            else {
                continue;
            };
            let mut by_owners: BTreeMap<BTreeSet<Id>, Vec<Pos>> = BTreeMap::new();
            for at in cells {
                by_owners
                    .entry(self.field_owners(prefab, reference, at))
                    .or_default()
                    .push(at);
            }
            for (owners, cells) in by_owners {
                // A name that means nothing is an error of its own.
                if owners.iter().any(|owner| !self.contains(owner)) {
                    continue;
                }
                let fields: Vec<_> = owners
                    .iter()
                    .flat_map(|owner| self.custom_fields(owner))
                    .collect();
                let names: Vec<&str> = owners.iter().map(|owner| owner.name.as_str()).collect();
                for error in unsuitable(&reference.values, &fields) {
                    faults.push((cells.clone(), error.within(names.join(" or "))));
                }
            }
        }
        faults
    }
}

impl Preset {
    /// Its values that no field of its own takes.
    pub(crate) fn value_faults(&self) -> Vec<Error> {
        let mut faults = unsuitable(&self.values, &self.fields.iter().collect::<Vec<_>>());
        for field in self.fields.iter().filter(|field| field.kind.is_pointer()) {
            let cause = Error::new("a preset has no cells for a point or a link to lead to");
            faults.push(cause.within(format!("field \"{}\"", field.name)));
        }
        faults
    }
}

/// A value has to suit every field of its name, and there has to be one.
fn unsuitable(values: &Values, fields: &[&CustomField]) -> Vec<Error> {
    let mut faults = Vec::new();
    for (name, value) in values.iter() {
        let mut named = fields.iter().filter(|field| field.name == *name).peekable();
        if named.peek().is_none() {
            faults.push(unknown(
                "field",
                name,
                fields.iter().map(|field| &field.name),
            ));
        } else if let Some(error) = named.find_map(|field| field.check(value).err()) {
            faults.push(error.within(format!("field \"{name}\"")));
        }
    }
    faults
}
