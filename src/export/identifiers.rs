//! Names for formats that spell them only in ASCII letters, digits and underscores.

use std::collections::{BTreeMap, BTreeSet};

/// Gives each name an identifier that no other has.
#[derive(Default)]
pub struct Identifiers {
    given: BTreeMap<String, String>,
    taken: BTreeSet<String>,
}

impl Identifiers {
    pub fn of(&mut self, name: &str) -> String {
        if let Some(known) = self.given.get(name) {
            return known.clone();
        }
        let mut identifier = plain(name);
        if self.taken.contains(&identifier) {
            // Its own characters tell it apart, so that adding a third does not rename it.
            let odd = name
                .chars()
                .filter(|character| !character.is_ascii_alphanumeric());
            identifier.extend(odd.map(|character| format!("_{:x}", u32::from(character))));
        }
        while !self.taken.insert(identifier.clone()) {
            identifier.push('_');
        }
        self.given.insert(name.to_owned(), identifier.clone());
        identifier
    }

    /// Those names that lose more than their punctuation, each with its identifier.
    pub fn misspelt(&self) -> impl Iterator<Item = String> {
        let misspelt = self
            .given
            .iter()
            .filter(|(name, identifier)| !name.is_ascii() || plain(name) != **identifier);
        misspelt.map(|(name, identifier)| format!("\"{name}\" is {identifier}"))
    }
}

/// It starts with no digit.
fn plain(name: &str) -> String {
    let plain = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    if plain.starts_with(|first: char| first.is_ascii_alphabetic()) {
        plain
    } else {
        format!("_{plain}")
    }
}
