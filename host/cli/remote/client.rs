//! Requests to an arena, and its refusals as errors.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::http::{Request, Response, header};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::{Agent, Body};

use super::{Address, Token};

const AUTHORITIES_VARIABLE: &str = "SSL_CERT_FILE";
const CONNECT_TIME: Duration = Duration::from_secs(20);
/// Longer than the arena takes to show a game. A submission has no limit, as it may wait for a build.
const ANSWER_TIME: Duration = Duration::from_secs(120);
const MAX_ANSWER_BYTES: u64 = 256 << 20;

pub struct Client {
    pub address: Address,
    token: Option<Token>,
    agent: Agent,
}

/// The arena's own words.
#[derive(Debug, Deserialize)]
pub struct Refused {
    #[serde(skip)]
    pub status: u16,
    pub error: String,
}

impl std::fmt::Display for Refused {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.error)
    }
}

impl std::error::Error for Refused {}

impl Client {
    pub fn new(address: Address, token: Option<Token>) -> Result<Client> {
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            // A redirect could carry a password to another site.
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_TIME))
            .user_agent(concat!("sutda-host/", env!("CARGO_PKG_VERSION")));
        if address.is_local() {
            config = config.proxy(None);
        }
        if address.is_https() {
            config = config.tls_config(tls()?);
        }
        Ok(Client { address, token, agent: config.build().new_agent() })
    }

    pub fn with_token(&self, token: Token) -> Client {
        Client { address: self.address.clone(), token: Some(token), agent: self.agent.clone() }
    }

    pub fn get<T: DeserializeOwned>(&self, route: &str, query: &[(&str, &str)]) -> Result<T> {
        self.parse(&self.send("GET", route, query, &[])?)
    }

    pub fn post<T: DeserializeOwned>(
        &self,
        route: &str,
        query: &[(&str, &str)],
        body: &[u8],
    ) -> Result<T> {
        self.parse(&self.send("POST", route, query, body)?)
    }

    /// The body of a success. A refusal is a [`Refused`].
    pub fn send(
        &self,
        method: &str,
        route: &str,
        query: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Vec<u8>> {
        let mut request =
            Request::builder().method(method).uri(self.address.of_route(route, query));
        if let Some(token) = &self.token {
            request = request.header(header::AUTHORIZATION, token.header());
        }
        let is_submission = (method, route) == ("POST", "bots");
        if is_submission {
            // An early refusal would otherwise cut a large file off, and hide its reason.
            request = request.header(header::EXPECT, "100-continue");
        }
        let request = self.agent.configure_request(request.body(body)?);
        let request = request.timeout_global((!is_submission).then_some(ANSWER_TIME)).build();
        let response = self.agent.run(request).map_err(|error| self.unreachable(error))?;
        self.body_of(response)
    }

    fn body_of(&self, mut response: Response<Body>) -> Result<Vec<u8>> {
        let status = response.status();
        let body = response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec();
        let body = body.map_err(|error| self.unreachable(error))?;
        if status.is_success() {
            return Ok(body);
        }
        if let Ok(refused) = serde_json::from_slice::<Refused>(&body) {
            return Err(Refused { status: status.as_u16(), ..refused }.into());
        }
        match response.headers().get(header::LOCATION).and_then(|to| to.to_str().ok()) {
            Some(to) => bail!("{} redirects to {to}; give the arena's own address", self.address),
            None => {
                bail!("{} answered {status}, so it is no arena, or its arena is down", self.address)
            }
        }
    }

    fn parse<T: DeserializeOwned>(&self, body: &[u8]) -> Result<T> {
        // The parser's own message could quote a token.
        let wrong = |_| anyhow!("{} did not answer as an arena of this release does", self.address);
        serde_json::from_slice(body).map_err(wrong)
    }

    fn unreachable(&self, error: ureq::Error) -> anyhow::Error {
        let why = error.to_string();
        let cure = match why.as_str() {
            why if why.contains("UnknownIssuer") => format!(
                ". If its organisation signs its own certificates, name that authority's file in {AUTHORITIES_VARIABLE}"
            ),
            why if why.contains("corrupt message") => {
                ". If it has no HTTPS, start its address with http://".to_owned()
            }
            _ => String::new(),
        };
        anyhow!("cannot reach {}: {}{cure}", self.address, why.trim_start_matches("io: "))
    }
}

/// It trusts the authorities in the variable's file, or else the public ones.
fn tls() -> Result<TlsConfig> {
    let roots = match std::env::var_os(AUTHORITIES_VARIABLE).filter(|path| !path.is_empty()) {
        Some(path) => {
            let pem = std::fs::read(&path).with_context(|| {
                format!("cannot read {AUTHORITIES_VARIABLE}, {}", path.display())
            })?;
            let certificates = parse_pem(&pem).filter_map(|item| match item {
                Ok(PemItem::Certificate(certificate)) => Some(certificate),
                _ => None,
            });
            RootCerts::new_with_certs(&Vec::from_iter(certificates))
        }
        None => RootCerts::WebPki,
    };
    #[expect(
        deprecated,
        reason = "the post-quantum provider would add a large C library to the build"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    Ok(TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(provider).build())
}
