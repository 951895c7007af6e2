//! Gasser's proof, run again.
