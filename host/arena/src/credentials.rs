//! Passwords, tokens and join codes.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;

use crate::error::{Error, Result};
use crate::names;

const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 8..=256;
/// Crockford's base 32, which has no two that look alike on a blackboard.
const CODE_LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_GROUP: usize = 5;

/// Each hash takes 19 MiB.
static HASHING: Semaphore = Semaphore::const_new(2);

/// 256 random bits, so that a plain hash is enough to store it by.
pub fn new_token() -> String {
    let mut bits = [0; 32];
    getrandom::fill(&mut bits).expect("the system has a source of randomness");
    hex::encode(bits)
}

/// 50 random bits, such as `7KQ4M-X9TAD`.
pub fn new_join_code() -> String {
    let mut bits = [0; 2 * CODE_GROUP];
    getrandom::fill(&mut bits).expect("the system has a source of randomness");
    let letter = |byte: &u8| char::from(CODE_LETTERS[usize::from(*byte) % CODE_LETTERS.len()]);
    join_code(&String::from_iter(bits.iter().map(letter)))
}

/// The code that was meant, whatever its letter case and spacing, and with O read as 0, and I and L as 1.
/// It may come at the end of an invitation's link.
pub fn join_code(typed: &str) -> String {
    let typed = typed.rsplit("code=").next().unwrap_or(typed);
    let plain = names::key(typed).to_uppercase().replace('O', "0").replace(['I', 'L'], "1");
    let letters: Vec<_> = plain.chars().filter(char::is_ascii_alphanumeric).collect();
    letters.chunks(CODE_GROUP).map(String::from_iter).collect::<Vec<_>>().join("-")
}

pub async fn hash_password(password: String) -> Result<String> {
    if !PASSWORD_LENGTHS.contains(&password.chars().count()) {
        let (least, most) = PASSWORD_LENGTHS.into_inner();
        return Err(Error::Invalid(format!("a password must have {least} to {most} characters")));
    }
    let hash = hashing(move || Argon2::default().hash_password(password.as_bytes())).await?;
    Ok(hash.map_err(Error::internal)?.to_string())
}

pub async fn is_password(password: String, hash: String) -> Result<bool> {
    let hash = PasswordHash::new(&hash).map_err(Error::internal)?;
    hashing(move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok()).await
}

async fn hashing<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let turn = HASHING.acquire().await.map_err(Error::internal)?;
    let work = move || (work(), turn).0;
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)
}
