//! Everything that a project holds, by kind and name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::lazy::{Held, LazyAsset};
use super::{
    Asset, DEFAULT_PALETTE, DEFAULT_PARTY, DEFAULT_RULES, Id, Image, Kind, Machine, Palette,
    Prefab, Preset, Ref, Stored,
};
use crate::error::{Error, Result, unknown};

/// The assets of one kind.
type AssetsByName = Arc<BTreeMap<String, Held>>;

/// A snapshot of a project's content. Cloning one is cheap, so every job takes its own.
#[derive(Clone, Debug, Default)]
pub struct Library {
    by_kind: [AssetsByName; Kind::ALL.len()],
    /// The names of the prefabs with each tag that has been asked for. Any change to the prefabs empties it.
    by_tag: Arc<Mutex<BTreeMap<String, Arc<[String]>>>>,
    files: Arc<BTreeMap<Id, PathBuf>>,
    /// Why a file that should have given an asset did not.
    broken: Arc<BTreeMap<Id, Error>>,
    /// By file name, each image or why it could not be read.
    images: Arc<BTreeMap<String, Result<Arc<Image>>>>,
    /// By file name, the files that have it. The last is the one in `images`.
    image_files: Arc<BTreeMap<String, Vec<PathBuf>>>,
}

impl Library {
    pub fn insert(&mut self, name: &str, asset: Asset) {
        self.hold(name, Held::Parsed(asset));
    }

    pub fn insert_lazy(&mut self, name: &str, asset: &'static LazyAsset) {
        self.hold(name, Held::Lazy(asset));
    }

    fn hold(&mut self, name: &str, asset: Held) {
        let id = Id::new(asset.kind(), name);
        if self.broken.contains_key(&id) {
            Arc::make_mut(&mut self.broken).remove(&id);
        }
        self.assets_mut(id.kind).insert(id.name, asset);
    }

    fn assets_mut(&mut self, kind: Kind) -> &mut BTreeMap<String, Held> {
        if kind == Kind::Prefab {
            self.by_tag = Arc::default();
        }
        Arc::make_mut(&mut self.by_kind[kind as usize])
    }

    pub fn remove(&mut self, id: &Id) {
        self.assets_mut(id.kind).remove(&id.name);
    }

    /// The same library with every asset of some kinds left out.
    #[cfg(feature = "authoring")]
    #[must_use]
    pub fn without(&self, kinds: &[Kind]) -> Self {
        let mut library = Self {
            by_tag: Arc::default(),
            files: Arc::default(),
            ..self.clone()
        };
        for &kind in kinds {
            library.by_kind[kind as usize] = AssetsByName::default();
        }
        library
    }

    /// Records that an asset cannot be had, so that asking for it gives the real cause.
    pub fn insert_broken(&mut self, id: Id, error: Error) {
        self.remove(&id);
        Arc::make_mut(&mut self.broken).insert(id, error);
    }

    pub fn set_file(&mut self, id: Id, file: PathBuf) {
        Arc::make_mut(&mut self.files).insert(id, file);
    }

    /// Where an asset is stored, or would be, as messages name it.
    pub fn file(&self, id: &Id) -> PathBuf {
        let usual = || PathBuf::from(id.kind.folder()).join(format!("{}.ron", id.name));
        self.files.get(id).cloned().unwrap_or_else(usual)
    }

    pub fn insert_image(&mut self, name: String, image: Result<Image>) {
        Arc::make_mut(&mut self.images).insert(name, image.map(Arc::new));
    }

    pub fn add_image_file(&mut self, name: String, file: PathBuf) {
        let files = Arc::make_mut(&mut self.image_files);
        files.entry(name).or_default().push(file);
    }

    pub fn image_files(&self, name: &str) -> &[PathBuf] {
        self.image_files.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn image(&self, name: &str) -> Result<&Arc<Image>> {
        match self.images.get(name) {
            Some(image) => image.as_ref().map_err(Error::clone),
            None if name.is_empty() => Err(Error::new("no image is chosen")),
            None => Err(unknown("image in assets", name, self.image_names())),
        }
    }

    pub fn image_names(&self) -> impl Iterator<Item = &str> {
        self.images.keys().map(String::as_str)
    }

    #[cfg(feature = "gui")]
    pub fn has_same_images(&self, other: &Self) -> bool {
        self.images == other.images
    }

    /// The names of the assets of a kind that only one of two libraries has, or that differ.
    #[cfg(feature = "authoring")]
    pub fn differences<'a>(&'a self, other: &'a Self, kind: Kind) -> BTreeSet<&'a str> {
        let (ours, theirs) = (&self.by_kind[kind as usize], &other.by_kind[kind as usize]);
        if Arc::ptr_eq(ours, theirs) {
            return BTreeSet::new();
        }
        let names = ours.keys().chain(theirs.keys()).map(String::as_str);
        names
            .filter(|&name| ours.get(name) != theirs.get(name))
            .collect()
    }

    pub fn contains(&self, id: &Id) -> bool {
        self.by_kind[id.kind as usize].contains_key(&id.name)
    }

    pub fn asset(&self, id: &Id) -> Result<&Asset> {
        self.look_up(id.kind, &id.name)
            .ok_or_else(|| self.missing(id))
    }

    /// The asset that a name stands for, with its own name.
    #[cfg(feature = "authoring")]
    pub fn resolve(&self, id: &Id) -> Option<(Id, &Asset)> {
        let asset = self.look_up(id.kind, &id.name)?;
        let name = if self.contains(id) {
            &id.name
        } else {
            self.names(id.kind).next()?
        };
        Some((Id::new(id.kind, name), asset))
    }

    fn look_up(&self, kind: Kind, name: &str) -> Option<&Asset> {
        let assets = &self.by_kind[kind as usize];
        let held = assets.get(name).or_else(|| match (kind, name) {
            (Kind::Palette, DEFAULT_PALETTE)
            | (Kind::Party, DEFAULT_PARTY)
            | (Kind::Rules, DEFAULT_RULES) => assets.values().next(),
            _ => None,
        });
        held.map(Held::asset)
    }

    /// Why an asset is not here.
    fn missing(&self, id: &Id) -> Error {
        if let Some(error) = self.broken.get(id) {
            return error.clone();
        }
        if id.name.is_empty() {
            Error::new(format!("no {} is chosen", id.kind.noun()))
        } else {
            unknown(id.kind.noun(), &id.name, self.names(id.kind))
        }
    }

    pub fn find<T: Stored>(&self, name: &str) -> Option<&Arc<T>> {
        self.look_up(T::KIND, name).and_then(T::of)
    }

    pub fn get<T: Stored>(&self, name: &Ref<T>) -> Result<&Arc<T>> {
        self.find(name.name())
            .ok_or_else(|| self.missing(&name.id()))
    }

    pub fn names(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.by_kind[kind as usize].keys().map(String::as_str)
    }

    /// Every asset of a kind, in order of name.
    pub fn all<T: Stored + 'static>(&self) -> impl Iterator<Item = (&str, &Arc<T>)> {
        self.by_kind[T::KIND as usize]
            .iter()
            .filter_map(|(name, asset)| Some((name.as_str(), T::of(asset.asset())?)))
    }

    /// The prefabs with one of some tags, or all if there are none, in order of name.
    pub fn tagged_prefabs<'a>(
        &'a self,
        tags: &[String],
    ) -> impl Iterator<Item = (&'a str, &'a Arc<Prefab>)> + use<'a> {
        let prefabs = &self.by_kind[Kind::Prefab as usize];
        let mut found = Vec::new();
        for tag in tags {
            let names = self.names_tagged(tag);
            found.extend(names.iter().filter_map(|name| prefabs.get_key_value(name)));
        }
        found.sort_by_key(|&(name, _)| name);
        found.dedup_by_key(|&mut (name, _)| name);
        if tags.is_empty() {
            found.extend(prefabs.iter());
        }
        let found = found.into_iter();
        found.filter_map(|(name, held)| Some((name.as_str(), Prefab::of(held.asset())?)))
    }

    fn names_tagged(&self, tag: &String) -> Arc<[String]> {
        let mut by_tag = self.by_tag.lock().unwrap_or_else(PoisonError::into_inner);
        let has_tag = |held: &Held| {
            held.may_mention(tag)
                && Prefab::of(held.asset()).is_some_and(|prefab| prefab.tags.contains(tag))
        };
        let names = by_tag.entry(tag.clone()).or_insert_with(|| {
            let prefabs = self.by_kind[Kind::Prefab as usize].iter();
            let tagged = prefabs.filter(|(_, held)| has_tag(held));
            tagged.map(|(name, _)| name.clone()).collect()
        });
        names.clone()
    }

    /// The first preset that is drawn in the designer's own art.
    pub fn own_art_preset(&self) -> Option<(&str, &Arc<Preset>)> {
        let is_tiled = |palette: &Arc<Palette>| palette.is_tiled();
        self.all::<Preset>().find(|(_, preset)| {
            preset.sheet.is_some() || self.get(&preset.palette).is_ok_and(is_tiled)
        })
    }

    /// A preset that sets nothing but the project's own art, for showing what has no preset.
    pub fn plain_preset(&self) -> Preset {
        match self.own_art_preset() {
            Some((_, preset)) => Preset {
                palette: preset.palette.clone(),
                sheet: preset.sheet.clone(),
                ..Preset::default()
            },
            None => Preset::default(),
        }
    }

    /// The species that a template is shown on.
    #[cfg(feature = "gui")]
    pub fn sample_species(&self) -> Option<&str> {
        self.names(Kind::Species).min_by_key(|&name| name != "wolf")
    }

    pub fn machine_with_glyph(&self, glyph: char) -> Option<(&str, &Arc<Machine>)> {
        self.all::<Machine>()
            .find(|(_, machine)| machine.glyph == glyph)
    }

    /// The tiles, or the machines, that have a glyph, in order of name.
    fn with_glyph(&self, kind: Kind, glyph: char) -> impl Iterator<Item = Id> {
        self.by_kind[kind as usize]
            .iter()
            .filter(move |(_, held)| held.asset().glyph() == Some(glyph))
            .map(move |(name, _)| Id::new(kind, name))
    }

    /// A glyph that no tile has, or no machine.
    #[cfg(feature = "authoring")]
    pub fn free_glyph(&self, kind: Kind) -> char {
        super::script_letters()
            .find(|&glyph| self.with_glyph(kind, glyph).next().is_none())
            .unwrap_or('¤')
    }

    /// The tile or machine that a painted glyph means. Of several, that is wall or floor, or else the first.
    #[cfg(feature = "authoring")]
    pub fn owner_of_glyph(&self, kind: Kind, glyph: char) -> Option<Id> {
        self.with_glyph(kind, glyph)
            .min_by_key(|id| !id.is_wall_or_floor())
    }

    /// The layer and the glyph by which a prefab holds a tile or a machine, if it does.
    #[cfg(feature = "authoring")]
    pub fn painted_with(&self, asset: &Asset, id: &Id) -> Option<(super::LayerId, char)> {
        let glyph = self.asset(id).ok()?.glyph()?;
        let layer = if id.kind == Kind::Tile {
            super::LayerId::Terrain
        } else {
            super::LayerId::Machines
        };
        let is_meant = self.owner_of_glyph(id.kind, glyph).as_ref() == Some(id);
        let is_painted = is_meant
            && asset
                .prefabs()
                .iter()
                .flat_map(|prefab| prefab[layer].marks())
                .any(|(_, mark)| mark == glyph);
        is_painted.then_some((layer, glyph))
    }

    /// Leaves out each built-in tile or machine whose glyph one of the project's own has taken, as a renamed one has.
    /// One that is still named stays, so that nothing stops working.
    pub fn drop_replaced(&mut self, is_own: impl Fn(&Id) -> bool) {
        let mut replaced = Vec::new();
        let ids = [Kind::Tile, Kind::Machine]
            .into_iter()
            .flat_map(|kind| self.names(kind).map(move |name| Id::new(kind, name)));
        for id in ids.filter(|id| !is_own(id)) {
            if let Some(glyph) = self.asset(&id).ok().and_then(Asset::glyph)
                && !id.is_wall_or_floor()
                && self.with_glyph(id.kind, glyph).any(|twin| is_own(&twin))
                && !self.is_named(&id)
            {
                replaced.push(id);
            }
        }
        for id in &replaced {
            self.remove(id);
        }
    }

    fn is_named(&self, id: &Id) -> bool {
        self.assets().any(|(_, asset)| asset.refers_to(id))
    }

    pub fn assets(&self) -> impl Iterator<Item = (Id, &Asset)> {
        self.by_kind
            .iter()
            .flat_map(|assets| assets.iter())
            .map(|(name, held)| (Id::new(held.kind(), name), held.asset()))
    }

    /// The given assets and all that they name, however indirectly, art apart. A preset that
    /// is named is another place, so it is not looked into.
    ///
    /// # Errors
    /// Names the file and key of the first name that means nothing.
    pub fn with_dependencies(&self, roots: impl IntoIterator<Item = Id>) -> Result<BTreeSet<Id>> {
        let mut waiting: Vec<Id> = roots.into_iter().collect();
        let mut found: BTreeSet<Id> = waiting.iter().cloned().collect();
        while let Some(id) = waiting.pop() {
            for (key, named) in self.asset(&id)?.references() {
                // Missing art is drawn as a glyph, so it stops nothing.
                let is_art = matches!(named.kind, Kind::Sprite | Kind::Sheet)
                    || (id.kind == Kind::Palette && !self.contains(&named));
                if is_art || !found.insert(named.clone()) {
                    continue;
                }
                self.asset(&named)
                    .map_err(|error| error.within(key).in_file(self.file(&id)))?;
                if named.kind != Kind::Preset {
                    waiting.push(named);
                }
            }
        }
        Ok(found)
    }
}
