import random

from inputs import Input


def cards(_: Input) -> int:
    deck = list(range(1, 21))
    wins = 0
    for _deal in range(5000):
        for at in range(4):
            other = random.randrange(at, 20)
            deck[at], deck[other] = deck[other], deck[at]
        if (deck[0] + deck[1]) % 10 > (deck[2] + deck[3]) % 10:
            wins += 1
    return wins // 500


def race(_: Input) -> int:
    throws = 0
    for _game in range(1000):
        place = 0
        while place < 100:
            die = random.randint(1, 6)
            place = max(0, place - 5) if die == 1 else place + die
            throws += 1
    return round(throws / 10_000)


def playouts(given: Input) -> int:
    numbers, moves = given.numbers, 0
    for game in range(200):
        board, heights, player, is_won = [0] * 80, [0] * 7, 1, False
        for turn in range(50):
            column = numbers[50 * game + turn] % 7
            if heights[column] == 6:
                continue
            cell = 8 * column + 9 + heights[column]
            heights[column] += 1
            board[cell] = player
            for step in (1, 7, 8, 9):
                length, at = 1, cell + step
                while board[at] == player:
                    length, at = length + 1, at + step
                at = cell - step
                while board[at] == player:
                    length, at = length + 1, at - step
                if length >= 4:
                    is_won = True
            player = -player
            moves += 1
            if is_won:
                break
    return moves
