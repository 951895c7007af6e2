//! Planes: a bit or a byte for every position of a subspace, laid out for the kernels.

mod layout;
mod plane;
mod slabs;

pub(crate) use layout::{Cell, Layout, MOST_WIDTH, Matrix};
pub(crate) use plane::{Plane, copies};
pub(crate) use slabs::{Pool, SLAB_BYTES};
