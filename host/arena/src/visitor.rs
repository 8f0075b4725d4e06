//! Who counts as one, when something is shared out.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use crate::ids::AccountId;

/// An IPv4 address, or an IPv6 /64, since one subscriber is given all of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Address {
    /// For work that outlives the request that it came with.
    pub const UNKNOWN: Address = Address(IpAddr::V6(Ipv6Addr::UNSPECIFIED));

    pub fn of(ip: IpAddr) -> Address {
        Address(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            v4 => v4,
        })
    }

    /// From one entry of `X-Forwarded-For`, to which some proxies add a port.
    pub fn parse(text: &str) -> Option<Address> {
        let text = text.trim();
        let with_port = text.parse().map(|socket: SocketAddr| socket.ip());
        with_port.or_else(|_| text.trim_matches(['[', ']']).parse()).ok().map(Address::of)
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// A class often shares one address, so those who have logged in are told apart within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Visitor {
    pub address: Address,
    pub account: Option<AccountId>,
}
