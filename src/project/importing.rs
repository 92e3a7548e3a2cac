//! Imports that make many files: an LDtk project, or a Tiled map with its art. All are written or none, and none over another.

use std::path::{Path, PathBuf};

use super::sheets::{checked_text, named_from};
use super::{Project, files};
use crate::content::{Asset, Id, Kind, Library, Meaning, Reading, Role, check_name, unused_name};
use crate::error::Result;
use crate::formats::drawing::{Drawing, safe_name};
use crate::formats::import::{Host, import_with_art};
use crate::formats::ldtk;

/// What an import has made.
pub struct Imported {
    /// The one to open.
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub first: Id,
    pub summary: String,
    /// What was guessed or left out.
    pub notes: Vec<String>,
}

/// A project as it will be once the files are written.
struct Staged<'a> {
    project: Project,
    /// The folder of the file that is imported.
    from: &'a Path,
    files: Vec<(PathBuf, Vec<u8>)>,
    notes: Vec<String>,
}

impl Project {
    /// `chosen` says what some values and entities are.
    pub(crate) fn import_ldtk(
        &self,
        file: &Path,
        chosen: &[(String, Meaning)],
    ) -> Result<Imported> {
        let mut staged = Staged::new(self, file);
        let imported = ldtk::import(
            &mut staged,
            &files::read_text(file)?,
            &files::stem(file),
            chosen,
        );
        let (palette, levels) = imported.map_err(|error| error.in_file(file))?;
        let first = levels
            .first()
            .map_or(Id::new(Kind::Palette, &palette), |level| {
                Id::new(Kind::Prefab, level)
            });
        let summary = format!(
            "Made the palette \"{palette}\", and the levels: {}.",
            levels.join(", ")
        );
        staged.write(first, summary)
    }

    pub(crate) fn import_with_art(
        &self,
        file: &Path,
        drawing: &Drawing,
        readings: &[Reading],
        otherwise: Option<&Meaning>,
        role: Role,
    ) -> Result<Imported> {
        let mut staged = Staged::new(self, file);
        let name = import_with_art(
            &mut staged,
            drawing,
            &drawing.file_name(file),
            readings,
            otherwise,
            role,
        );
        let name = name.map_err(|error| error.in_file(file))?;
        staged.write(
            Id::new(Kind::Prefab, &name),
            format!("Made the prefab \"{name}\", with its art."),
        )
    }
}

impl<'a> Staged<'a> {
    fn new(project: &Project, file: &'a Path) -> Self {
        Self {
            project: project.clone(),
            from: files::folder_of(file),
            files: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn write(self, first: Id, summary: String) -> Result<Imported> {
        let contents: Vec<_> = self
            .files
            .iter()
            .map(|(path, bytes)| (path.clone(), &bytes[..]))
            .collect();
        files::create_all(&contents)?;
        Ok(Imported {
            first,
            summary,
            notes: self.notes,
        })
    }
}

/// A name as it is, if a file can have it.
fn file_name(wanted: &str) -> String {
    if wanted.len() <= 90 && check_name(wanted).is_ok() {
        wanted.to_owned()
    } else {
        safe_name(wanted)
    }
}

impl Host for Staged<'_> {
    fn library(&self) -> &Library {
        &self.project.library
    }

    fn add(&mut self, wanted: &str, asset: Asset) -> Result<String> {
        let noun = asset.kind().noun();
        let (text, asset) = checked_text(&asset, &format!("{noun} \"{wanted}\""))?;
        let id = self.project.id_for(&file_name(wanted), &asset);
        if id.name != wanted {
            self.remark(format!("the {noun} \"{wanted}\" is called \"{}\", since its name is taken or unfit for a file", id.name));
        }
        if !self.library().contains(&id) {
            self.files
                .push((self.project.path(&id)?, text.into_bytes()));
            self.project.library.insert(&id.name, asset);
        }
        Ok(id.name)
    }

    fn free_prefab_name(&self, wanted: &str) -> String {
        let is_taken = |name: &str| self.project.has_name(Kind::Prefab, name);
        unused_name(&file_name(wanted), is_taken)
    }

    fn add_image(&mut self, path: &str) -> Result<String> {
        let image = self.project.new_image(&named_from(self.from, path))?;
        self.files
            .extend(image.file().map(|(path, bytes)| (path, bytes.to_vec())));
        self.project
            .library
            .insert_image(image.name.clone(), Ok(image.image));
        Ok(image.name)
    }

    fn read_text(&self, path: &str) -> Result<String> {
        files::read_text(&named_from(self.from, path))
    }

    fn remark(&mut self, text: String) {
        self.notes.push(text);
    }
}
