//! The Merels database on disk.
