#include "kernels.hpp"

int sieve(const Input &input) {
    size_t end = 10 * input.numbers.size();
    vector<char> is_prime(end, true);
    int primes = 0;
    for (size_t number = 2; number < end; number++) {
        if (!is_prime[number]) continue;
        primes++;
        for (size_t multiple = 2 * number; multiple < end; multiple += number) {
            is_prime[multiple] = false;
        }
    }
    return primes;
}

int knapsack(const Input &input) {
    vector<int> best(1001);
    for (int item = 0; item < 100; item++) {
        int weight = 1 + input.numbers[item] % 50, value = input.numbers[100 + item];
        for (int room = 1000; room >= weight; room--) {
            best[room] = max(best[room], best[room - weight] + value);
        }
    }
    return best[1000];
}

int edits(const Input &input) {
    string one = input.text.substr(0, 200), other = input.text.substr(200, 200);
    vector<int> above(201);
    iota(above.begin(), above.end(), 0);
    for (int row = 1; row <= 200; row++) {
        vector<int> current{row};
        for (int column = 1; column <= 200; column++) {
            int change = one[row - 1] == other[column - 1] ? 0 : 1;
            current.push_back(
                min({above[column] + 1, current[column - 1] + 1, above[column - 1] + change}));
        }
        above = std::move(current);
    }
    return above[200];
}

int rising(const Input &input) {
    const vector<int> &numbers = input.numbers;
    vector<int> lengths(400, 1);
    for (int end = 0; end < 400; end++) {
        for (int before = 0; before < end; before++) {
            if (numbers[before] < numbers[end] && lengths[before] >= lengths[end]) {
                lengths[end] = lengths[before] + 1;
            }
        }
    }
    return *max_element(lengths.begin(), lengths.end());
}
