//! What a request may ask of the server. `docs/server.md` states the same figures.

use std::time::Duration;

/// The bytes of a path with its query: room for some 5,000 plies.
pub const ADDRESS_BYTES: usize = 32 << 10;

/// Records up to this size, a few games, have a queue of their own.
pub const SHORT_RECORD_BYTES: u64 = 16 << 10;

/// Requests with records that may be under way at once in each queue. Each holds its body in memory.
pub const WAITING_RECORDS: usize = 32;

/// Open connections. Further ones wait until one closes.
pub const CONNECTIONS: usize = 512;

/// Every connection may hold this much of a reply.
pub const SHORT_REPLY_BYTES: usize = 64 << 10;

/// The bytes beyond that which the unread replies of one queue may hold together.
pub const UNREAD_BYTES: usize = 64 << 20;

/// How long a closing connection waits for more of a request that it has refused.
pub const LINGER: Duration = Duration::from_secs(5);

/// How long a client has to send its headers, again its body, and each time to read more of a reply.
pub const PATIENCE: Duration = Duration::from_secs(30);
