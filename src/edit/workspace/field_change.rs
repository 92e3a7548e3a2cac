//! Changing or removing a declared field, so that every value of it follows.

use std::sync::Arc;

use crate::content::{Asset, CustomField, FieldKind, Id, Library, Prefab, Rgb, Value, Values};
use crate::edit::things;
use crate::error::Result;
use crate::grid::Pos;

#[derive(Clone, Debug, PartialEq)]
pub struct FieldChange {
    /// The asset that declares it.
    pub owner: Id,
    /// None if it is added.
    pub old: Option<CustomField>,
    /// None if it is removed.
    pub new: Option<CustomField>,
    /// Each choice that has another name now, with that name.
    pub renamed_choices: Vec<(String, String)>,
    /// Whether the feature that declares it shows it in the log: before, and after.
    pub shown: [bool; 2],
}

impl FieldChange {
    #[must_use]
    pub(super) fn reversed(&self) -> Self {
        let choices = self
            .renamed_choices
            .iter()
            .map(|(old, new)| (new.clone(), old.clone()));
        Self {
            owner: self.owner.clone(),
            old: self.new.clone(),
            new: self.old.clone(),
            renamed_choices: choices.collect(),
            shown: [self.shown[1], self.shown[0]],
        }
    }

    /// Refuses a declaration that a file could not hold.
    pub fn check(&self, library: &Library) -> Result<()> {
        let mut others = library.custom_fields(&self.owner).to_vec();
        others.retain(|field| !self.is_about(field));
        self.new
            .as_ref()
            .map_or(Ok(()), |new| new.check_declaration(&others))
    }

    fn is_about(&self, field: &CustomField) -> bool {
        self.old.as_ref().is_some_and(|old| old.name == field.name)
    }

    /// A line for each value in a library that would not come through whole.
    pub fn losses(&self, library: &Library) -> Vec<String> {
        let mut losses = Vec::from_iter(self.lost_default());
        for (id, asset) in library.assets() {
            let lost = self.apply(&id, &mut asset.clone(), library);
            losses.extend(lost.into_iter().map(|loss| format!("{}{loss}", id.name)));
        }
        losses
    }

    /// What has no value of its own has the default, and so changes with it.
    fn lost_default(&self) -> Option<String> {
        let (old, new) = self.old.as_ref().zip(self.new.as_ref())?;
        let (before, after) = (old.default_value()?, new.default_value());
        let is_meant = old.default.is_some()
            || matches!(old.kind, FieldKind::Choice(_))
            || old.kind == new.kind;
        let (carried, is_whole) = self.converted(&before, new);
        let is_kept = is_whole
            && carried
                == after
                    .as_ref()
                    .and_then(|after| self.as_declared(after, new));
        let after = after.map_or("nothing".to_owned(), |after| after.to_string());
        (is_meant && !is_kept).then(|| format!("the default: {before} becomes {after}"))
    }

    /// A value of a field in the form that conversion gives, so that 2 and 2.0 compare as equal.
    fn as_declared(&self, value: &Value, field: &CustomField) -> Option<Value> {
        let unrenamed = Self {
            renamed_choices: Vec::new(),
            ..self.clone()
        };
        unrenamed.converted(value, field).0
    }

    /// Whether any asset but its owner has a value that would change.
    pub fn reaches_others(&self, library: &Library) -> bool {
        library.assets().any(|(id, asset)| {
            let mut changed = asset.clone();
            self.apply(&id, &mut changed, library);
            id != self.owner && changed != *asset
        })
    }

    /// Makes one state of an asset follow, and says what it lost. `library` is from before the change.
    pub fn apply(&self, id: &Id, asset: &mut Asset, library: &Library) -> Vec<String> {
        let mut losses = Vec::new();
        if *id == self.owner {
            self.redeclare(asset);
        }
        match asset {
            Asset::Preset(preset) if *id == self.owner => {
                losses.extend(
                    self.carry(&mut Arc::make_mut(preset).values, false)
                        .map(|loss| format!(": {loss}")),
                );
            }
            Asset::Prefab(prefab) => {
                let before = prefab.clone();
                if *id == self.owner {
                    losses.extend(
                        self.carry(&mut Arc::make_mut(prefab).values, false)
                            .map(|loss| format!(": {loss}")),
                    );
                } else {
                    losses = self.carry_in_references(prefab, library);
                }
                if !Arc::ptr_eq(&before, prefab) {
                    things::tidy(&before, Arc::make_mut(prefab), None);
                }
            }
            Asset::Preset(preset) if !preset.own_prefabs().is_empty() => {
                for own in asset.prefabs_mut() {
                    let mut carried = Arc::new(own.clone());
                    losses.extend(self.carry_in_references(&mut carried, library));
                    let before = std::mem::replace(own, Arc::unwrap_or_clone(carried));
                    things::tidy(&before, own, None);
                }
            }
            _ => {}
        }
        losses
    }

    fn redeclare(&self, asset: &mut Asset) {
        let Some(fields) = asset.custom_fields_mut() else {
            return;
        };
        match (
            fields.iter().position(|field| self.is_about(field)),
            self.new.clone(),
        ) {
            (Some(index), Some(new)) => fields[index] = new,
            (Some(index), None) => _ = fields.remove(index),
            (None, Some(new)) if self.old.is_none() => fields.push(new),
            // This state is from before the field was declared.
            (None, _) => return,
        }
        if let Asset::Feature(feature) = asset
            && self.shown.contains(&true)
        {
            let shown = self.new.as_ref().filter(|_| self.shown[1]);
            Arc::make_mut(feature).shows =
                shown.map(|field| field.name.clone()).unwrap_or_default();
        }
    }

    fn carry_in_references(&self, prefab: &mut Arc<Prefab>, library: &Library) -> Vec<String> {
        let mut losses = Vec::new();
        let Some(old) = &self.old else { return losses };
        let before = prefab.clone();
        for (&letter, reference) in before
            .refs
            .iter()
            .filter(|(_, reference)| reference.values.contains_key(&old.name))
        {
            let cells = things::cells_with(&before, letter);
            // A reference that is painted nowhere still has what it places.
            let spots = cells
                .iter()
                .copied()
                .chain(cells.is_empty().then_some(Pos::new(-1, -1)));
            let mut owners: Vec<Id> = spots
                .flat_map(|at| library.field_owners(&before, reference, at))
                .collect();
            if !owners.contains(&self.owner) {
                continue;
            }
            owners.retain(|owner| *owner != self.owner);
            let is_shared = owners
                .iter()
                .flat_map(|owner| library.custom_fields(owner))
                .any(|field| self.is_about(field));
            let mut values = reference.values.clone();
            if let Some(loss) = self.carry(&mut values, is_shared) {
                losses.push(
                    cells
                        .first()
                        .map_or(format!(": {loss}"), |at| format!(" {at}: {loss}")),
                );
            }
            Arc::make_mut(prefab).refs.entry(letter).or_default().values = values;
        }
        losses
    }

    /// Carries one value over, and says what was lost of it. If it `is_shared` with another
    /// asset's field of the same name, that keeps it where it can.
    fn carry(&self, values: &mut Values, is_shared: bool) -> Option<String> {
        let old = self.old.as_ref()?;
        let value = if is_shared {
            values.get(&old.name).cloned()
        } else {
            values.remove(&old.name)
        }?;
        let Some(new) = &self.new else {
            return Some(format!("{} is lost", in_words(&value)));
        };
        let (carried, is_whole) = self.converted(&value, new);
        let loss = (!is_whole).then(|| match &carried {
            Some(carried) => format!("{} becomes {}", in_words(&value), in_words(carried)),
            None => format!("{} is lost", in_words(&value)),
        });
        match carried {
            Some(carried) => values.insert(new.name.clone(), carried),
            None => values.remove(&new.name),
        };
        loss
    }

    /// The nearest value that a field takes, if there is one, and whether nothing of it was lost.
    pub fn converted(&self, value: &Value, field: &CustomField) -> (Option<Value>, bool) {
        let mut is_whole = true;
        let mut items = Vec::new();
        for item in value.items() {
            let converted = self.converted_item(item, field);
            is_whole &= converted.as_ref().is_some_and(|&(_, is_exact)| is_exact);
            items.extend(converted.map(|(item, _)| item));
        }
        if field.list {
            return (
                (is_whole || !items.is_empty()).then_some(Value::List(items)),
                is_whole,
            );
        }
        let is_one = items.len() <= 1;
        (items.into_iter().next(), is_whole && is_one)
    }

    fn converted_item(&self, item: &Value, field: &CustomField) -> Option<(Value, bool)> {
        let text = match item {
            Value::Letter(_) => return field.kind.is_pointer().then(|| (item.clone(), true)),
            Value::Text(text) => {
                let renamed = self.renamed_choices.iter().find(|(old, _)| old == text);
                renamed.map_or(text, |(_, new)| new).clone()
            }
            other => other.to_string(),
        };
        let number = match text.trim() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            digits => digits
                .parse::<f64>()
                .ok()
                .filter(|number| number.is_finite()),
        };
        match &field.kind {
            FieldKind::Text => Some((Value::Text(text), true)),
            FieldKind::Choice(choices) => {
                choices.contains(&text).then_some((Value::Text(text), true))
            }
            FieldKind::Colour => text
                .parse::<Rgb>()
                .is_ok()
                .then_some((Value::Text(text), true)),
            FieldKind::Bool => {
                number.map(|number| (Value::Bool(number != 0.0), number == 0.0 || number == 1.0))
            }
            FieldKind::Int | FieldKind::Float => {
                let nearest = field.nearest_number(number?);
                let is_exact = nearest.as_number() == number;
                Some((nearest, is_exact))
            }
            FieldKind::Point | FieldKind::Link => None,
        }
    }
}

/// A value as a designer who has never seen its script characters would know it.
fn in_words(value: &Value) -> String {
    match value.letters().count() {
        0 => value.to_string(),
        1 => "its target".to_owned(),
        count => format!("its list of {count} targets"),
    }
}
