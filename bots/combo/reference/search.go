// Monte Carlo search for 95 ms, the same in each language. It scores words itself on the classic
// table, and asks the host on a hidden one.
package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"sutdahost/combo"
)

const searchTime = 95 * time.Millisecond

func classicScore(word string) int {
	base, multiplier := 0, 1
	if strings.IndexByte("aeiou", word[0]) >= 0 {
		base += 6
	}
	if strings.IndexByte("pqrwz", word[len(word)-1]) >= 0 {
		base += 3
	}
	for at := range len(word) {
		switch {
		case word[at] > 'o':
			base += 3
		case word[at] > 'c':
			base += 2
		default:
			base++
		}
		switch word[at:min(at+2, len(word))] {
		case "ma", "or", "ed":
			multiplier *= 2
		}
		switch word[at:min(at+3, len(word))] {
		case "nom", "omg", "lol", "afk":
			multiplier *= 3
		}
	}
	if word == "codingame" {
		return base*multiplier + 500
	}
	return base * multiplier
}

type Search struct{}

func (Search) FindWord(data combo.TurnStart) string {
	began := time.Now()
	score := classicScore
	if data.Hidden {
		score = combo.Score
	}
	var letters [combo.WordLength]byte
	best, bestPoints, tries := "", 0, 0
	for ; time.Since(began) < searchTime; tries++ {
		for at := range letters {
			letters[at] = byte('a' + rand.IntN(26))
		}
		word := string(letters[:])
		if points := score(word); points > bestPoints {
			best, bestPoints = word, points
		}
	}
	fmt.Println(tries, "tries for", bestPoints, "points")
	return best
}

func main() { combo.Play(Search{}) }
