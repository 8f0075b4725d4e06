from inputs import Input


def pairs(given: Input) -> int:
    numbers = given.numbers
    counts: dict[int, int] = {}
    for at in range(1, len(numbers)):
        key = numbers[at - 1] % 50 * 1000 + numbers[at] % 50
        counts[key] = counts.get(key, 0) + 1
    return len(counts)


def trigrams(given: Input) -> int:
    text = given.text
    counts: dict[str, int] = {}
    for at in range(len(text) - 2):
        key = text[at : at + 3]
        counts[key] = counts.get(key, 0) + 1
    return max(counts.values())


def table(given: Input) -> int:
    numbers = given.numbers
    known: dict[int, int] = {}

    def value(left: int, right: int) -> int:
        key = left * 64 + right
        if key in known:
            return known[key]
        best = 0
        for take in range(1, 7):
            if take <= left:
                best = max(best, numbers[key + take] - value(left - take, right))
            if take <= right:
                best = max(best, numbers[key + 2 * take] - value(left, right - take))
        known[key] = best
        return best

    return value(40, 40)
