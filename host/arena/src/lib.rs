//! The web arena: practice, ladders and their workers.
