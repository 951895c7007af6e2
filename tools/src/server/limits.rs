//! What a request may ask of the server. `docs/server.md` states the same figures.

use std::time::Duration;

/// The bytes of a path with its query: room for some 5,000 plies.
pub const ADDRESS_BYTES: usize = 32 << 10;

/// The bytes of the records in one request.
pub const RECORD_BYTES: usize = 4 << 20;

/// The games that one request may have reviewed.
pub const REVIEWED_GAMES: usize = 500;

/// The plies that one request may have reviewed, over all its games.
pub const REVIEWED_PLIES: usize = 50_000;

/// The games that the page lists from one file.
pub const LISTED_GAMES: usize = 10_000;

/// Requests with records that may be under way at once. Each holds its body in memory.
pub const WAITING_RECORDS: usize = 32;

/// Open connections. Further ones wait until one closes.
pub const CONNECTIONS: usize = 512;

/// How long a client has to send its headers, and again its body.
pub const PATIENCE: Duration = Duration::from_secs(30);
