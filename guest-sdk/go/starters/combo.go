// A Combo bot. sdk/combo declares the hook and Score.
package main

import (
	"fmt"
	"math/rand/v2"

	"sutdahost/combo"
	"sutdahost/host"
)

// Each game starts with a fresh one.
type Mine struct{}

func (bot *Mine) FindWord(combo.TurnStart) string {
	best, bestPoints := "zzzzzzzzz", 0
	// Change one letter at a time, and keep what helps. Each try costs a little over 100,000 fuel.
	// Under equal-work, printing at the end can cost compiled code a few million.
	for host.FuelLeft() > 10_000_000 {
		letters := []byte(best)
		letters[rand.IntN(len(letters))] = byte('a' + rand.IntN(26))
		if points := combo.Score(string(letters)); points >= bestPoints {
			best, bestPoints = string(letters), points
		}
	}
	fmt.Println(best, "scores", bestPoints)
	return best
}

func main() { combo.Play(&Mine{}) }
