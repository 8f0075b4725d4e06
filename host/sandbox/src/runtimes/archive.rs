//! Named files in one block of bytes, as guest-sdk/script/archive.h reads them.

use std::collections::BTreeMap;

const HEADER_BYTES: usize = 8;
const ENTRY_BYTES: usize = 16;

pub(super) fn archive(files: &BTreeMap<String, impl AsRef<[u8]>>) -> Vec<u8> {
    let mut name_at = HEADER_BYTES + ENTRY_BYTES * files.len();
    let mut data_at = name_at + files.keys().map(String::len).sum::<usize>();
    let mut numbers = vec![files.len(), data_at];
    for (name, data) in files {
        numbers.extend([name_at, name.len(), data_at, data.as_ref().len()]);
        name_at += name.len();
        data_at += data.as_ref().len();
    }
    let mut bytes = Vec::with_capacity(data_at);
    bytes.extend(numbers.into_iter().flat_map(|number| (number as u32).to_le_bytes()));
    files.keys().for_each(|name| bytes.extend(name.as_bytes()));
    files.values().for_each(|data| bytes.extend(data.as_ref()));
    bytes
}
