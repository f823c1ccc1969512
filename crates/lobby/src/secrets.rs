//! What tells people apart, and what they must not be able to guess.

use crate::Outcome;
use liza_lang::text;
use liza_rules::Error;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::net::{IpAddr, Ipv6Addr};
use subtle::ConstantTimeEq;

/// The hash of a player's token, so that a copy of the host's file lets nobody in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Key(pub String);

impl Key {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

/// Takes as long for a near miss as for any other.
pub(crate) fn is_same(given: &str, secret: &str) -> bool {
    Sha256::digest(given)[..].ct_eq(&Sha256::digest(secret)[..]).into()
}

fn random() -> Outcome<u64> {
    getrandom::u64().map_err(|cause| {
        Error::new(text!("the system gives no random numbers: {cause}", "el sistema no da números al azar: {cause}"))
    })
}

pub(crate) fn host_key() -> Outcome<String> {
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

/// As many bits as a number in JSON holds.
const SEED_BITS: u32 = 53;

pub(crate) fn seed() -> Outcome<u64> {
    Ok(random()? >> (u64::BITS - SEED_BITS))
}

/// From 0 up to 1.
pub(crate) fn luck() -> Outcome<f64> {
    Ok(seed()? as f64 / (1_u64 << SEED_BITS) as f64)
}

/// What counts as one address. A home on IPv6 has a whole /64, and moves about in it.
pub fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_the_same_in_either_family_and_across_its_ipv6_network() {
        let of = |address: &str| network(address.parse().unwrap()).to_string();
        let found = ["192.0.2.7", "::ffff:192.0.2.7", "2001:db8:1:2:3:4:5:6"].map(of);
        assert_eq!(found, ["192.0.2.7", "192.0.2.7", "2001:db8:1:2::"]);
    }
}
