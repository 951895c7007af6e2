//! `merels._core`: the `merels` crate's types as Python objects.
//!
//! Rules, positions and games are public as they are here, so their doc comments are docstrings.
//! The rest is wrapped by the Python beside this crate: answers cross as JSON, and arrays as bytes.

mod arguments;
mod errors;
mod exploit;
mod forks;
mod game;
mod keywords;
mod labels;
mod player;
mod position;
mod records;
mod research;
mod rows;
mod rules;
mod sampler;
mod signals;
mod solve;
mod tablebase;

#[pyo3::pymodule(name = "_core", gil_used = true)]
mod native {
    use merels::Point;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        exploit::Exploit,
        forks::{after_fork, before_fork},
        game::Game,
        player::Player,
        position::{Position, action_images},
        records::Records,
        research::{class_stats, diff_databases, diff_table, prove, wins_chart},
        rows::{canonical_rows, check_rows, legal_actions, pack, phases, unpack},
        rules::{Rules, variants},
        sampler::Sampler,
        solve::{default_directory, solve},
        tablebase::Tablebase,
    };

    #[pymodule_init]
    fn constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::rules::add_properties(module.py())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("ACTIONS", merels::notation::ACTIONS)?;
        module.add("USUAL_LINE", merels::answer::USUAL_LINE)?;
        module.add("POINTS", Vec::from_iter(Point::all().map(Point::name)))
    }
}
