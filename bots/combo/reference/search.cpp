// Monte Carlo search for 95 ms, the same in each language. It scores words itself on the classic
// table, and asks the host on a hidden one.
#include <bits/stdc++.h>

#include "combo.hpp"

using namespace std;
using namespace std::chrono;

constexpr auto SEARCH = 95ms;

static int classic_score(string_view word) {
    int base = ("aeiou"sv.contains(word.front()) ? 6 : 0) + ("pqrwz"sv.contains(word.back()) ? 3 : 0);
    int multiplier = 1;
    for (size_t at = 0; at < word.size(); at++) {
        base += 1 + (word[at] > 'c') + (word[at] > 'o');
        auto is = [rest = word.substr(at)](string_view combo) { return rest.starts_with(combo); };
        if (is("ma") || is("or") || is("ed")) multiplier *= 2;
        if (is("nom") || is("omg") || is("lol") || is("afk")) multiplier *= 3;
    }
    return base * multiplier + (word == "codingame" ? 500 : 0);
}

class Search : public combo::Bot {
    minstd_rand random{random_device{}()};

    string find_word(const combo::TurnStart &data) override {
        auto deadline = high_resolution_clock::now() + SEARCH;
        string best, word(COMBO_WORD_LENGTH, 'a');
        int best_points = 0, tries = 0;
        for (; high_resolution_clock::now() < deadline; tries++) {
            for (char &letter : word) letter = static_cast<char>('a' + random() % 26);
            int points = data.hidden ? combo::score(word) : classic_score(word);
            if (points > best_points) best = word, best_points = points;
        }
        cout << tries << " tries for " << best_points << " points\n";
        return best;
    }
};

COMBO_BOT(Search)
