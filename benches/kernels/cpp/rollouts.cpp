#include "kernels.hpp"

// Xorshift, like JavaScript's generator. A Mersenne Twister would be another, slower algorithm.
struct Random {
    uint64_t state = random_device{}() | 1;

    int below(int bound) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        return static_cast<int>((state >> 32) * bound >> 32);
    }
};

int cards(const Input &) {
    Random random;
    vector<int> deck(20);
    iota(deck.begin(), deck.end(), 1);
    int wins = 0;
    for (int deal = 0; deal < 5000; deal++) {
        for (int at = 0; at < 4; at++) swap(deck[at], deck[at + random.below(20 - at)]);
        if ((deck[0] + deck[1]) % 10 > (deck[2] + deck[3]) % 10) wins++;
    }
    return wins / 500;
}

int race(const Input &) {
    Random random;
    int throws = 0;
    for (int game = 0; game < 1000; game++) {
        for (int place = 0; place < 100; throws++) {
            int die = 1 + random.below(6);
            place = die == 1 ? max(0, place - 5) : place + die;
        }
    }
    return (throws + 5000) / 10000;
}

int playouts(const Input &input) {
    int moves = 0;
    for (int game = 0; game < 200; game++) {
        int board[80] = {}, heights[7] = {}, player = 1;
        bool is_won = false;
        for (int turn = 0; turn < 50 && !is_won; turn++) {
            int column = input.numbers[50 * game + turn] % 7;
            if (heights[column] == 6) continue;
            int cell = 8 * column + 9 + heights[column]++;
            board[cell] = player;
            for (int step : {1, 7, 8, 9}) {
                int length = 1;
                for (int at = cell + step; board[at] == player; at += step) length++;
                for (int at = cell - step; board[at] == player; at -= step) length++;
                if (length >= 4) is_won = true;
            }
            player = -player;
            moves++;
        }
    }
    return moves;
}
