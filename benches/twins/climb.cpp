// Hill climbing on Combo's classic table, line for line the same in three languages.
#include <bits/stdc++.h>

#include "combo.hpp"

using namespace std;
using Word = array<int, COMBO_WORD_LENGTH>;

class Climb : public combo::Bot {
    vector<vector<int>> combos;

    int points(const Word &word) const {
        int sum = 0, multiplier = 1;
        for (size_t at = 0; at < 9; at++) {
            sum += word[at] < 3 ? 1 : word[at] < 15 ? 2 : 3;
            for (const auto &combo : combos) {
                size_t same = 0;
                while (same < combo.size() && at + same < 9 && word[at + same] == combo[same]) same++;
                if (same == combo.size()) multiplier *= static_cast<int>(same);
            }
        }
        return sum * multiplier;
    }

    string find_word(const combo::TurnStart &) override {
        Word best{};
        int best_points = 0, steps = 0;
        while (host::fuel_left() > 5'000'000) {
            Word word = best;
            int at = rand() % 8;
            word[at] = rand() % 26;
            word[at + 1] = rand() % 26;
            int word_points = points(word);
            if (word_points >= best_points) {
                best = word;
                best_points = word_points;
            }
            steps++;
        }
        cout << steps << " tries\n";
        string text;
        for (int letter : best) text += static_cast<char>('a' + letter);
        return text;
    }

  public:
    Climb() {
        for (string_view combo : {"ma", "or", "ed", "nom", "omg", "lol", "afk"}) {
            auto &letters = combos.emplace_back();
            for (char letter : combo) letters.push_back(letter - 'a');
        }
    }
};

COMBO_BOT(Climb)
