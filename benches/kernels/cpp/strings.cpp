#include "kernels.hpp"

int words(const Input &input) {
    const vector<string> combos{"ma", "or", "ed", "nom", "lol"};
    int total = 0;
    for (int start = 0; start < 2000; start++) {
        string_view word = string_view(input.text).substr(start, 9);
        int points = 0;
        for (char letter : word) points += letter <= 'c' ? 1 : letter <= 'o' ? 2 : 3;
        for (const string &combo : combos) {
            if (word.contains(combo)) points *= 2;
        }
        total += points;
    }
    return total;
}

int runs(const Input &input) {
    const string &text = input.text;
    string code;
    int length = 1;
    for (size_t at = 1; at <= text.size(); at++) {
        if (at < text.size() && text[at] == text[at - 1]) {
            length++;
        } else {
            code += text[at - 1];
            code += to_string(length);
            length = 1;
        }
    }
    return static_cast<int>(code.size());
}

int palindromes(const Input &input) {
    const string &text = input.text;
    int size = static_cast<int>(text.size()), count = 0;
    for (int middle = 0; middle < size; middle++) {
        int left = middle, right = middle;
        for (; left >= 0 && right < size && text[left] == text[right]; left--, right++) count++;
    }
    return count;
}
