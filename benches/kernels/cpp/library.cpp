#include "kernels.hpp"

int median(const Input &input) {
    vector<int> sorted = input.numbers;
    sort(sorted.begin(), sorted.end());
    return sorted[5000];
}

// The standard library has no big integers, so these are digits in base 2^32.
int factorial(const Input &input) {
    vector<uint32_t> digits{1};
    for (uint64_t factor = 2; factor <= input.numbers.size() / 10; factor++) {
        uint64_t carry = 0;
        for (uint32_t &digit : digits) {
            carry += digit * factor;
            digit = static_cast<uint32_t>(carry);
            carry >>= 32;
        }
        if (carry > 0) digits.push_back(static_cast<uint32_t>(carry));
    }
    uint64_t rest = 0;
    for (size_t at = digits.size(); at-- > 0;) rest = (rest << 32 | digits[at]) % 1000003;
    return static_cast<int>(rest);
}

int first_places(const Input &input) {
    size_t total = 0;
    for (int start = 9000; start < 9200; start++) {
        total += input.text.find(input.text.substr(start, 4));
    }
    return static_cast<int>(total);
}

static int steps(unordered_map<int, int> &known, int number) {
    if (auto found = known.find(number); found != known.end()) return found->second;
    int count = 1 + steps(known, number % 2 == 0 ? number / 2 : 3 * number + 1);
    return known[number] = count;
}

int inserts(const Input &input) {
    unordered_map<int, int> known{{1, 0}};
    int total = 0;
    for (int at = 0; at < 3000; at++) total += steps(known, 1 + at + input.numbers[at]);
    return total;
}
