//! The course of a Numfield game.

use super::{BONUS, FAULT_SCORE, MAX_BET, Player, Round, SCORE, Setup, TURNS, split};
use crate::seats::illegal;
use crate::{Played, Settings, Stop, Void};

type Seats<'a, 'p> = crate::seats::Seats<'a, 'p, dyn Player>;

pub(super) fn game(
    settings: &Settings,
    players: &mut [&mut (dyn Player + 'static)],
) -> Result<Played<Round>, Void> {
    let setup = Setup {
        max_steps: settings.number(TURNS),
        max_playable_number: settings.number(MAX_BET) as i32,
        step_bonus: settings.number(BONUS) as i32,
        opponents: players.len() as u32,
    };
    let mut seats = Seats::open(players)?;
    seats.tell_all("priv_init", |_, player| player.priv_init(setup))?;

    let start = settings.number(SCORE) as i32;
    let scores =
        (0..seats.count()).map(|seat| if seats.has_faulted(seat) { FAULT_SCORE } else { start });
    let opening = Round { bets: vec![0; seats.count()], scores: scores.collect(), carry: 0 };
    let mut rounds = Vec::new();
    for number in 1..=setup.max_steps {
        let last = rounds.last().unwrap_or(&opening);
        if last.scores.iter().filter(|&&score| score > 0).count() < 2 {
            break;
        }
        let next = round(&mut seats, setup, number, last)?;
        rounds.push(next);
    }

    seats.dismiss_all("destroy", |_, player| player.destroy())?;
    let scores =
        rounds.last().unwrap_or(&opening).scores.iter().map(|&score| score.into()).collect();
    Ok(seats.finish(scores, rounds))
}

fn round(seats: &mut Seats, setup: Setup, number: u32, last: &Round) -> Result<Round, Void> {
    seats.enter_round(number);
    let count = seats.count();
    // Both lists are written out twice, so that any seat's view, itself first, is one slice.
    let living_bets =
        last.bets.iter().zip(&last.scores).map(|(&bet, &score)| if score > 0 { bet } else { 0 });
    let shown_bets: Vec<i32> = living_bets.cycle().take(2 * count).collect();
    let shown_scores = last.scores.repeat(2);
    let judged = |bet| checked(bet, setup.max_playable_number);

    let mut bets = vec![0; count];
    for seat in (0..count).filter(|&seat| last.scores[seat] > 0) {
        let view = seat..seat + count;
        let bet = match number {
            1 => seats.ask(seat, "initial_turn", |player| judged(player.initial_turn()?))?,
            _ => seats.ask(seat, "turn", |player| {
                judged(player.turn(
                    &shown_bets[view.clone()],
                    &shown_scores[view],
                    last.carry,
                    number - 1,
                )?)
            })?,
        };
        bets[seat] = bet.unwrap_or(0);
    }
    seats.end_step();

    let split = split(&bets, last.carry + setup.step_bonus);
    let score = |seat| {
        if seats.has_faulted(seat) {
            FAULT_SCORE
        } else {
            last.scores[seat] + split.payouts[seat] - bets[seat]
        }
    };
    let scores = (0..count).map(score).collect();
    Ok(Round { bets, scores, carry: split.carry })
}

fn checked(bet: i32, most: i32) -> Result<i32, Stop> {
    if (0..=most).contains(&bet) {
        Ok(bet)
    } else {
        Err(illegal(format!("bet {bet}, but a bet must be a whole number from 0 to {most}")))
    }
}
