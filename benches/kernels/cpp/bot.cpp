// Runs one kernel in each turn of Combo, and logs its name, its answer and its fuel.
#include "combo.hpp"
#include "kernels.hpp"

static const pair<const char *, Kernel *> KERNELS[] = {
    {"minimax", minimax}, {"flood", flood}, {"queens", queens},
    {"tour", tour}, {"sieve", sieve}, {"knapsack", knapsack},
    {"edits", edits}, {"rising", rising}, {"pairs", pairs},
    {"table", table}, {"trigrams", trigrams}, {"cards", cards},
    {"race", race}, {"playouts", playouts}, {"bodies", bodies},
    {"matrix", matrix}, {"logistic", logistic}, {"words", words},
    {"runs", runs}, {"palindromes", palindromes}, {"sort", median},
    {"factorial", factorial}, {"find", first_places}, {"inserts", inserts},
};

class Kernels : public combo::Bot {
    Input input;

    string find_word(const combo::TurnStart &data) override {
        auto [name, kernel] = KERNELS[data.turn - 1];
        uint64_t before = host::fuel_left();
        int answer = kernel(input);
        uint64_t fuel = before - host::fuel_left();
        cout << name << ' ' << answer << ' ' << fuel << '\n';
        return "codingame";
    }

  public:
    Kernels() {
        for (uint64_t state = 1; input.numbers.size() < 10000;) {
            state = state * 48271 % 2147483647;
            input.numbers.push_back(static_cast<int>(state % 1000));
            input.text += "aeomnrdl "[state % 1000 % 9];
        }
    }
};

COMBO_BOT(Kernels)
