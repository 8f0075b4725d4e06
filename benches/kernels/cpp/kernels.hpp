// What every kernel is given. ../javascript says what each one computes.
#pragma once

#include <bits/stdc++.h>

using namespace std;

struct Input {
    vector<int> numbers;
    string text;
};

using Kernel = int(const Input &);

Kernel minimax, flood, queens, tour;
Kernel sieve, knapsack, edits, rising;
Kernel pairs, table, trigrams;
Kernel cards, race, playouts;
Kernel bodies, matrix, logistic;
Kernel words, runs, palindromes;
Kernel median, factorial, first_places, inserts;
