//! The calls between this module and JavaScript. Only pointers to this side's own slices cross.
#![allow(unsafe_code)]

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Writes the request's `length` bytes.
    fn take_request(to: *mut u8, length: usize);
    fn give_reply(is_answer: bool, json: *const u8, length: usize);
    /// Negative if there is no such file.
    fn file_size(name: *const u8, name_length: usize) -> f64;
    /// Writes `length` bytes, if it has them.
    fn read_file(
        name: *const u8,
        name_length: usize,
        offset: f64,
        to: *mut u8,
        length: usize,
    ) -> bool;
}

pub fn size_of(name: &str) -> Option<u64> {
    // SAFETY: the host reads only within the name.
    let size = unsafe { file_size(name.as_ptr(), name.len()) };
    (size >= 0.0).then_some(size as u64)
}

pub fn read(name: &str, offset: u64, buffer: &mut [u8]) -> bool {
    // SAFETY: the host reads only within the name, and writes only within the buffer.
    unsafe {
        read_file(name.as_ptr(), name.len(), offset as f64, buffer.as_mut_ptr(), buffer.len())
    }
}

/// Answers a request: an address such as `view?moves=d6`, and then a body.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn merels_answer(address_length: usize, body_length: usize) {
    let mut request = vec![0; address_length + body_length];
    // SAFETY: the host writes only within the request.
    unsafe { take_request(request.as_mut_ptr(), request.len()) };
    let (address, body) = request.split_at(address_length);
    let reply = crate::answer(address, body);
    let (Ok(json) | Err(json)) = &reply;
    // SAFETY: the host reads only within the reply.
    unsafe { give_reply(reply.is_ok(), json.as_ptr(), json.len()) };
}
