//! A designer's own tile sheet: exporting one to paint over, and taking it back in.

use std::path::Path;

use super::app::App;
use crate::content::{Kind, Preset, Ref, Sheet};
use crate::draw::{ArtSet, MapStyle, sheet_template};
use crate::error::{Result, fail};
use crate::export::Format;
use crate::formats::png;
use crate::project::{files, refuse_unless_export};

impl App {
    pub(super) fn export_sheet(&mut self, path: &Path) -> Result<()> {
        let (pixels, _) = sheet_template(&self.built_in_art()?, 16);
        refuse_unless_export(path, Format::Png, self.workspace.library(), None)?;
        files::write(path, |out| png::write_grid(&pixels, out))?;
        self.dock.log(format!(
            "Wrote {}. Paint over it, then choose View > Use your own tile sheet.",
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
        let image_width = self.workspace.library().image(&image)?.size().width;
        let cell = (image_width / template.size().width).clamp(4, 64);
        let name = self.workspace.free_name(Kind::Sheet, &files::stem(path));
        let sheet = Sheet { image, cell, names };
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
