//! Schedules games, plays them in parallel and rates the bots.
