//! The costliest functions and lines of a profile.

use std::fmt::{self, Write};

use sutda_profile::{FunctionCost, LineCost, Profile};
use sutda_rules::quantity::count;
use sutda_rules::text;

use crate::output::{self, DIM};

/// Longer ones would make the table wrap.
const MAX_NAME_BYTES: usize = 60;

pub fn profile(
    out: &mut String,
    profile: &Profile,
    rows: usize,
    source: &dyn Fn(&LineCost) -> Option<String>,
) -> fmt::Result {
    let (functions, lines, all) = (profile.functions(), profile.lines(), profile.fuel());
    if all == 0 {
        return Ok(());
    }
    let share = |fuel: u64| format!("{:.1}%", 100.0 * fuel as f64 / all as f64);
    let short = |text: &str| text::shortened(text, MAX_NAME_BYTES).into_owned();
    let has_places = !lines.is_empty();

    let function = |FunctionCost { function, fuel, total_fuel }: &FunctionCost| {
        let names = [short(&function.name)].into_iter().chain(has_places.then(|| function.place()));
        names.chain([count(*fuel), share(*fuel), share(*total_fuel)]).collect()
    };
    let names = if has_places { &["Function", "Where"][..] } else { &["Function"] };
    let header = [names, &["Own fuel", "Share", "With its calls"]].concat();
    let table = output::table(&header, names.len(), functions.iter().take(rows).map(function));
    writeln!(out, "\n{table}")?;

    if has_places {
        let line = |cost: &LineCost| {
            let (place, text) = (format!("{}:{}", cost.file, cost.line), source(cost));
            let text = text.map_or_else(|| format!("in {}", cost.function), |text| short(&text));
            vec![place, text, count(cost.fuel), share(cost.fuel)]
        };
        let header = ["Line", "Source", "Fuel", "Share"];
        writeln!(out, "\n{}", output::table(&header, 2, lines.iter().take(rows).map(line)))?;
    }
    if !has_places {
        writeln!(
            out,
            "\n{DIM}A function that the compiler has inlined counts as its caller.{DIM:#}"
        )?;
    }
    if functions.len().max(lines.len()) > rows {
        writeln!(out, "\n{DIM}These are the top {rows}. --top shows more, and --json all.{DIM:#}")?;
    }
    Ok(())
}
