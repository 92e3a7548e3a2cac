//! Owns the projects and the results that have been handed out. Closing or freeing one twice does no harm.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use undercroft::Project;

use crate::errors::Result;

/// What a handle seems to point to. It is really a number, which is never used again.
#[repr(C)]
pub struct UcProject {
    _opaque: [u8; 0],
}

static PROJECTS: Mutex<BTreeMap<usize, Arc<Project>>> = Mutex::new(BTreeMap::new());
/// It goes up in steps that keep a handle aligned, since some hosts expect that of a pointer.
static NEXT_HANDLE: AtomicUsize = AtomicUsize::new(1 << 16);
/// By address.
static RESULTS: Mutex<BTreeMap<usize, Vec<u8>>> = Mutex::new(BTreeMap::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn open(project: Project) -> *mut UcProject {
    let handle = NEXT_HANDLE.fetch_add(align_of::<u64>(), Ordering::Relaxed);
    lock(&PROJECTS).insert(handle, Arc::new(project));
    std::ptr::without_provenance_mut(handle)
}

pub fn project(handle: *const UcProject) -> Result<Arc<Project>> {
    if handle.is_null() {
        return Err("the project is null".into());
    }
    Ok(lock(&PROJECTS)
        .get(&handle.addr())
        .cloned()
        .ok_or("the project is closed")?)
}

pub fn close(handle: *mut UcProject) {
    lock(&PROJECTS).remove(&handle.addr());
}

/// The bytes with a zero after them, which stay until they are freed.
pub fn hand_out(mut bytes: Vec<u8>) -> Result<*mut c_char> {
    bytes.try_reserve_exact(1)?;
    bytes.push(0);
    let pointer = bytes.as_mut_ptr();
    lock(&RESULTS).insert(pointer.addr(), bytes);
    Ok(pointer.cast())
}

pub fn free(result: *mut c_char) {
    lock(&RESULTS).remove(&result.addr());
}
