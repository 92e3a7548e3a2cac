//! A designer's own sheets: taking them in, and exporting one to paint over.

use std::path::Path;

use super::app::App;
use super::intent::{Intent, Purpose};
use super::tab::Pane;
use crate::content::{Id, Kind, Palette, Preset, Ref, Sheet};
use crate::draw::{ArtSet, MapStyle, sheet_template};
use crate::edit::guess_sheet;
use crate::error::{Result, fail};
use crate::export::Format;
use crate::formats::{IMAGE_EXTENSIONS, png};
use crate::grid::Size;
use crate::project::{TILE_SET_EXTENSIONS, files, refuse_unless_export};

/// Whether a file is an image or a Tiled tile set.
pub(super) fn is_sheet(file: &Path) -> bool {
    let extension = files::extension(file);
    IMAGE_EXTENSIONS
        .iter()
        .chain(&TILE_SET_EXTENSIONS)
        .any(|known| *known == extension)
}

impl App {
    /// Copies an image into the project and opens it as a sheet, or a tile set as a palette.
    pub(super) fn add_sheet(&mut self, path: &Path) -> Result<()> {
        if self.is_starter() {
            self.offer_project(Intent::UsePath(Purpose::AddSheet, path.to_owned()));
            return Ok(());
        }
        if TILE_SET_EXTENSIONS.contains(&files::extension(path).as_str()) {
            let (palette, notes) = self
                .workspace
                .import_tile_set(path, self.gesture.advance())?;
            for note in notes {
                self.dock.log(format!("{}: {note}.", files::name(path)));
            }
            return self.open(&palette, None);
        }
        let image = self.workspace.add_image(path)?;
        let library = self.workspace.library();
        let known = library
            .all::<Sheet>()
            .find(|(_, sheet)| sheet.image == image);
        if let Some(id) = known.map(|(name, _)| Id::new(Kind::Sheet, name)) {
            return self.open(&id, None);
        }
        let sheet = guess_sheet(&image, library.image(&image)?);
        let name = self.workspace.free_name(Kind::Sheet, &files::stem(path));
        self.create(&name, sheet.into(), true)
    }

    /// Opens the palette that the project's own art goes in, on a sheet. One is made if need be.
    pub(super) fn tile_with(&mut self, sheet: Ref<Sheet>) -> Result<()> {
        let library = self.workspace.library();
        let tiled = || {
            library
                .all::<Palette>()
                .filter(|(_, palette)| palette.is_tiled())
        };
        let found = tiled()
            .find(|(_, palette)| {
                palette
                    .rules()
                    .any(|rule| rule.sample().is_some_and(|picture| picture.sheet == sheet))
            })
            .or_else(|| tiled().next())
            .or_else(|| {
                library.all::<Palette>().find(|(name, _)| {
                    !self
                        .workspace
                        .project()
                        .can_hide(&Id::new(Kind::Palette, *name))
                })
            });
        let id = match found {
            Some((name, _)) => Id::new(Kind::Palette, name),
            None => {
                let name = self.workspace.free_name(Kind::Palette, sheet.name());
                self.workspace.create(&name, Palette::default().into())?
            }
        };
        self.open(&id, None)?;
        if let Pane::Palette(pane) = &mut self.tabs[self.active].pane {
            pane.show_sheet(sheet);
        }
        Ok(())
    }

    pub(super) fn export_sheet(&mut self, path: &Path) -> Result<()> {
        let (pixels, _) = sheet_template(&self.built_in_art()?, 16);
        refuse_unless_export(path, Format::Png, self.workspace.library(), None)?;
        files::write(path, |out| png::write_grid(&pixels, out))?;
        self.dock.log(format!(
            "Wrote {}. Paint over it, then choose View > Use a painted-over tile sheet.",
            path.display()
        ));
        Ok(())
    }

    /// Makes a tile sheet of a PNG, laid out like the exported one, and gives it to the open preset.
    pub(super) fn use_sheet(&mut self, path: &Path) -> Result<()> {
        let Some(id) = self.active_id() else {
            fail!("open a preset first");
        };
        let Some(preset) = self.workspace.library().find::<Preset>(&id.name) else {
            fail!("open a preset first");
        };
        let mut preset = Preset::clone(preset);
        // At a pixel to a cell, the template's width is its number of columns.
        let (template, names) = sheet_template(&self.built_in_art()?, 1);
        let image = self.workspace.add_image(path)?;
        let pixels = self.workspace.library().image(&image)?;
        let Size { width, height } = template.size();
        let cell = pixels.size().width / width;
        let is_as_exported = pixels.size() == Size::new(width * cell, height * cell);
        if !(4..=256).contains(&cell)
            || !(is_as_exported || guess_sheet(&image, pixels).cell == cell)
        {
            self.dock.log("It is not laid out as an exported sheet is, so it is a sheet to pick pictures from.".to_owned());
            return self.add_sheet(path);
        }
        let name = self.workspace.free_name(Kind::Sheet, &files::stem(path));
        let sheet = Sheet {
            image,
            cell,
            names,
            ..Sheet::default()
        };
        let sheet_id = self.workspace.create(&name, sheet.into())?;
        self.workspace.save(&sheet_id)?;
        preset.sheet = Some(Ref::to(name));
        self.commit(&id, "Tile sheet", preset.into());
        Ok(())
    }

    /// The built-in art, in the palette of the open tab.
    fn built_in_art(&self) -> Result<ArtSet> {
        let Some(tab) = self.tab() else {
            fail!("open a preset first")
        };
        let mut blueprint = tab.source.blueprint(self.workspace.library())?;
        blueprint.preset_mut().sheet = None;
        blueprint.art_set(MapStyle::Tiles)
    }
}
