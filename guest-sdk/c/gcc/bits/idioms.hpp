// What contest code uses of GCC's library and libc++ lacks.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <type_traits>
#include <utility>

// NOLINTBEGIN(bugprone-reserved-identifier): contest code calls them by these names
namespace std {

// libc++ has one of its own, for unsigned numbers only. As in GCC, the result may be negative.
template <class Number>
    requires(!is_unsigned_v<Number>)
constexpr Number __gcd(Number one, Number other) {
    while (other != 0) one = exchange(other, one % other);
    return one;
}

// The position of the highest bit that is set.
template <class Number>
    requires is_integral_v<Number>
constexpr Number __lg(Number number) {
    return static_cast<Number>(bit_width(static_cast<make_unsigned_t<Number>>(number)) - 1);
}

#ifndef _LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE
template <class Iterator, class Below>
void random_shuffle(Iterator first, Iterator last, Below &&random_below) {
    for (decltype(last - first) done = 1; done < last - first; done++) {
        iter_swap(first + done, first + random_below(done + 1));
    }
}

// It draws from rand, so it differs from game to game and follows srand.
template <class Iterator>
void random_shuffle(Iterator first, Iterator last) {
    random_shuffle(first, last, [](auto limit) { return rand() % limit; });
}
#endif

}  // namespace std
// NOLINTEND(bugprone-reserved-identifier)
