// Exceptions as contestants use them. Its first round logs what was caught, and its second throws.
#include <bits/stdc++.h>

#include "sutda.hpp"

using namespace std;

struct Noisy {
    ~Noisy() { cout << "unwound\n"; }
};

struct TimeUp {};

static int search(int depth) {
    Noisy noisy;
    if (depth == 0) throw TimeUp{};
    return search(depth - 1) + 1;
}

template <class Action>
static void attempt(Action action) {
    try {
        action();
    } catch (const out_of_range &) {
        cout << "out of range\n";
    } catch (const logic_error &) {
        cout << "logic\n";
    } catch (const exception &error) {
        cout << error.what() << '\n';
    } catch (int number) {
        cout << number << '\n';
    } catch (...) {
        cout << "something\n";
    }
}

class Catches : public sutda::Bot {
    void on_round_start(const sutda::RoundStart &data) override {
        if (data.round == 2) throw runtime_error("nobody catches this");
        attempt([] { search(1); });
        attempt([] { cout << vector<int>().at(1); });
        attempt([] { cout << stoi("x"); });
        attempt([] { throw 7; });
        attempt([] {
            try {
                throw runtime_error("again");
            } catch (...) {
                throw;
            }
        });
        attempt([] { rethrow_exception(make_exception_ptr(runtime_error("kept"))); });
    }

    sutda::Turn on_turn_start(const sutda::TurnStart &data) override { return data.call(); }
};

SUTDA_BOT(Catches)
