//! Reading and writing the caller's memory. Each function takes the argument's name for its errors.
//!
//! The unsafe ones ask the same: that a pointer is null or keeps the contract.

use crate::status::{Failure, MerelsStatus};
use std::ffi::{c_char, CStr};
use std::mem::MaybeUninit;

/// A struct that begins with its size as the caller's header had it.
///
/// A new field goes past the end of the struct as it last was, padding included, and its zero means
/// what was meant without it.
///
/// # Safety
/// It is `repr(C)`, and begins with a `usize`. If it is ever [`read`], any bytes are valid for it.
pub(crate) unsafe trait Growing: Copy {
    /// Where the last of the fields that it first had ends.
    const FIRST_SIZE: usize;
}

#[inline]
pub(crate) fn not_null<T>(pointer: *const T, name: &str) -> Result<(), Failure> {
    if pointer.is_null() {
        return Err(Failure::argument(format_args!("`{name}` is NULL")));
    }
    Ok(())
}

/// The size that the caller has stated.
#[inline]
unsafe fn size_at<T: Growing>(pointer: *const T, name: &str) -> Result<usize, Failure> {
    not_null(pointer, name)?;
    // SAFETY: every version of the struct begins with its size.
    let size = unsafe { pointer.cast::<usize>().read_unaligned() };
    if (T::FIRST_SIZE..=size_of::<T>()).contains(&size) {
        return Ok(size);
    }
    Err(Failure::argument(format_args!(
        "the `size` of `{name}` is {size}, but this library's is {}; give it MERELS_INIT, and use \
         a library at least as new as the header",
        size_of::<T>()
    )))
}

/// A copy, with zeros for the fields that the caller does not know of.
#[inline]
pub(crate) unsafe fn read<T: Growing>(pointer: *const T, name: &str) -> Result<T, Failure> {
    // SAFETY: the caller has `size` bytes there, which is no more than a `T`. Any make a valid one.
    unsafe {
        let size = size_at(pointer, name)?;
        if size == size_of::<T>() {
            return Ok(pointer.read_unaligned());
        }
        let mut whole = MaybeUninit::<T>::zeroed();
        whole.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(pointer.cast(), size);
        Ok(whole.assume_init())
    }
}

/// Fills as many structs as there are values. The first states the size of each.
pub(crate) unsafe fn fill<T: Growing>(
    pointer: *mut T,
    name: &str,
    values: &[T],
) -> Result<(), Failure> {
    // SAFETY: the caller has room for that many of `size` bytes, which is no more than a `T`.
    unsafe {
        let size = size_at(pointer, name)?;
        for (place, value) in values.iter().enumerate() {
            let target = pointer.cast::<u8>().add(place * size);
            target.copy_from_nonoverlapping(std::ptr::from_ref(value).cast(), size);
            target.cast::<usize>().write_unaligned(size);
        }
    }
    Ok(())
}

/// Writes a value whose size never changes.
#[inline]
pub(crate) unsafe fn write<T>(pointer: *mut T, name: &str, value: T) -> Result<(), Failure> {
    not_null(pointer, name)?;
    // SAFETY: the caller has room for a `T` there.
    unsafe { pointer.write_unaligned(value) };
    Ok(())
}

pub(crate) unsafe fn read_text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    not_null(pointer, name)?;
    // SAFETY: the text ends with a zero, and lasts through the call.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| Failure::input(format_args!("`{name}` is not UTF-8; convert it")))
}

pub(crate) unsafe fn write_text(
    buffer: *mut c_char,
    capacity: usize,
    text: &str,
) -> Result<(), Failure> {
    not_null(buffer, "text")?;
    check_room(text.len() + 1, capacity)?;
    // SAFETY: the buffer has `capacity` bytes, which is enough.
    unsafe {
        buffer.copy_from_nonoverlapping(text.as_ptr().cast(), text.len());
        buffer.add(text.len()).write(0);
    }
    Ok(())
}

pub(crate) fn check_room(needed: usize, capacity: usize) -> Result<(), Failure> {
    if needed <= capacity {
        return Ok(());
    }
    let words = format_args!("`capacity` is {capacity}, but the result needs {needed}");
    Err(Failure::new(MerelsStatus::MerelsTooSmall, words))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A struct of a later release, which began as `[size, first]`.
    #[repr(C)]
    #[derive(Clone, Copy)]
    struct Grown {
        size: usize,
        first: usize,
        added: usize,
    }

    const OLD: usize = size_of::<[usize; 2]>();

    // SAFETY: it is three numbers.
    unsafe impl Growing for Grown {
        const FIRST_SIZE: usize = OLD;
    }

    #[test]
    fn an_older_caller_is_read_with_defaults() {
        let memory = [OLD, 5, 99];
        // SAFETY: the memory is ours.
        let grown: Grown = unsafe { read(memory.as_ptr().cast(), "grown") }.unwrap();
        assert_eq!((grown.first, grown.added), (5, 0));
    }

    #[test]
    fn an_older_callers_array_keeps_its_stride() {
        let mut memory = [OLD, 0, 0, 0, 99];
        let values = [1, 2].map(|first| Grown { size: 0, first, added: 7 });
        // SAFETY: the memory is ours, and holds two of the old size.
        unsafe { fill(memory.as_mut_ptr().cast(), "grown", &values) }.unwrap();
        assert_eq!(memory, [OLD, 1, OLD, 2, 99]);
    }
}
