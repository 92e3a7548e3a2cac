//! The project that an import brings many files into.

use super::decoration::KnownSheet;
use crate::content::{Asset, Library, Ref, Sheet};
use crate::error::Result;

/// It writes nothing until the whole import has worked.
pub trait Host {
    /// With all that has been added so far.
    fn library(&self) -> &Library;
    /// Gives the name that an asset gets, which is the wanted one if that is fit for a file and free.
    fn add(&mut self, wanted: &str, asset: Asset) -> Result<String>;
    /// One that is fit for a file, and that no prefab has.
    fn free_prefab_name(&self, wanted: &str) -> String;
    /// Copies an image in, and gives its name there. The path is from the imported file's folder.
    fn add_image(&mut self, path: &str) -> Result<String>;
    /// Reads a file that the imported one names.
    fn read_text(&self, path: &str) -> Result<String>;
    fn remark(&mut self, text: String);

    /// The sheet's `image` is a path, as for [`Self::add_image`].
    fn add_sheet(&mut self, wanted: &str, mut sheet: Sheet) -> Result<KnownSheet> {
        sheet.image = self.add_image(&sheet.image)?;
        let size = self.library().image(&sheet.image)?.size();
        let name = self.add(wanted, sheet.clone().into())?;
        Ok(KnownSheet {
            name: Ref::to(name),
            grid: sheet.grid(size),
        })
    }
}
