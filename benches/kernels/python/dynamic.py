from inputs import Input


def sieve(given: Input) -> int:
    end = 10 * len(given.numbers)
    is_prime = [True] * end
    primes = 0
    for number in range(2, end):
        if is_prime[number]:
            primes += 1
            for multiple in range(2 * number, end, number):
                is_prime[multiple] = False
    return primes


def knapsack(given: Input) -> int:
    best = [0] * 1001
    for item in range(100):
        weight, value = 1 + given.numbers[item] % 50, given.numbers[100 + item]
        for room in range(1000, weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + value)
    return best[1000]


def edits(given: Input) -> int:
    one, other = given.text[:200], given.text[200:400]
    above = list(range(201))
    for row in range(1, 201):
        current = [row]
        for column in range(1, 201):
            change = 0 if one[row - 1] == other[column - 1] else 1
            current.append(
                min(above[column] + 1, current[column - 1] + 1, above[column - 1] + change)
            )
        above = current
    return above[200]


def rising(given: Input) -> int:
    numbers, lengths = given.numbers, [1] * 400
    for end in range(400):
        for before in range(end):
            if numbers[before] < numbers[end] and lengths[before] >= lengths[end]:
                lengths[end] = lengths[before] + 1
    return max(lengths)
