//! Admits untrusted bots and runs them under fuel and memory limits.
