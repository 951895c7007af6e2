//! Vector paths, chosen at run time. All of the solver's `unsafe` is in the modules of the paths.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod shuffle;
#[cfg(test)]
mod tests;
mod trial;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use lanes::{Lanes, Portable, spread};
pub(crate) use shuffle::{Shuffle, byte_of, place_of, with_h};
pub(crate) use vector::{Vector, bytes, bytes_mut, ones};

use super::error::SolveError;

/// A path that this processor can run: holding one is the proof.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Simd {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    Portable(Portable),
}

/// Compiles `body` once for each path, with that path's instructions, and runs the chosen one.
/// Only what is inlined into it gets those instructions.
macro_rules! dispatch {
    ($simd:expr, |$lanes:ident| $body:expr) => {{
        use $crate::simd::{Lanes, Simd};
        match $simd {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512($lanes) => $lanes.enter(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2($lanes) => $lanes.enter(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon($lanes) => $lanes.enter(
                #[inline(always)]
                || $body,
            ),
            Simd::Portable($lanes) => $lanes.enter(
                #[inline(always)]
                || $body,
            ),
        }
    }};
}
pub(crate) use dispatch;

impl Simd {
    /// The paths that this processor can run, fastest first.
    pub(crate) fn available() -> Vec<Simd> {
        let paths = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Simd::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Simd::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Simd::Neon),
            Some(Simd::Portable(Portable)),
        ];
        paths.into_iter().flatten().collect()
    }

    /// The path with this name, else the one that `MERELS_SIMD` names, else the fastest.
    /// It is tried against the portable one first.
    pub(crate) fn choose(name: Option<&str>) -> Result<Simd, SolveError> {
        let variable = std::env::var_os("MERELS_SIMD").unwrap_or_default();
        let name = name.map_or_else(|| variable.to_string_lossy(), Into::into);
        let available = Simd::available();
        let fits = |path: &&Simd| name.is_empty() || path.name().eq_ignore_ascii_case(name.trim());
        let &path = available.iter().find(fits).ok_or_else(|| SolveError::NoVectorPath {
            asked: name.to_string(),
            available: available.iter().map(|path| path.name()).collect(),
        })?;
        if dispatch!(path, |lanes| trial::agrees_with_portable(lanes)) {
            Ok(path)
        } else {
            Err(SolveError::FaultyVectorPath { path: path.name() })
        }
    }

    pub(crate) fn name(self) -> &'static str {
        dispatch!(self, |lanes| lanes.name())
    }
}
