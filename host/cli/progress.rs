//! The progress bar of commands that play many games.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// It draws only on a terminal.
pub fn games_bar(done: u64, total: u64) -> ProgressBar {
    let template = "{bar:12} {human_pos}/{human_len} games, {per_sec:0}, {eta} left  {wide_msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    bar.reset_eta();
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
