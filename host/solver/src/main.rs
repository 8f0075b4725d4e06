//! Writes the solver's table to the file that is named, and says how good it is.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the file to write")?;
    let table = sutda_solver::table();
    let quality = sutda_solver::quality(&table);
    std::fs::write(path, &table)?;
    println!("{} bytes", table.len());
    println!("the opener makes {:.4} coins a round", quality.openers_value);
    println!("a best response gains {:.4} coins a round", quality.exploitability);
    Ok(())
}
