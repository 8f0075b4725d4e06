// The same in each language: one round shows what a bot can see, and more rounds choose a fault.
#include <bits/stdc++.h>

#include "sutda.hpp"

using namespace std;
using namespace std::chrono;

__attribute__((noinline)) static void explode() { throw runtime_error("boom"); }

class Probe : public sutda::Bot {
    vector<string> kept;

    int dive(uint32_t depth) {
        volatile int room[8] = {0};
        return depth == 0 ? 0 : dive(depth - 1) + room[depth % 8];
    }

    void on_game_start(const sutda::GameStart &data) override {
        if (data.rounds == 2) explode();
        while (data.rounds == 3) kept.emplace_back(1 << 20, 'x');
        if (data.rounds == 4) cout << dive(UINT32_MAX);

        auto fuel = host::fuel_left();
        for (auto began = steady_clock::now(); steady_clock::now() - began < 50ms;);
        cout << "spent " << (fuel - host::fuel_left()) / 1'000'000 << '\n';
        cout << "random " << random_device{}() << '\n';
        cerr << "year " << int(year_month_day(floor<days>(system_clock::now())).year()) << '\n';
        host::log("logged");
    }

    sutda::Turn on_turn_start(const sutda::TurnStart &data) override { return data.call(); }
};

SUTDA_BOT(Probe)
