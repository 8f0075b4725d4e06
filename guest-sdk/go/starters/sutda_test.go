package main

import (
	"testing"

	"sutdahost/sutda"
)

func TestRaisesWithTheBestHandAndDiesWithTheWorst(t *testing.T) {
	for hand, want := range map[sutda.Hand]sutda.Turn{
		{Open: 3, Hidden: 8}: {Action: sutda.Raise, Money: 3},
		{Open: 4, Hidden: 6}: {Action: sutda.Die, Money: 1},
	} {
		data := sutda.TurnStart{MyCards: hand, OpCard: 5, MyMoney: 100, OpMoney: 100}
		if got := new(Mine).OnTurnStart(data); got != want {
			t.Errorf("with %s: got %v, want %v", hand.Name(), got, want)
		}
	}
}
