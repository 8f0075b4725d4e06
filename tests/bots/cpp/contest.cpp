// What contestants bring from g++.
#include <bits/stdc++.h>

#include "sutda.hpp"

#define int long long

using namespace std;

class Contest : public sutda::Bot {
    void on_game_start(const sutda::GameStart &) override {
        volatile int large = 1'000'000'000'000'000'003;
        cout << static_cast<int>(static_cast<__int128>(large) * large % 1'000'000'007) << '\n';
        cout << __gcd(12, 18) << ' ' << __gcd(large, 7LL) << ' ' << __lg(1024) << '\n';
        bitset<200> bits;
        bits[70] = bits[130] = true;
        cout << bits._Find_first() << ' ' << bits._Find_next(70) << ' ' << bits._Find_next(130) << '\n';
        vector<int> numbers(50);
        iota(numbers.begin(), numbers.end(), 0);
        random_shuffle(numbers.begin(), numbers.end());
        cout << ranges::is_sorted(numbers) << ' ' << reduce(numbers.begin(), numbers.end()) << '\n';
        cout << fixed << setprecision(3) << 1.0L / 3 << '\n';
        printf("%.2Lf %.1f\n", 2.5L, 0.25);
        cout << format("{:>4}|{:.2f}", 7, 0.5) << '\n';
    }

    sutda::Turn on_turn_start(const sutda::TurnStart &data) override { return data.call(); }
};

SUTDA_BOT(Contest)
