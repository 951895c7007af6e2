//! `merels serve`.

use crate::database::DatabaseOptions;
use crate::failure::Failure;
use crate::server::{self, Access, Origin, Watched};
use crate::terminal;
use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, ToSocketAddrs};

const EXAMPLES: &str = "\
Examples:
  merels serve                                         Open http://127.0.0.1:8909/ afterwards
  merels serve --port 0                                Take any free port
  merels serve --host 0.0.0.0                          Serve other machines too
  merels serve --allow-origin http://localhost:5173    Let your own page call the API
  curl 'http://127.0.0.1:8909/api/position?moves=d6+f4'";

/// Explore the game in a browser, and answer programs over HTTP
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8909)]
    port: u16,

    /// The address to listen on. Whoever can reach it can use the server
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,

    /// Let pages from this origin, or from any with '*', read the API; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,

    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let database = Watched::open(args.database)?;
    let (listener, mut address) = listen(&args.host, args.port)?;
    let loopback = address.ip().to_canonical().is_loopback();
    let access = Access { loopback, origins: args.allow_origin };
    if !access.loopback {
        terminal::note(format!("Listening on {address}: open to other machines, with no password"));
    }
    if address.ip().is_unspecified() {
        // Only some systems let a socket of IPv6 take IPv4 too.
        address.set_ip(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        });
    }
    // The server is of use even if nobody reads this.
    let _ = writeln!(io::stdout(), "Serving {} at http://{address}/", database.latest().rules());
    server::serve(listener, database, access)
        .map_err(|error| Failure::failed(format!("the server cannot run: {error}")))
}

fn listen(host: &str, port: u16) -> Result<(TcpListener, SocketAddr), Failure> {
    let found = (host.trim_matches(['[', ']']), port).to_socket_addrs();
    let address = found.ok().and_then(|mut addresses| addresses.next()).ok_or_else(|| {
        Failure::input(format!("--host {host:?} is no address; give one such as 127.0.0.1 or ::1"))
    })?;
    let bound = TcpListener::bind(address).and_then(|listener| {
        let address = listener.local_addr()?;
        Ok((listener, address))
    });
    bound.map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => Failure::failed(format!(
            "port {port} is in use on {}; stop the program that has it, choose another with \
             --port, or take any free one with --port 0",
            address.ip()
        )),
        _ => Failure::failed(format!(
            "cannot listen on {address}: {error}; choose another --host or --port"
        )),
    })
}
