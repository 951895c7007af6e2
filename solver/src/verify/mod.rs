//! Checks of a database that share nothing with the solver.
