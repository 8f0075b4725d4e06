#include "kernels.hpp"

struct Body {
    double x, y, vx, vy;
};

int bodies(const Input &input) {
    vector<Body> all(10);
    for (int at = 0; at < 10; at++) {
        all[at].x = input.numbers[at];
        all[at].y = input.numbers[10 + at];
    }
    for (int step = 0; step < 100; step++) {
        for (Body &body : all) {
            for (const Body &other : all) {
                double dx = other.x - body.x, dy = other.y - body.y;
                double square = dx * dx + dy * dy + 100;
                double pull = 500 / (square * sqrt(square));
                body.vx += dx * pull;
                body.vy += dy * pull;
            }
        }
        for (Body &body : all) {
            body.x += body.vx;
            body.y += body.vy;
        }
    }
    return static_cast<int>(floor(all[0].x));
}

int matrix(const Input &input) {
    const int size = 40;
    vector<vector<double>> rows(size);
    for (int at = 0; at < size * size; at++) rows[at / size].push_back(input.numbers[at] / 1000.0);
    double largest = 0;
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            double sum = 0;
            for (int at = 0; at < size; at++) sum += rows[row][at] * rows[at][column];
            largest = max(largest, sum);
        }
    }
    return static_cast<int>(1000 * largest);
}

int logistic(const Input &input) {
    const vector<int> &numbers = input.numbers;
    double weight = 0, bias = 0;
    for (int at = 0; at < 5000; at++) {
        double x = numbers[at] / 1000.0, wanted = numbers[at] > numbers[5000 + at] ? 1 : 0;
        double error = wanted - 1 / (1 + exp(-(weight * x + bias)));
        weight += 0.1 * error * x;
        bias += 0.1 * error;
    }
    return static_cast<int>(1000 * weight);
}
