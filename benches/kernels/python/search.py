from collections import deque

from inputs import Input

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def minimax(given: Input) -> int:
    board = [0] * 9
    board[given.numbers[0] % 4] = 1
    board[8] = -1
    positions = 0

    def value(player: int) -> int:
        nonlocal positions
        positions += 1
        for a, b, c in LINES:
            if board[a] + board[b] + board[c] == -3 * player:
                return -1
        best = -2
        for cell in range(9):
            if board[cell] == 0:
                board[cell] = player
                best = max(best, -value(-player))
                board[cell] = 0
        return 0 if best == -2 else best

    return value(1) + positions


def flood(given: Input) -> int:
    side, numbers = 100, given.numbers
    distance = [-1] * (side * side)
    queue = deque([5050])
    distance[5050] = 0
    total = 0
    while queue:
        cell = queue.popleft()
        total += distance[cell]
        for dx, dy in STEPS:
            x, y = cell % side + dx, cell // side + dy
            if 0 <= x < side and 0 <= y < side:
                next_cell = y * side + x
                if numbers[next_cell] >= 200 and distance[next_cell] < 0:
                    distance[next_cell] = distance[cell] + 1
                    queue.append(next_cell)
    return total


def queens(given: Input) -> int:
    size = len(given.numbers) // 1250
    columns, rising, falling = ([False] * (2 * size) for _ in range(3))

    def place(row: int) -> int:
        if row == size:
            return 1
        ways = 0
        for column in range(size):
            if columns[column] or rising[row + column] or falling[row - column + size]:
                continue
            columns[column] = rising[row + column] = falling[row - column + size] = True
            ways += place(row + 1)
            columns[column] = rising[row + column] = falling[row - column + size] = False
        return ways

    return place(0)


def tour(given: Input) -> int:
    numbers, order = given.numbers, list(range(60))

    def apart(a: int, b: int) -> int:
        return abs(numbers[a] - numbers[b]) + abs(numbers[60 + a] - numbers[60 + b])

    saved, before = 0, -1
    while saved > before:
        before = saved
        for low in range(1, 58):
            for high in range(low + 1, 59):
                now = apart(order[low - 1], order[low]) + apart(order[high], order[high + 1])
                then = apart(order[low - 1], order[high]) + apart(order[low], order[high + 1])
                if then < now:
                    saved += now - then
                    order[low : high + 1] = reversed(order[low : high + 1])
    return saved
