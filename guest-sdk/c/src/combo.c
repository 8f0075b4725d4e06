// Connects wit/combo.wit to the hook of combo.h.
#include "combo.h"

#include <string.h>

#include "abi.h"

enum { LONGEST_SHOWN = 40 };

IMPORT("sutda-host:combo/scoring@1.0.0", "score") uint32_t abi_score(const char *word, size_t length);

// The host traps on a string that is not UTF-8, where a wrong word should only be a wrong word.
static abi_list as_ascii(const char *word) {
    static char copy[LONGEST_SHOWN];
    size_t length = word ? strnlen(word, sizeof copy) : 0;
    for (size_t at = 0; at < length; at++) copy[at] = (char)(word[at] & 0x80 ? '?' : word[at]);
    return (abi_list){copy, length};
}

uint32_t combo_score(const char *word) {
    abi_list ascii = as_ascii(word);
    return abi_score(ascii.start, ascii.length);
}

EXPORT("sutda-host:combo/hooks@1.0.0#find-word")
const abi_list *export_find_word(uint32_t turn, uint32_t time_ms, bool hidden) {
    static abi_list word;
    word = as_ascii(find_word(&(combo_turn_start){turn, time_ms, hidden}));
    abi_hook_done();
    return &word;
}
