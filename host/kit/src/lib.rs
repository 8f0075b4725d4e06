//! Writes starter bots and builds them with the author's toolchain.
