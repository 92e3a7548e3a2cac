//! Takes any bytes through a reader and what follows it, with no files. Errors are the right answer to most of them.

use std::io::Write as _;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::Project;
use crate::content::{Asset, Image, Library, Meaning, Ref, Role};
use crate::error::Result;
use crate::formats::drawing::{Limit, safe_name};
use crate::formats::import::{Host, Importer, import_with_art};
use crate::formats::{ldtk, pack, read_drawings, ron, text};
use crate::grid::Size;

/// A pack's map is not made if it has more cells than this, since a large one is slow with no fault.
const MOST_CELLS: usize = 100 * 100;

/// Imports a file. A zero byte parts a text from that of every file that it names. `xp` and `pack` come inflated,
/// so that a change to a byte gets past the checksum.
pub fn read(extension: &str, bytes: &[u8]) -> Result<()> {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let mut next = || parts.next().unwrap_or_default();
    let (own, linked) = (next(), next());
    let mut host = InMemory {
        library: Project::starter().library,
        linked,
    };
    match extension {
        "pack" => read_pack(bytes),
        "xp" => import(&mut host, &gzip(Vec::new(), bytes), extension),
        "ldtk" => ldtk::import(&mut host, &text::decode(own)?, "it", &[]).map(drop),
        _ => import(&mut host, own, extension),
    }
}

fn gzip(header: Vec<u8>, bytes: &[u8]) -> Vec<u8> {
    let mut out = GzEncoder::new(header, Compression::none());
    out.write_all(bytes)
        .and_then(|()| out.finish())
        .expect("writing to memory")
}

fn read_pack(body: &[u8]) -> Result<()> {
    let header = [&pack::SIGNATURE[..], &1_u32.to_le_bytes()].concat();
    let project = Project::from_pack(&gzip(header, body))?;
    for name in project.presets() {
        let blueprint = project.blueprint(name)?;
        if blueprint.preset.map.size().unwrap_or_default().area() <= MOST_CELLS {
            let level = blueprint.generate(1)?;
            level.to_json(Some(&project.art(&level, 4)?))?;
        }
    }
    Ok(())
}

fn import(host: &mut InMemory<'_>, bytes: &[u8], extension: &str) -> Result<()> {
    let floor = Meaning::Terrain(Ref::to("floor"));
    let drawings = read_drawings(bytes, extension, Limit::Prefab, &|path| {
        host.read_text(path)
    })?;
    for drawing in &drawings {
        let importer = Importer {
            drawing,
            library: &host.library,
            readings: &[],
            otherwise: Some(&floor),
        };
        importer.remarks();
        let prefab = importer.prefab(None)?;
        host.add("plain", prefab.into())?;
        import_with_art(host, drawing, "dressed", &[], Some(&floor), Role::Level)?;
    }
    Ok(())
}

/// A project in which every image is the same, and every linked file too.
struct InMemory<'a> {
    library: Library,
    linked: &'a [u8],
}

impl Host for InMemory<'_> {
    fn library(&self) -> &Library {
        &self.library
    }

    fn add(&mut self, wanted: &str, asset: Asset) -> Result<String> {
        let stored = ron::read_asset(&ron::write_asset(&asset)?, None)?;
        let name = safe_name(wanted);
        self.library.insert(&name, stored);
        Ok(name)
    }

    fn free_prefab_name(&self, wanted: &str) -> String {
        safe_name(wanted)
    }

    fn add_image(&mut self, path: &str) -> Result<String> {
        let name = safe_name(path);
        let image = Image::new(Size::new(256, 256), [255; 4]);
        self.library.insert_image(name.clone(), Ok(image));
        Ok(name)
    }

    fn read_text(&self, _path: &str) -> Result<String> {
        text::decode(self.linked)
    }

    fn remark(&mut self, _text: String) {}
}
