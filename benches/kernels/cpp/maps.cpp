#include "kernels.hpp"

int pairs(const Input &input) {
    const vector<int> &numbers = input.numbers;
    unordered_map<int, int> counts;
    for (size_t at = 1; at < numbers.size(); at++) {
        counts[numbers[at - 1] % 50 * 1000 + numbers[at] % 50]++;
    }
    return static_cast<int>(counts.size());
}

int trigrams(const Input &input) {
    unordered_map<string, int> counts;
    for (size_t at = 0; at + 3 <= input.text.size(); at++) counts[input.text.substr(at, 3)]++;
    int most = 0;
    for (const auto &[trigram, count] : counts) most = max(most, count);
    return most;
}

struct Piles {
    const vector<int> &numbers;
    unordered_map<int, int> known;

    int value(int left, int right) {
        int key = left * 64 + right;
        if (auto found = known.find(key); found != known.end()) return found->second;
        int best = 0;
        for (int take = 1; take <= 6; take++) {
            if (take <= left) best = max(best, numbers[key + take] - value(left - take, right));
            if (take <= right) {
                best = max(best, numbers[key + 2 * take] - value(left, right - take));
            }
        }
        return known[key] = best;
    }
};

int table(const Input &input) { return Piles{input.numbers, {}}.value(40, 40); }
