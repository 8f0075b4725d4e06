//! A file's values as text.

use anyhow::{Result, bail};
use toml::de::DeValue;

/// The value as it would be typed after a flag.
pub fn as_flag(key: &str, value: &DeValue) -> Result<String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |number| number.to_string())),
        DeValue::Float(number) => Ok(number.as_str().replace('+', "")),
        DeValue::Boolean(is_on) => Ok(is_on.to_string()),
        DeValue::Datetime(time) => Ok(time.to_string()),
        other => bail!("{key} takes a number or a text, and no {}", other.type_str()),
    }
}
