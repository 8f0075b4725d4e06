//! Talking to an arena as one of its users.

mod address;
mod client;
mod logins;
pub mod replies;

use anyhow::{Context, Result, ensure};

pub use self::address::Address;
pub use self::client::{Client, Refused};
pub use self::logins::{Login, Logins, Token};
use self::replies::Me;
use crate::output::{quoted, usage};

const TOKEN_VARIABLE: &str = "SUTDA_HOST_TOKEN";

#[derive(clap::Args)]
pub struct ArenaFlag {
    /// The arena's address, as in the browser [default: that of your latest login]
    #[arg(long, value_name = "URL", env = "SUTDA_HOST_ARENA", hide_env_values = true)]
    arena: Option<String>,
}

/// A client whose token the arena has just accepted.
pub struct Session {
    pub client: Client,
    pub me: Me,
}

impl ArenaFlag {
    pub fn address(&self) -> Result<Address> {
        let typed = match self.named() {
            Some(typed) => Some(typed.to_owned()),
            None => Logins::read()?.latest,
        };
        Address::parse(&typed.ok_or_else(|| usage("say which arena with --arena URL"))?)
    }

    /// `link` names the arena, unless the flag does.
    pub fn or(&self, link: Option<&str>) -> ArenaFlag {
        ArenaFlag { arena: self.named().or(link).map(str::to_owned) }
    }

    fn named(&self) -> Option<&str> {
        self.arena.as_deref().filter(|typed| !typed.trim().is_empty())
    }

    /// The variable's token wins over a stored one.
    pub fn session(&self) -> Result<Session> {
        let given = std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.trim().is_empty());
        // Nothing says that it is the token of the latest log-in's arena.
        ensure!(
            given.is_none() || self.named().is_some(),
            usage(format_args!("with {TOKEN_VARIABLE}, say whose token it is with --arena URL"))
        );
        let address = self.address()?;
        let log_in = format!("sutda-host login --arena {}", quoted(address.as_str()));
        let (token, cure) = match given {
            Some(token) => (
                Token::new(&token).with_context(|| format!("{TOKEN_VARIABLE} cannot be used"))?,
                format!("the token in {TOKEN_VARIABLE} is unknown there, or has been revoked"),
            ),
            None => {
                let login = Logins::read()?.arenas.remove(address.as_str());
                let missing = || {
                    format!(
                        "you are not logged in to {address}. Run `{log_in}`, or set {TOKEN_VARIABLE}"
                    )
                };
                (
                    login.with_context(missing)?.token,
                    format!("your log-in has ended. Run `{log_in}`"),
                )
            }
        };
        let client = Client::new(address, Some(token))?;
        let me: Option<Me> = client.get::<replies::Visitor>("session", &[])?.into();
        Ok(Session { me: me.with_context(|| format!("{}: {cure}", client.address))?, client })
    }
}
