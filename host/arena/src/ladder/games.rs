//! Plays the games of one batch, on a game thread, and measures what each member took.

use std::sync::atomic::Ordering;
use std::time::Duration;

use sutda_league::{VOIDS_TO_WITHDRAW, stats};
use sutda_rules::{Conditions, GameResult, Outcome, Void, VoidCause, text};
use sutda_sandbox::{Bot, GameRequest, Sandbox};
use sutda_system::process::thread_cpu_time;

use crate::error::{Error, Result};
use crate::pool::Cancel;
use crate::store::{Batch, BatchResults};

/// A batch of bots that have turned slow ends early. The scheduler plans the rest anew.
const MAX_BATCH_TIME: Duration = Duration::from_secs(2);
/// Playing the game again gives the whole message.
const MAX_STORED_MESSAGE_BYTES: usize = 300;

/// If it is cancelled, it returns the whole deals so far.
pub fn play(
    sandbox: &Sandbox,
    conditions: &Conditions,
    batch: &Batch,
    bots: &[Bot],
    cancel: &Cancel,
) -> Result<BatchResults> {
    let per_deal = stats::games_per_deal(bots.len());
    let began = thread_cpu_time();
    let mut sampled = vec![Duration::ZERO; bots.len()];
    let mut results = Vec::new();
    let mut voids = 0;
    for number in 0..batch.size {
        let game_began = thread_cpu_time();
        let is_new_rotation = number.is_multiple_of(bots.len() as u64);
        if voids >= VOIDS_TO_WITHDRAW
            || is_new_rotation && game_began - began > MAX_BATCH_TIME
            || number.is_multiple_of(per_deal) && cancel.load(Ordering::Relaxed)
        {
            break;
        }
        let member = |seat| Batch::member_at(bots.len(), number, seat);
        let seats: Vec<_> = Batch::seated(bots, number).map(|bot| ("", bot)).collect();
        let seed = batch.seed_of(number);
        let request = GameRequest { conditions, seed: &seed, seats: &seats, cancel: Some(cancel) };
        match sandbox.outcome_with_moves(&request).map_err(|void| sandbox.blame(&request, void)) {
            Ok(Outcome { result, usage }) => {
                for (seat, usage) in usage.iter().enumerate() {
                    sampled[member(seat)] += usage.time;
                }
                results.push(Ok(with_short_messages(result)));
            }
            Err(Void { cause: VoidCause::Cancelled, seat, .. }) => {
                sampled[member(seat)] += thread_cpu_time() - game_began;
                results.truncate((number - number % per_deal) as usize);
                break;
            }
            Err(void @ Void { cause: VoidCause::Host(_), .. }) => {
                return Err(Error::internal(void));
            }
            // That includes a referee's own failure. Trying the same deal again would be no use.
            Err(void) => {
                if void.cause.blames_the_seat() {
                    voids += 1;
                    sampled[member(void.seat)] += thread_cpu_time() - game_began;
                }
                results.push(Err(void));
            }
        }
    }
    let total_time = thread_cpu_time() - began;
    // What the samples miss of a plug-in is mostly its referee's work, which a rival can add to.
    let is_plugin = conditions.game.plugin.is_some();
    let cpu_times = if is_plugin { sampled } else { shares_of(total_time, &sampled) };
    Ok(BatchResults { results, cpu_times, total_time })
}

/// The total is exact, and the samples only say whose it was. What they missed is shared evenly.
fn shares_of(total: Duration, sampled: &[Duration]) -> Vec<Duration> {
    let sum: Duration = sampled.iter().sum();
    let share = |&time: &Duration| match total.checked_sub(sum) {
        Some(missed) => time + missed / sampled.len() as u32,
        None => time.mul_f64(total.div_duration_f64(sum)),
    };
    sampled.iter().map(share).collect()
}

fn with_short_messages(mut result: GameResult) -> GameResult {
    for (_, fault) in &mut result.faults {
        fault.message = text::shortened(&fault.message, MAX_STORED_MESSAGE_BYTES).into_owned();
    }
    result
}
