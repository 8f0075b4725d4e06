// One strategy in each language: bet on good hands, and call more against a frequent big bettor.
package main

import (
	"fmt"

	"sutdahost/host"
	"sutdahost/sutda"
)

type Reference struct {
	sutda.Base
	rounds, bigBets int
}

func (bot *Reference) OnRoundStart(data sutda.RoundStart) {
	bot.rounds++
	host.Log(fmt.Sprint(data.MyCards.Name(), " has rank ", data.MyCards.Rank()))
}

func (bot *Reference) OnTurnStart(data sutda.TurnStart) sutda.Turn {
	bet := data.StandingBet()
	if bet > 1 {
		bot.bigBets++
	}
	needed := 0.8
	if 4*bot.bigBets > bot.rounds {
		needed = 0.6
	}
	switch {
	case data.Wins() >= 16:
		return data.Raise(2*bet + 8)
	case bet <= 1 && data.Wins() >= 12:
		return data.Raise(4)
	case bet <= 1 || data.Odds() > needed:
		return data.Call()
	}
	return data.Die()
}

func main() { sutda.Play(&Reference{}) }
