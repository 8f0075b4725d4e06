//! A bot's output, cut once it passes the game's allowance.

use sutda_rules::{LogEntry, quantity, text};

/// Each entry counts one byte more than its text, as a line would.
const MAX_BYTES: usize = 256 << 10;
const LAST_WORDS_BYTES: usize = 1500;
/// Beyond the room that is left, so that a cut falls on a whole character.
const SPARE_BYTES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

pub(crate) struct Log {
    pub entries: Vec<LogEntry>,
    pub round: u32,
    pub step: u32,
    /// `None` once the log is cut, or if nobody will read it.
    room: Option<usize>,
    /// The line that each stream has begun.
    unfinished: [Vec<u8>; 2],
    /// The end of this call's stderr, where most languages explain an abort.
    last_words: Vec<u8>,
}

impl Log {
    pub fn new(is_kept: bool) -> Log {
        Log {
            entries: Vec::new(),
            round: 0,
            step: 0,
            room: is_kept.then_some(MAX_BYTES),
            unfinished: Default::default(),
            last_words: Vec::new(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.room.is_some()
    }

    /// As much of a long text as could matter.
    pub fn head(entry: &str) -> &str {
        text::cut(entry, MAX_BYTES + SPARE_BYTES)
    }

    pub fn add(&mut self, entry: &str) {
        let Some(room) = self.room else { return };
        self.room = room.checked_sub(entry.len() + 1);
        let kept = text::cut(entry, room);
        if self.is_open() || !kept.is_empty() {
            self.push(kept.to_owned());
        }
        if !self.is_open() {
            self.push(format!("[output cut: a game keeps {}]", quantity::size(MAX_BYTES as u64)));
        }
    }

    fn push(&mut self, text: String) {
        self.entries.push(LogEntry { round: self.round, step: Some(self.step), text });
    }

    pub fn write(&mut self, stream: Stream, bytes: &[u8]) {
        if stream == Stream::Stderr {
            self.last_words.extend(&bytes[bytes.len().saturating_sub(LAST_WORDS_BYTES)..]);
            self.last_words.drain(..self.last_words.len().saturating_sub(LAST_WORDS_BYTES));
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let Some(room) = self.room else { return };
            let line = &mut self.unfinished[stream as usize];
            let wanted = (room + SPARE_BYTES).saturating_sub(line.len());
            line.extend(&piece[..piece.len().min(wanted)]);
            if piece.ends_with(b"\n") {
                self.finish_line(stream);
            }
        }
    }

    pub fn begin_call(&mut self) {
        self.last_words.clear();
    }

    #[inline]
    pub fn end_call(&mut self) {
        for stream in [Stream::Stdout, Stream::Stderr] {
            if !self.unfinished[stream as usize].is_empty() {
                self.finish_line(stream);
            }
        }
    }

    pub fn last_words(&self) -> String {
        let words = String::from_utf8_lossy(&self.last_words);
        words.trim_start_matches(char::REPLACEMENT_CHARACTER).trim().to_owned()
    }

    fn finish_line(&mut self, stream: Stream) {
        let line = std::mem::take(&mut self.unfinished[stream as usize]);
        let line = String::from_utf8_lossy(&line);
        let line = line.strip_suffix('\n').unwrap_or(&line);
        self.add(line.strip_suffix('\r').unwrap_or(line));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(log: &Log) -> Vec<&str> {
        log.entries.iter().map(|entry| entry.text.as_str()).collect()
    }

    #[test]
    fn each_stream_builds_its_own_lines_from_any_pieces() {
        let mut log = Log::new(true);
        for byte in "섯다\r\n\nrest".bytes() {
            log.write(Stream::Stdout, &[byte]);
            log.write(Stream::Stderr, b"!");
        }
        log.end_call();
        assert_eq!(texts(&log), ["섯다", "", "rest", "!!!!!!!!!!!!!"]);
    }

    #[test]
    fn a_cut_is_marked_once_and_splits_no_character() {
        for padding in ["", "a", "ab"] {
            let mut log = Log::new(true);
            log.write(Stream::Stdout, format!("{padding}{}\n", "다".repeat(100_000)).as_bytes());
            log.add("too late");
            let [kept, mark] = texts(&log)[..] else { panic!("{} entries", log.entries.len()) };
            assert!(kept.ends_with('다') && (MAX_BYTES - 2..=MAX_BYTES).contains(&kept.len()));
            assert_eq!(mark, "[output cut: a game keeps 256 KiB]");
        }
    }

    #[test]
    fn empty_lines_are_bounded_too() {
        let mut log = Log::new(true);
        log.write(Stream::Stdout, &vec![b'\n'; 2 * MAX_BYTES]);
        assert_eq!(log.entries.len(), MAX_BYTES + 1);
    }
}
