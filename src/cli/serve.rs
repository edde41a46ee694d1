//! `tochki serve`.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use super::Failure;
use super::options::Seed;
use crate::engine::Seeds;
use crate::serve::{Capacity, Server};

const EXAMPLES: &str = "Examples:
  tochki serve                                       play in this computer's browser
  tochki serve --listen 0.0.0.0:8039 --data games    let other computers in";

/// Host games for browsers and engines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Address and port, or a port on loopback; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8039", value_parser = parse_address)]
    listen: SocketAddr,
    /// Folder that keeps the games
    #[arg(long, value_name = "DIR", default_value = "tochki-games")]
    data: PathBuf,
    /// Host name to answer to, besides localhost and IP addresses; may be repeated
    #[arg(long, value_name = "NAME", value_parser = parse_host)]
    host: Vec<String>,
    /// Seed of the first game's varied play, or random
    #[arg(long, value_name = "N", default_value = "random")]
    seed: Seed,
    /// Most connections at once
    #[arg(long, value_name = "N", default_value_t = 900, help_heading = "Limits",
          value_parser = clap::value_parser!(u16).range(1..))]
    max_connections: u16,
    /// Most games in the data folder
    #[arg(long, value_name = "N", default_value_t = 10_000, help_heading = "Limits")]
    max_games: usize,
    /// Most mebibytes in the data folder; new games are refused from 90% of it
    #[arg(long, value_name = "MIB", default_value_t = 2048, help_heading = "Limits")]
    max_data: u32,
    /// Most games that the engine plays at once
    #[arg(long, value_name = "N", default_value_t = 16, help_heading = "Limits")]
    max_engine_games: u16,
    /// Most hints and layers that the engine works on at once
    #[arg(long, value_name = "N", default_value_t = 4, help_heading = "Limits")]
    max_hints: u8,
    /// Most positions that the engine analyses at once; others wait their turn
    #[arg(long, value_name = "N", default_value_t = 16, help_heading = "Limits",
          value_parser = clap::value_parser!(u8).range(1..))]
    max_analyses: u8,
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let on_loopback = text.parse().ok().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    on_loopback
        .or_else(|| text.to_socket_addrs().ok()?.min())
        .ok_or("expected an address and a port, such as 0.0.0.0:8039")
}

fn parse_host(text: &str) -> Result<String, &'static str> {
    let is_name = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    is_name.then(|| text.into()).ok_or("expected a name with no scheme or port, such as dots.example.org")
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let capacity = Capacity {
        connections: arguments.max_connections.into(),
        games: arguments.max_games,
        data_bytes: u64::from(arguments.max_data) << 20,
        engine_games: arguments.max_engine_games.into(),
        hints: arguments.max_hints.into(),
        analyses: arguments.max_analyses.into(),
    };
    let seeds = Seeds::new(arguments.seed.number());
    let server = Server::bind(arguments.listen, arguments.host, arguments.data.clone(), capacity, seeds)
        .map_err(Failure::failed)?;
    let mut address = server.address();
    let mut notes =
        format!("Games are kept in {}. Ctrl-C stops the server and loses nothing.", arguments.data.display());
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
        notes += "\nTo invite others, open the page by this computer's network address, on the same port.";
    }
    let (connections, open_files) = server.connections_and_open_files();
    if connections < capacity.connections {
        notes += &format!(
            "\nThe system allows {open_files} open files, so the server takes at most {connections} connections, \
             not {}; `ulimit -n` sets that limit.",
            capacity.connections
        );
    }
    // The server is of use even if nobody reads this.
    let _ = writeln!(io::stdout(), "Listening on http://{address}");
    let _ = writeln!(io::stderr(), "{notes}");
    server.run().map_err(Failure::failed)
}
