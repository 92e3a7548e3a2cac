//! The distinct stacks of pictures on a map. Stacks that begin alike share that beginning.

use std::cell::OnceCell;
use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::art_set::ArtSet;
use super::bake::Recipe;
use super::placed::{PlacedPicture, Source};
use crate::content::Image;

/// Some pictures, one on another, that more may yet go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pile(u32);

impl Pile {
    pub const EMPTY: Self = Self(0);
}

/// All the pictures of a cell. Stacks are numbered as they are finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackId(NonZeroU32);

impl StackId {
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Every pile and stack so far, and the pictures that were baked for them.
#[derive(Debug, Default)]
pub struct Stacks {
    /// For each pile but the empty one, the pile under its top picture, and that picture.
    piles: Vec<(Pile, PlacedPicture)>,
    piled: FxHashMap<(Pile, PlacedPicture), Pile>,
    stacks: Vec<Pile>,
    /// For each pile, its stack if it has been finished.
    finished: Vec<Option<StackId>>,
    baked: Vec<(Recipe, OnceCell<Image>)>,
    recipes: FxHashMap<Recipe, u32>,
}

impl Stacks {
    #[inline]
    pub fn put(&mut self, pile: Pile, picture: PlacedPicture) -> Pile {
        let key = (pile, picture);
        match self.piled.get(&key) {
            Some(&known) => known,
            None => self.add_pile(key),
        }
    }

    #[cold]
    fn add_pile(&mut self, key: (Pile, PlacedPicture)) -> Pile {
        self.piles.push(key);
        let pile = Pile(self.piles.len() as u32);
        self.piled.insert(key, pile);
        pile
    }

    #[inline]
    pub fn finish(&mut self, pile: Pile) -> StackId {
        let index = pile.0 as usize;
        if index >= self.finished.len() {
            self.finished.resize(self.piles.len() + 1, None);
        }
        *self.finished[index].get_or_insert_with(|| {
            let id = StackId(NonZeroU32::MIN.saturating_add(self.stacks.len() as u32));
            self.stacks.push(pile);
            id
        })
    }

    /// The picture that a recipe makes.
    #[inline]
    pub fn source_of(&mut self, recipe: Recipe) -> Source {
        if let Some(&number) = self.recipes.get(&recipe) {
            return Source::Baked(number);
        }
        let number = self.baked.len() as u32;
        self.baked.push((recipe.clone(), OnceCell::new()));
        self.recipes.insert(recipe, number);
        Source::Baked(number)
    }

    /// A picture is baked when it is first drawn.
    pub fn baked(&self, number: u32, art_set: &ArtSet) -> &Image {
        let (recipe, image) = &self.baked[number as usize];
        image.get_or_init(|| recipe.bake(art_set))
    }

    pub fn is_badge(&self, source: Source) -> bool {
        matches!(source, Source::Baked(number) if matches!(self.baked[number as usize].0, Recipe::Badges(_)))
    }

    /// How many stacks have been finished.
    pub fn count(&self) -> usize {
        self.stacks.len()
    }

    /// How many pictures it holds in all, which its memory goes by.
    pub fn weight(&self) -> usize {
        self.piles.len()
    }

    /// The pictures of the stack with an index, bottom first.
    pub fn pictures(&self, index: usize) -> Vec<PlacedPicture> {
        let mut pictures = Vec::new();
        let mut pile = self.stacks[index];
        while pile != Pile::EMPTY {
            let (under, top) = self.piles[pile.0 as usize - 1];
            pictures.push(top);
            pile = under;
        }
        pictures.reverse();
        pictures
    }
}
