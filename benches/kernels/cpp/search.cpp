#include "kernels.hpp"

static const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
static const int STEPS[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static int value(vector<int> &board, int player, int &positions) {
    positions++;
    for (const auto &line : LINES) {
        if (board[line[0]] + board[line[1]] + board[line[2]] == -3 * player) return -1;
    }
    int best = -2;
    for (int cell = 0; cell < 9; cell++) {
        if (board[cell] != 0) continue;
        board[cell] = player;
        best = max(best, -value(board, -player, positions));
        board[cell] = 0;
    }
    return best == -2 ? 0 : best;
}

int minimax(const Input &input) {
    vector<int> board(9);
    board[input.numbers[0] % 4] = 1;
    board[8] = -1;
    int positions = 0;
    int best = value(board, 1, positions);
    return best + positions;
}

int flood(const Input &input) {
    const int side = 100;
    vector<int> distance(input.numbers.size(), -1);
    queue<int> waiting({5050});
    distance[5050] = 0;
    int total = 0;
    for (; !waiting.empty(); waiting.pop()) {
        int cell = waiting.front();
        total += distance[cell];
        for (const auto &step : STEPS) {
            int x = cell % side + step[0], y = cell / side + step[1];
            if (x < 0 || y < 0 || x >= side || y >= side) continue;
            int next = y * side + x;
            if (input.numbers[next] < 200 || distance[next] >= 0) continue;
            distance[next] = distance[cell] + 1;
            waiting.push(next);
        }
    }
    return total;
}

struct Queens {
    int size;
    vector<char> columns, rising, falling;

    int place(int row) {
        if (row == size) return 1;
        int ways = 0;
        for (int column = 0; column < size; column++) {
            if (columns[column] || rising[row + column] || falling[row - column + size]) continue;
            columns[column] = rising[row + column] = falling[row - column + size] = true;
            ways += place(row + 1);
            columns[column] = rising[row + column] = falling[row - column + size] = false;
        }
        return ways;
    }
};

int queens(const Input &input) {
    size_t size = input.numbers.size() / 1250;
    vector<char> none(2 * size);
    return Queens{static_cast<int>(size), none, none, none}.place(0);
}

int tour(const Input &input) {
    const vector<int> &numbers = input.numbers;
    vector<int> order(60);
    iota(order.begin(), order.end(), 0);
    auto apart = [&](int a, int b) {
        return abs(numbers[a] - numbers[b]) + abs(numbers[60 + a] - numbers[60 + b]);
    };
    int saved = 0;
    for (int before = -1; saved > before;) {
        before = saved;
        for (int from = 1; from < 58; from++) {
            for (int to = from + 1; to < 59; to++) {
                int now = apart(order[from - 1], order[from]) + apart(order[to], order[to + 1]);
                int then = apart(order[from - 1], order[to]) + apart(order[from], order[to + 1]);
                if (then >= now) continue;
                saved += now - then;
                reverse(order.begin() + from, order.begin() + to + 1);
            }
        }
    }
    return saved;
}
