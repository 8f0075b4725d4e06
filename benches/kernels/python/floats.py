import math
from dataclasses import dataclass

from inputs import Input


@dataclass
class Body:
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0


def bodies(given: Input) -> int:
    every = [Body(float(given.numbers[at]), float(given.numbers[10 + at])) for at in range(10)]
    for _ in range(100):
        for body in every:
            for other in every:
                dx, dy = other.x - body.x, other.y - body.y
                square = dx * dx + dy * dy + 100
                pull = 500 / (square * math.sqrt(square))
                body.vx += dx * pull
                body.vy += dy * pull
        for body in every:
            body.x += body.vx
            body.y += body.vy
    return math.floor(every[0].x)


def matrix(given: Input) -> int:
    size = 40
    rows = [
        [number / 1000 for number in given.numbers[row * size : (row + 1) * size]]
        for row in range(size)
    ]
    largest = 0.0
    for row in range(size):
        for column in range(size):
            total = 0.0
            for at in range(size):
                total += rows[row][at] * rows[at][column]
            if total > largest:
                largest = total
    return math.floor(1000 * largest)


def logistic(given: Input) -> int:
    numbers = given.numbers
    weight = bias = 0.0
    for at in range(5000):
        x = numbers[at] / 1000
        wanted = 1 if numbers[at] > numbers[5000 + at] else 0
        error = wanted - 1 / (1 + math.exp(-(weight * x + bias)))
        weight += 0.1 * error * x
        bias += 0.1 * error
    return math.floor(1000 * weight)
