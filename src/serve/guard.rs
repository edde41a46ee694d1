//! Keeping other sites out. A foreign `Origin` is another site's script, and a foreign `Host` is another
//! site's name made to point here.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::listener::Admission;
use crate::refusal::Refusal;

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// The names that the server answers to.
pub struct Hosts {
    /// Beyond loopback it cannot know its addresses, as behind a router; but no site can pose as an address.
    any_address: bool,
    names: Vec<String>,
}

impl Hosts {
    pub fn new(listening_on: IpAddr, mut names: Vec<String>) -> Self {
        names.push("localhost".into());
        Self { any_address: !listening_on.is_loopback(), names }
    }

    fn knows(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
            return false;
        };
        match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) if self.any_address || address.is_loopback() => true,
            _ => self.names.iter().any(|name| name.eq_ignore_ascii_case(authority.host())),
        }
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let Some(host) = text("host").filter(|host| self.knows(host)) else {
            return Err(Refusal::ForeignHost);
        };
        let is_own = |origin: &str| {
            let site = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
            site.is_some_and(|site| site.eq_ignore_ascii_case(host))
        };
        // Another site may link to a game, but not fetch from it, which a browser can do without an `Origin`.
        let is_embedded = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"))
            && text("sec-fetch-mode") != Some("navigate");
        if is_embedded || !text("origin").is_none_or(is_own) {
            return Err(Refusal::ForeignSite);
        }
        Ok(())
    }
}

/// Lets a request through, with its connection's `Arc<Pass>`, or refuses it.
pub async fn guard(
    State(hosts): State<Arc<Hosts>>,
    Extension(admission): Extension<Admission>,
    mut request: Request,
    next: Next,
) -> Response {
    let checked = admission.and_then(|pass| {
        hosts.check(request.headers())?;
        pass.count_request()?;
        Ok(pass)
    });
    let mut response = match checked {
        Ok(pass) => {
            request.extensions_mut().insert(pass);
            next.run(request).await
        }
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_on_a_network_answers_to_addresses_but_only_to_its_own_names() {
        let known = |listening_on: [u8; 4]| {
            let hosts = Hosts::new(listening_on.into(), vec!["dots.example".into()]);
            ["[::1]:80", "Dots.Example", "192.0.2.7:8039", "other.example", "x@localhost"]
                .map(|host| hosts.knows(host))
        };
        assert_eq!(known([127, 0, 0, 1]), [true, true, false, false, false]);
        assert_eq!(known([0, 0, 0, 0]), [true, true, true, false, false]);
    }
}
