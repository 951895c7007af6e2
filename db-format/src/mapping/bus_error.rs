//! Surviving the loss of a mapped page, when its file is cut short or its disk fails.
//!
//! Unix reports that as SIGBUS. If the address is in a watched mapping, the handler marks the
//! mapping as lost and puts zeros in its place, so the copy that faulted runs to its end and then
//! sees the mark. Every other SIGBUS goes where it went before the first table was opened.

use libc::{SIGBUS, c_int, c_void, sigaction, siginfo_t};
use memmap2::MmapRaw;
use std::sync::atomic::Ordering::{Acquire, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize, fence};
use std::sync::{Mutex, Once, OnceLock, PoisonError};
use std::{iter, mem, ptr};

/// A link of a list that only grows, so that the handler can walk it without a lock.
struct Region {
    /// 0 while it is spare.
    start: AtomicUsize,
    length: AtomicUsize,
    lost: AtomicBool,
    older: Option<&'static Region>,
}

static NEWEST: AtomicPtr<Region> = AtomicPtr::new(ptr::null_mut());
/// Its lock is also held to add to the list.
static SPARE: Mutex<Vec<&'static Region>> = Mutex::new(Vec::new());
/// What the host program does on SIGBUS.
static HOST: OnceLock<sigaction> = OnceLock::new();

fn newest() -> Option<&'static Region> {
    // SAFETY: the pointer is null or comes from a leaked box, and only shared references are made.
    unsafe { NEWEST.load(SeqCst).as_ref() }
}

/// Guards a mapping, and must be dropped before it.
pub(super) struct Watch(&'static Region);

impl Watch {
    pub(super) fn over(pages: &MmapRaw) -> Watch {
        static INSTALL: Once = Once::new();
        INSTALL.call_once(install);
        let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
        let region = spare.pop().unwrap_or_else(|| {
            let (start, length, lost) = Default::default();
            let region = &*Box::leak(Box::new(Region { start, length, lost, older: newest() }));
            NEWEST.store(ptr::from_ref(region).cast_mut(), SeqCst);
            region
        });
        region.lost.store(false, SeqCst);
        region.length.store(pages.len(), SeqCst);
        region.start.store(pages.as_ptr() as usize, SeqCst);
        Watch(region)
    }

    /// Whether the reads before this call may have met zeros in place of the file.
    pub(super) fn is_lost(&self) -> bool {
        fence(Acquire);
        self.0.lost.load(SeqCst)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.start.store(0, SeqCst);
        SPARE.lock().unwrap_or_else(PoisonError::into_inner).push(self.0);
    }
}

fn install() {
    // SAFETY: zeros are a valid `sigaction`, and the handler has the form that `SA_SIGINFO` asks
    // for. Neither call can fail with a valid signal.
    unsafe {
        let mut action: sigaction = mem::zeroed();
        sigaction(SIGBUS, ptr::null(), &mut action);
        HOST.get_or_init(|| action);
        // The host's mask and flags stay, as its handler will run inside this one.
        action.sa_sigaction = handle as *const () as usize;
        action.sa_flags &= !libc::SA_RESETHAND;
        action.sa_flags |= libc::SA_SIGINFO | libc::SA_ONSTACK;
        sigaction(SIGBUS, &action, ptr::null_mut());
    }
}

/// It takes no lock and allocates nothing.
extern "C" fn handle(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    // SAFETY: under `SA_SIGINFO` the system passes a valid `siginfo_t`.
    let (code, address) = unsafe { ((*info).si_code, (*info).si_addr() as usize) };
    // Otherwise a process sent it, and there is no address.
    let is_fault = matches!(code, libc::BUS_ADRALN | libc::BUS_ADRERR | libc::BUS_OBJERR);
    if is_fault && replace_with_zeros(address) {
        return;
    }
    let Some(host) = HOST.get() else { return };
    // SAFETY: `signal` and `raise` may be called in a handler. The host's handler gets the
    // arguments that its flags ask for.
    unsafe {
        if host.sa_flags & libc::SA_RESETHAND != 0 {
            libc::signal(signal, libc::SIG_DFL);
        }
        match host.sa_sigaction {
            libc::SIG_IGN if !is_fault => {}
            libc::SIG_IGN | libc::SIG_DFL => {
                libc::signal(signal, libc::SIG_DFL);
                libc::raise(signal);
            }
            handler if host.sa_flags & libc::SA_SIGINFO != 0 => {
                type Handler = extern "C" fn(c_int, *mut siginfo_t, *mut c_void);
                mem::transmute::<usize, Handler>(handler)(signal, info, context);
            }
            handler => mem::transmute::<usize, extern "C" fn(c_int)>(handler)(signal),
        }
    }
}

/// Whether the address is in a watched mapping, which then reads as zeros.
fn replace_with_zeros(address: usize) -> bool {
    iter::successors(newest(), |region| region.older).any(|region| {
        let (start, length) = (region.start.load(SeqCst), region.length.load(SeqCst));
        // The second look rules out the length of a later mapping.
        if start == 0 || address.wrapping_sub(start) >= length || region.start.load(SeqCst) != start
        {
            return false;
        }
        region.lost.store(true, SeqCst);
        let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
        // SAFETY: the range is a mapping of ours, which the faulting thread has borrowed and to
        // which no reference exists. `mmap` is a bare system call.
        let zeros = unsafe { libc::mmap(start as _, length, libc::PROT_READ, flags, -1, 0) };
        zeros != libc::MAP_FAILED
    })
}
