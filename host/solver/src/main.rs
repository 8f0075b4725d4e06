//! Writes the table of the bot that is named to the file that is named.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, bot, path] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("name the bot and the file to write".into());
    };
    let table = match bot.to_str() {
        Some("solver") => solvers_table(),
        Some("champion") => sutda_solver::champion::table(),
        Some("exploiter") => sutda_solver::exploiter::table(),
        _ => return Err("the bot is solver, champion or exploiter".into()),
    };
    std::fs::write(path, &table)?;
    println!("{} bytes", table.len());
    Ok(())
}

/// Also says how good it is.
fn solvers_table() -> Vec<u8> {
    let table = sutda_solver::table();
    let quality = sutda_solver::quality(&table);
    println!("the opener makes {:.4} coins a round", quality.openers_value);
    println!("a best response gains {:.4} coins a round", quality.exploitability);
    table
}
