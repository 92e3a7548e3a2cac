//! The functions of `include/undercroft.h`, which documents them.
//!
//! All that is handed out is listed in [`handles`], so a pointer that comes back is only ever looked
//! up. That leaves three things to take on trust: a pack's bytes, a string, and where a length goes.

// Every export is `#[unsafe(no_mangle)]` for one reason: C finds it by name, and the `uc_` prefix keeps it apart from others.

mod errors;
mod handles;
mod options;

use std::ffi::{CStr, c_char};

use undercroft::Project;

use self::errors::{Result, guarded};
use self::handles::UcProject;
use self::options::Options;

/// # Safety
/// `pack` is null, or points to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uc_open(pack: *const u8, length: usize) -> *mut UcProject {
    guarded(|| {
        if pack.is_null() {
            return Err("the pack is null".into());
        }
        if isize::try_from(length).is_err() {
            return Err("the pack's length is more than memory can hold".into());
        }
        // SAFETY: it is not null, the length is possible, and the caller vouches for the bytes.
        let bytes = unsafe { std::slice::from_raw_parts(pack, length) };
        Ok(handles::open(Project::from_pack(bytes)?))
    })
}

/// # Safety
/// `preset` and `options` are each null, or a string that ends with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uc_generate(
    project: *const UcProject,
    preset: *const c_char,
    seed: u64,
    options: *const c_char,
) -> *mut c_char {
    guarded(|| {
        let project = handles::project(project)?;
        // SAFETY: the caller vouches for both.
        let (preset, options) = unsafe {
            (
                text(preset, "the preset's name")?,
                text(options, "the options")?,
            )
        };
        let preset = preset.ok_or("the preset's name is null")?;
        handles::hand_out(
            Options::parse(options)?
                .generate(&project, preset, seed)?
                .into_bytes(),
        )
    })
}

/// The names of the presets, as a JSON array.
#[unsafe(no_mangle)]
pub extern "C" fn uc_presets(project: *const UcProject) -> *mut c_char {
    guarded(|| {
        let project = handles::project(project)?;
        handles::hand_out(serde_json::to_vec(&Vec::from_iter(project.presets()))?)
    })
}

/// # Safety
/// `image` is null or a string that ends with a zero, and `length` is null or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uc_sheet(
    project: *const UcProject,
    image: *const c_char,
    length: *mut usize,
) -> *mut c_char {
    guarded(|| {
        let project = handles::project(project)?;
        // SAFETY: the caller vouches for it.
        let image =
            unsafe { text(image, "the image's name") }?.ok_or("the image's name is null")?;
        if length.is_null() {
            return Err("the place for the length is null".into());
        }
        let png = project.sheet(image)?;
        // SAFETY: it is not null, and the caller vouches for it. What `uc_alloc` gives need not be aligned.
        unsafe { length.write_unaligned(png.len()) };
        handles::hand_out(png)
    })
}

/// Why this thread's last call failed.
#[unsafe(no_mangle)]
pub extern "C" fn uc_error() -> *const c_char {
    errors::last()
}

/// So many zeroed bytes.
#[unsafe(no_mangle)]
pub extern "C" fn uc_alloc(length: usize) -> *mut c_char {
    guarded(|| {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length.saturating_add(1))?;
        bytes.resize(length, 0);
        handles::hand_out(bytes)
    })
}

/// Frees a result.
#[unsafe(no_mangle)]
pub extern "C" fn uc_free(result: *mut c_char) {
    handles::free(result);
}

/// Closes a project.
#[unsafe(no_mangle)]
pub extern "C" fn uc_close(project: *mut UcProject) {
    handles::close(project);
}

/// It is `None` for null. `what` is for the error.
///
/// # Safety
/// The pointer is null, or leads to a string that ends with a zero and outlasts the result.
unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Result<Option<&'a str>> {
    if pointer.is_null() {
        return Ok(None);
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    let bytes = unsafe { CStr::from_ptr(pointer) };
    Ok(Some(
        bytes
            .to_str()
            .map_err(|_| format!("{what} must be UTF-8"))?,
    ))
}
