//! The flags of isolated builds.

use std::time::Duration;

use anyhow::{Result, ensure};
use sutda_contest::seconds;
use sutda_rules::quantity;
use sutda_toolchains::{BuildLimits, Isolation, NoIsolation};

use crate::flags;

const MIN_MEMORY: u64 = 16 << 20;

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
#[command(next_help_heading = "Isolated builds")]
pub struct BuildFlags {
    /// CPU time for one build, after which it fails [default: 180]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    build_time: Option<Duration>,
    /// Memory for all the processes of one build [default: 2GiB]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    build_memory: Option<u64>,
}

impl BuildFlags {
    pub fn isolation(&self) -> Result<Isolation, NoIsolation> {
        let usual = BuildLimits::default();
        let limits = BuildLimits {
            time: self.build_time.unwrap_or(usual.time),
            memory: self.build_memory.unwrap_or(usual.memory),
        };
        let program = flags::own_program().map_err(|it| NoIsolation::Refused(format!("{it:#}")))?;
        Isolation::find(program, limits)
    }
}

fn memory(text: &str) -> Result<u64> {
    let bytes = quantity::parse_size(text)?;
    ensure!(bytes >= MIN_MEMORY, "it must be at least 16MiB; is the unit missing?");
    Ok(bytes)
}
