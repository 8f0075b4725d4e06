//! `login` and `logout`: this machine's token for an arena.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};
use console::Term;
use serde_json::json;

use crate::output::{note, quoted, usage, warn};
use crate::remote::replies::{NewToken, Visitor};
use crate::remote::{ArenaFlag, Client, Login, Logins};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    arena: ArenaFlag,
    /// Your account [default: it is asked for]. The password is asked for too, or read from stdin
    #[arg(long)]
    name: Option<String>,
    /// Make the account first
    #[arg(long)]
    register: bool,
}

#[derive(clap::Args)]
pub struct LogoutArgs {
    #[command(flatten)]
    arena: ArenaFlag,
}

pub fn log_in(args: &Args) -> Result<()> {
    let mut logins = Logins::read()?;
    let client = Client::new(args.arena.address()?, None)?;
    let address = &client.address;
    // A wrong address should show before a password is typed, and never be sent one.
    client.get::<Visitor>("session", &[])?;
    if !address.is_https() && !address.is_local() {
        warn(format_args!(
            "{address} has no HTTPS, so others on the network can read your password"
        ));
    }
    let name = args.name.clone().map_or_else(ask_name, Ok)?;
    let credentials = json!({"name": name, "password": ask_password(args.register)?}).to_string();
    let session: NewToken = match args.register {
        true => client.post("accounts", &[("session_only", "true")], credentials.as_bytes())?,
        false => client.post("session", &[], credentials.as_bytes())?,
    };

    // A session would end after 30 days. This lasts, and has a label on the account's page.
    let session = client.with_token(session.token);
    let machine = whoami::hostname().unwrap_or_default();
    let label = format!("login on {}", sutda_rules::text::cut(&machine, 50));
    let NewToken { token } = session.post("tokens", &[("label", &label)], &[])?;
    session.send("DELETE", "session", &[], &[])?;

    let earlier = logins.arenas.insert(address.to_string(), Login { account: name.clone(), token });
    logins.latest = Some(address.to_string());
    logins.write()?;
    if let Some(earlier) = earlier {
        // It may have been revoked already, and nothing depends on it.
        let _ = client.with_token(earlier.token).send("DELETE", "session", &[], &[]);
    }
    let path = Logins::path()?;
    note(format_args!("logged in to {address} as {name}. The token is in {}", path.display()));
    if let Some(contest) = &address.contest {
        note(format_args!(
            "a log-in is for the whole arena, so give `submit` --contest {}",
            quoted(contest)
        ));
    }
    Ok(())
}

pub fn log_out(args: &LogoutArgs) -> Result<()> {
    let address = args.arena.address()?;
    let mut logins = Logins::read()?;
    let login = logins.arenas.remove(address.as_str());
    let Login { account, token } =
        login.with_context(|| format!("you are not logged in to {address}"))?;
    logins.write()?;
    let revoke = |client: Client| client.send("DELETE", "session", &[], &[]);
    match Client::new(address.clone(), Some(token)).and_then(revoke) {
        Ok(_) => note(format_args!("logged {account} out of {address}")),
        Err(error) => warn(format_args!(
            "the token is gone from this machine, but revoke it on your account's page: {error:#}"
        )),
    }
    Ok(())
}

fn ask_name() -> Result<String> {
    ensure!(
        io::stdin().is_terminal(),
        usage("without a terminal, give --name, and the password on stdin")
    );
    Term::stderr().write_str("Name: ")?;
    read_line()
}

fn ask_password(is_new: bool) -> Result<String> {
    if !io::stdin().is_terminal() {
        return read_line();
    }
    let terminal = Term::stderr();
    ensure!(terminal.is_term(), "cannot ask for the password while stderr is no terminal");
    let ask = |prompt| terminal.write_str(prompt).and_then(|()| terminal.read_secure_line());
    let password = ask("Password: ")?;
    ensure!(!is_new || ask("Once more: ")? == password, "the two passwords differ");
    Ok(password)
}

fn read_line() -> Result<String> {
    let line = io::stdin().lines().next().context("stdin ended before a name or a password")??;
    // PowerShell starts what it pipes with a byte order mark.
    Ok(line.trim_start_matches('\u{feff}').to_owned())
}
