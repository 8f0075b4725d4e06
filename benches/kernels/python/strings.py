from inputs import Input

COMBOS = ["ma", "or", "ed", "nom", "lol"]


def words(given: Input) -> int:
    total = 0
    for start in range(2000):
        word = given.text[start : start + 9]
        points = 0
        for letter in word:
            points += 1 if letter <= "c" else 2 if letter <= "o" else 3
        for combo in COMBOS:
            if combo in word:
                points *= 2
        total += points
    return total


def runs(given: Input) -> int:
    text, parts, length = given.text, [], 1
    for at in range(1, len(text) + 1):
        if at < len(text) and text[at] == text[at - 1]:
            length += 1
        else:
            parts.append(f"{text[at - 1]}{length}")
            length = 1
    return len("".join(parts))


def palindromes(given: Input) -> int:
    text, count = given.text, 0
    for middle in range(len(text)):
        left = right = middle
        while left >= 0 and right < len(text) and text[left] == text[right]:
            count += 1
            left -= 1
            right += 1
    return count
