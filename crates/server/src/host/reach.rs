//! Whose pages may talk to the host, and where a player really is.

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri, header};
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

/// How players reach a host that is behind a proxy.
#[derive(Default)]
pub struct Reach {
    pub url: Option<PublicUrl>,
    /// Only from here is `X-Forwarded-For` believed.
    pub proxy: Option<IpAddr>,
}

/// A scheme and a site, as a browser writes them in `Origin`.
#[derive(Clone, Debug)]
pub struct PublicUrl(pub String);

impl FromStr for PublicUrl {
    type Err = ();

    fn from_str(typed: &str) -> Result<Self, ()> {
        let uri: Uri = typed.trim().to_lowercase().parse().map_err(drop)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", ":80"),
            Some("https") => ("https", ":443"),
            _ => return Err(()),
        };
        let site = uri.authority().filter(|_| ["/", "/lobby"].contains(&uri.path())).ok_or(())?.as_str();
        Ok(Self(format!("{scheme}://{}", site.strip_suffix(usual_port).unwrap_or(site))))
    }
}

impl Reach {
    /// Any page that a player visits can open a socket to any address, and can point a name of its own at loopback.
    pub(super) fn allows(&self, headers: &HeaderMap, is_on_loopback: bool) -> bool {
        let Some(host) = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok()) else {
            return false;
        };
        let public = self.url.as_ref().map(|url| url.0.as_str());
        let is_here = |origin: &str| origin.split_once("://").is_some_and(|(_, site)| host == site);
        let is_number = host.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        let is_own_name = is_number || host.host().eq_ignore_ascii_case("localhost") || public.is_some_and(is_here);
        let mut origins = headers.get_all(header::ORIGIN).iter().map(|origin| origin.to_str().unwrap_or_default());
        (is_own_name || !is_on_loopback) && origins.all(|origin| is_here(origin) || Some(origin) == public)
    }

    /// The proxy adds the last address. The client may have written any before it.
    pub(super) fn address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let is_proxy = self.proxy.is_some_and(|proxy| proxy.to_canonical() == peer.to_canonical());
        let forwarded = || {
            let list = headers.get_all("x-forwarded-for").iter().next_back()?.as_bytes();
            let last = str::from_utf8(list.rsplit(|byte| *byte == b',').next()?).ok()?.trim();
            last.parse().or_else(|_| last.parse::<SocketAddr>().map(|with_port| with_port.ip())).ok()
        };
        is_proxy.then(forwarded).flatten().unwrap_or(peer)
    }
}
