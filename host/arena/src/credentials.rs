//! Passwords and tokens.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;

use crate::error::{Error, Result};

const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 8..=256;

/// Each hash takes 19 MiB.
static HASHING: Semaphore = Semaphore::const_new(2);

/// 256 random bits, so that a plain hash is enough to store it by.
pub fn new_token() -> String {
    let mut bits = [0; 32];
    getrandom::fill(&mut bits).expect("the system has a source of randomness");
    hex::encode(bits)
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
