//! The review of a game, for the command and the server.
