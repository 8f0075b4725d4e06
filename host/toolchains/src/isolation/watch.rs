//! Runs a build to its end, and stops it at any limit.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use sutda_rules::{quantity, text};
use wait_timeout::ChildExt;

use super::child::REFUSED;
use super::usage::Usage;
use super::{BuildLimits, Built, DISK_BYTES, MAX_THREADS, SOURCE, kernel};

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// However busy the machine, a build ends after this many times its limit.
const PATIENCE: u32 = 20;
const KEPT_MESSAGE_BYTES: usize = 64 << 10;
const MAX_MESSAGE_BYTES: usize = 16 << 20;
const MAX_REASON_BYTES: usize = 400;

pub(super) enum Ending {
    Succeeded,
    /// The output says why, unless a tool's messages do.
    Refused,
    PastLimit(String),
    /// For a reason that may be this machine's.
    Lost(String),
}

pub(super) struct Finished {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub messages: String,
}

impl Ending {
    fn past(what: &str, limit: String) -> Ending {
        Ending::PastLimit(format!("the build was stopped: it {what} more than {limit}"))
    }
}

impl Finished {
    /// What it made, or why it made nothing.
    pub fn into_built(self) -> Built {
        let Finished { ending, output, messages } = self;
        let messages = messages.replace(&format!("{SOURCE}/"), "");
        let said =
            || text::shortened(&String::from_utf8_lossy(&output), MAX_REASON_BYTES).into_owned();
        let component = match ending {
            Ending::Succeeded => Ok(output),
            Ending::Refused if output.is_empty() => Err(match first_error(&messages) {
                Some(line) => {
                    format!("the build failed: {}", text::shortened(line, MAX_REASON_BYTES))
                }
                None => "the build failed".to_owned(),
            }),
            Ending::Refused => Err(said()),
            Ending::PastLimit(why) => Err(why),
            Ending::Lost(why) => Err(format!("{why} {}", said()).trim_end().to_owned()),
        };
        Built { messages, component }
    }

    pub fn not_started(cause: &io::Error) -> Finished {
        let ending = Ending::Lost(format!("this machine could not run the build: {cause}"));
        Finished { ending, output: Vec::new(), messages: String::new() }
    }
}

pub(super) fn run(
    command: &mut Command,
    limits: BuildLimits,
    max_output: usize,
    feed: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send,
) -> io::Result<Finished> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut stdin = child.stdin.take().expect("stdin is piped");
    let stdout = child.stdout.take().expect("stdout is piped");
    let stderr = child.stderr.take().expect("stderr is piped");
    let is_flooded = &AtomicBool::new(false);
    thread::scope(|scope| {
        // A child that ends early closes the pipe, and says why itself.
        scope.spawn(move || drop(feed(&mut stdin)));
        let output = scope.spawn(move || drain(stdout, max_output, max_output, is_flooded));
        let messages =
            scope.spawn(move || drain(stderr, KEPT_MESSAGE_BYTES, MAX_MESSAGE_BYTES, is_flooded));
        let ending = wait(&mut child, limits, is_flooded);
        stop(&mut child);
        let (output, made) = output.join().expect("reading a pipe does not panic");
        let (messages, printed) = messages.join().expect("reading a pipe does not panic");

        let mut messages = String::from_utf8_lossy(&messages).into_owned();
        if printed > KEPT_MESSAGE_BYTES {
            messages += "\n(the rest of the messages is left out)\n";
        }
        let size = |bytes: usize| quantity::size(bytes as u64);
        let ending = match ending? {
            _ if made > max_output => Ending::past("made a file of", size(max_output)),
            _ if printed > MAX_MESSAGE_BYTES => Ending::past("printed", size(MAX_MESSAGE_BYTES)),
            Ending::Refused if messages.contains("No space left on device") => {
                Ending::past("wrote", format!("{} of files", quantity::size(DISK_BYTES)))
            }
            ending => ending,
        };
        Ok(Finished { ending, output, messages })
    })
}

/// Go marks an error only by its place.
fn first_error(messages: &str) -> Option<&str> {
    let line = messages.lines().find(|line| line.contains("error") || line.contains(".go:"));
    line.map(|line| line.trim_start_matches("./"))
}

/// The first `kept` bytes, and how many there were. It stops reading after `most`.
fn drain(pipe: impl Read, kept: usize, most: usize, is_flooded: &AtomicBool) -> (Vec<u8>, usize) {
    let (mut pipe, mut start) = (pipe.take(most as u64 + 1), Vec::new());
    let _ = pipe.by_ref().take(kept as u64).read_to_end(&mut start);
    let total = start.len() + io::copy(&mut pipe, &mut io::sink()).unwrap_or(0) as usize;
    is_flooded.fetch_or(total > most, Ordering::Relaxed);
    (start, total)
}

fn wait(child: &mut Child, limits: BuildLimits, is_flooded: &AtomicBool) -> io::Result<Ending> {
    let began = Instant::now();
    let (mut cpu_time, mut idle_time) = (Duration::ZERO, Duration::ZERO);
    loop {
        if let Some(status) = child.wait_timeout(LOOK_EVERY)? {
            return Ok(match status.code() {
                Some(0) => Ending::Succeeded,
                Some(code) if code == i32::from(REFUSED) => Ending::Refused,
                _ => Ending::Lost(format!("the build ended unexpectedly ({status})")),
            });
        }
        let usage = Usage::of_tree(child.id() as i32);
        if !usage.is_busy {
            idle_time += LOOK_EVERY.saturating_sub(usage.cpu_time.saturating_sub(cpu_time));
        }
        cpu_time = cpu_time.max(usage.cpu_time);
        return Ok(if usage.memory > limits.memory {
            Ending::past("needed", format!("{} of memory", quantity::size(limits.memory)))
        } else if usage.threads > MAX_THREADS {
            Ending::past("started", format!("{MAX_THREADS} processes and threads"))
        } else if cpu_time + idle_time > limits.time {
            Ending::past("took", format!("{} s", limits.time.as_secs_f64()))
        } else if began.elapsed() > limits.time * PATIENCE || is_flooded.load(Ordering::Relaxed) {
            Ending::Lost(format!("the build was stopped after {} s", began.elapsed().as_secs()))
        } else {
            continue;
        });
    }
}

/// The first process of a namespace takes all the others with it.
fn stop(child: &mut Child) {
    if let Ok(None) = child.try_wait() {
        if let Some(&first) = Usage::of_tree(child.id() as i32).processes.first() {
            kernel::kill(first);
        }
        let _ = child.kill();
        let _ = child.wait();
    }
}
