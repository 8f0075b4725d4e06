//! The progress bars of commands that take long.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

pub fn games_bar(done: u64, total: u64) -> ProgressBar {
    bar("{bar:12} {human_pos}/{human_len} games, {per_sec:0}, {eta} left  {wide_msg}", done, total)
}

/// For things that take very different times, such as `submissions`.
pub fn count_bar(things: &str, total: usize) -> ProgressBar {
    bar(&format!("{{bar:12}} {{human_pos}}/{{human_len}} {things}, {{elapsed}}"), 0, total as u64)
}

/// For a wait of unknown length. Give it a message.
pub fn spinner() -> ProgressBar {
    bar("{spinner} {elapsed} {wide_msg}", 0, 0)
}

/// It draws only on a terminal.
fn bar(template: &str, done: u64, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    bar.reset_eta();
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
