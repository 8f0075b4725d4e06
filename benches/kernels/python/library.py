from inputs import Input


def sort(given: Input) -> int:
    return sorted(given.numbers)[5000]


def factorial(given: Input) -> int:
    product = 1
    for factor in range(2, len(given.numbers) // 10 + 1):
        product *= factor
    return product % 1000003


def find(given: Input) -> int:
    text = given.text
    return sum(text.find(text[start : start + 4]) for start in range(9000, 9200))


def inserts(given: Input) -> int:
    known = {1: 0}

    def steps(number: int) -> int:
        count = known.get(number)
        if count is None:
            count = 1 + steps(number // 2 if number % 2 == 0 else 3 * number + 1)
            known[number] = count
        return count

    return sum(steps(1 + at + given.numbers[at]) for at in range(3000))
