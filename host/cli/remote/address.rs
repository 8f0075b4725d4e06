//! An arena's address, as people type it or copy it from a browser.

use std::fmt;

use anyhow::Result;
use url::{Host, Url};

use crate::output::usage;

#[derive(Clone)]
pub struct Address {
    /// It ends with a slash.
    root: Url,
    /// If the address was that of a contest's page.
    pub contest: Option<String>,
}

impl Address {
    /// Without a scheme it is HTTPS, unless it is this machine.
    pub fn parse(typed: &str) -> Result<Address> {
        // The text is not repeated, since it may hold a password.
        let wrong =
            || usage("an arena's address looks like https://arena.example.org or localhost:8080");
        let (typed, has_scheme) = (typed.trim(), typed.contains("://"));
        let text = if has_scheme { typed.to_owned() } else { format!("http://{typed}") };
        let mut root = Url::parse(&text).map_err(|_| wrong())?;
        if !["http", "https"].contains(&root.scheme())
            || !root.username().is_empty()
            || root.password().is_some()
        {
            return Err(wrong());
        }
        if !has_scheme && !is_this_machine(&root) {
            root = Url::parse(&format!("https://{typed}")).map_err(|_| wrong())?;
        }
        let page = root.fragment().and_then(|page| page.split_once("/@"));
        let contest =
            page.and_then(|(_, name)| url::form_urlencoded::parse(name.as_bytes()).next());
        let contest = contest.map(|(name, _)| name.into_owned());
        root.set_fragment(None);
        root.set_query(None);
        root.set_path(&format!("{}/", root.path().trim_end_matches('/')));
        Ok(Address { root, contest })
    }

    pub fn as_str(&self) -> &str {
        self.root.as_str()
    }

    pub fn is_local(&self) -> bool {
        is_this_machine(&self.root)
    }

    pub fn is_https(&self) -> bool {
        self.root.scheme() == "https"
    }

    /// `route` follows `api/`, and each of its parts is escaped.
    pub fn of_route(&self, route: &str, query: &[(&str, &str)]) -> String {
        let mut url = self.root.clone();
        url.path_segments_mut()
            .expect("it is HTTP")
            .pop_if_empty()
            .push("api")
            .extend(route.split('/'));
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        url.into()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root.fmt(f)
    }
}

fn is_this_machine(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_an_address_gives_the_same_root() {
        for (typed, root, contest) in [
            ("localhost:8080", "http://localhost:8080/", None),
            (" Arena.example.org ", "https://arena.example.org/", None),
            ("https://example.org:443/club//?from=mail#/bot/3", "https://example.org/club/", None),
            (
                "http://example.org/club#/ladder/@%EB%B4%84-1",
                "http://example.org/club/",
                Some("봄-1"),
            ),
        ] {
            let address = Address::parse(typed).unwrap();
            assert_eq!((address.as_str(), address.contest.as_deref()), (root, contest));
        }
        for typed in ["", "ftp://example.org", "https://me:hunter2@example.org"] {
            assert!(!Address::parse(typed).err().unwrap().to_string().contains("hunter2"));
        }
    }
}
