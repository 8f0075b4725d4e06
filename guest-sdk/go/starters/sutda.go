// A Sutda bot. sdk/sutda declares all five hooks and the helpers.
package main

import (
	"fmt"

	"sutdahost/sutda"
)

// Each game starts with a fresh one.
type Mine struct {
	sutda.Base
	roundsWon int
}

func (bot *Mine) OnTurnStart(data sutda.TurnStart) sutda.Turn {
	// How many of the 17 unseen cards would leave the opponent with the worse hand.
	switch wins := data.Wins(); {
	case wins >= 16:
		return data.Raise(3)
	case wins >= 6:
		return data.Call()
	}
	return data.Die()
}

func (bot *Mine) OnRoundEnd(data sutda.RoundEnd) {
	if data.Win == 1 {
		bot.roundsWon++
	}
}

func (bot *Mine) OnGameEnd(sutda.GameEnd) { fmt.Println("won", bot.roundsWon, "rounds") }

func main() { sutda.Play(&Mine{}) }
