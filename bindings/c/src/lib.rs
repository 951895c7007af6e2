//! Merels for C. The comments on public items become `include/merels.h`, and so speak of C.
//!
//! The head of that file states what a caller owes for its pointers. The `SAFETY` comments here
//! call that *the contract*.

#![allow(unsafe_code, reason = "every function takes pointers from C")]
#![deny(unsafe_op_in_unsafe_fn)]
#![allow(clippy::enum_variant_names, reason = "C has one namespace for them all")]

// The header keeps this order.
mod status;

mod database;

mod reader;

mod board;

mod position;

mod moves;

mod probe;

mod game;

mod pointers;
