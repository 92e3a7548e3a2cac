//! Whether a picture of a map will lack some of its art.

use crate::content::field::values_in;
use crate::content::{Id, Joins, Kind, Library, Picture, PictureSheet};
use crate::error::{Error, Result};
use crate::level::Level;

/// Fails with the first picture, sheet or palette that something will stand in for.
pub fn check_art_of(level: &Level, library: &Library) -> Result<()> {
    if let Some(sheet) = &level.sheet {
        PictureSheet::load(sheet, library)?;
    }
    check_pictures(&level.palette.id(), library)?;
    for kind in Kind::DRAWN {
        for name in library.names(kind) {
            check_pictures(&Id::new(kind, name), library)?;
        }
    }
    Ok(())
}

fn check_pictures(id: &Id, library: &Library) -> Result<()> {
    let mut asset = library.asset(id)?.clone();
    let mut pictures = values_in::<Picture>(asset.fields());
    for (key, joins) in values_in::<Joins>(asset.fields()) {
        pictures.extend(joins.last_picture().map(|picture| (key, picture)));
    }
    for (key, picture) in pictures {
        PictureSheet::load(&picture.sheet, library)
            .and_then(|sheet| sheet.block(&picture))
            .map_err(|error| Error::new(format!("{key}: {error}")).in_file(library.file(id)))?;
    }
    Ok(())
}
