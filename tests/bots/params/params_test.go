// Takes the place of a starter's test: it runs the bot's hook, and checks what stands in for the host.
package main

import (
	"testing"

	"sutdahost/host"
	"sutdahost/sutda"
)

func TestTheHelpersWork(t *testing.T) {
	expect := func(got, want any) {
		t.Helper()
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	Params{}.OnGameStart(sutda.GameStart{})

	lastCoin := sutda.TurnStart{MyCards: sutda.Hand{Open: 3, Hidden: 6}, OpCard: 5, MyMoney: 1, OpMoney: 9}
	expect(lastCoin.MyCards.Name(), "9 kkeut")
	expect(lastCoin.Wins(), 16)
	expect(lastCoin.Call().Action, sutda.Die)
	sutda.SetRules(sutda.TableStakes)
	expect(lastCoin.Call().Action, sutda.Raise)

	host.SetFuel(15_000)
	expect([...]int64{host.FuelLeft(), host.FuelLeft(), host.FuelLeft()}, [...]int64{15_000, 5_000, 0})

	t.Setenv("WHOLE", "8")
	expect(host.Param("WHOLE", 3), 8)
}
