//! Writes a map as a PNG with overlays or a legend.

use std::io::Write;

use super::format::PictureOptions;
use super::model::ExportMap;
use super::source::ExportSource;
use crate::check::PrefabAnalysis;
use crate::draw::{AnnotatedImage, Overlay, OverlayInput};
use crate::error::Result;
use crate::formats::png;
use crate::progress::Progress;

impl ExportSource<'_> {
    pub(super) fn write_annotated(
        &self,
        map: &ExportMap<'_>,
        options: &PictureOptions,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<()> {
        let overlays = self.overlays(options);
        let image = AnnotatedImage::new(&map.scene, &overlays, options.tile_size, options.legend)?;
        let size = image.size();
        let mut rows_done = 0;
        png::write(size, out, |write_row| {
            image.render(|row| {
                rows_done += 1;
                progress.report(rows_done, size.height as usize)?;
                write_row(row)
            })
        })
    }

    fn overlays(&self, options: &PictureOptions) -> Vec<Overlay> {
        if options.overlays.is_empty() {
            return Vec::new();
        }
        let Self {
            level,
            library,
            preset,
            prefab,
        } = *self;
        let analysis = prefab.map(|prefab| PrefabAnalysis::new(prefab, library, &level.legend));
        let subject = OverlayInput {
            level,
            library,
            preset,
            analysis: analysis.as_ref(),
        };
        options
            .overlays
            .iter()
            .map(|kind| kind.draw(subject))
            .collect()
    }
}
