// A Numfield bot. sdk/numfield declares all four hooks.
package main

import "sutdahost/numfield"

// Each game starts with a fresh one.
type Mine struct{ numfield.Base }

func (bot *Mine) InitialTurn() int { return 1 }

// Index 0 of both slices is you.
func (bot *Mine) Turn(lastTurns, scores []int, carryOver, turnNo int) int {
	// Outbid the lowest bet when the carry-over pays for it.
	lowest := bot.MaxPlayableNumber
	for _, bet := range lastTurns[1:] {
		if bet > 0 {
			lowest = min(lowest, bet)
		}
	}
	bet := 1
	if carryOver > lowest {
		bet = lowest + 1
	}
	return min(bet, bot.MaxPlayableNumber, scores[0])
}

func main() { numfield.Play(&Mine{}) }
