// Logs what the SDK's helpers answer. tests/e2e/vectors.rs fills in the situations and reads the log.
package main

import (
	"fmt"
	"strings"

	"sutdahost/sutda"
)

func logHand(hand sutda.Hand) {
	wins, odds := "", ""
	for card := 1; card <= 20; card++ {
		if card != hand.Open && card != hand.Hidden {
			view := sutda.TurnStart{MyCards: hand, OpCard: card}
			wins += fmt.Sprint(" ", view.Wins())
			odds += fmt.Sprint(" ", int(view.Odds()*1e4+0.5))
		}
	}
	fmt.Printf("%d | %d %d | %s |%s |%s\n", hand.Rank(), hand.Open, hand.Hidden, hand.Name(), wins, odds)
}

func logMoves(data sutda.TurnStart, amount int) {
	digit := map[bool]int{true: 1}
	fmt.Print(digit[data.CanCall()], digit[data.CanRaise()])
	for _, move := range []sutda.Turn{data.Raise(amount), data.Call(), data.Die()} {
		fmt.Printf(" | %s %d", move.Action, move.Money)
	}
	fmt.Println()
}

type Probe struct{ sutda.Base }

func (Probe) OnGameStart(sutda.GameStart) {
	for open := 1; open <= 20; open++ {
		for hidden := 1; hidden <= 20; hidden++ {
			if open != hidden {
				logHand(sutda.Hand{Open: open, Hidden: hidden})
			}
		}
	}
	situations := strings.NewReader("SITUATIONS")
	for {
		var data sutda.TurnStart
		var amount int
		_, err := fmt.Fscan(situations, &data.OpTurnResult.Money, &data.MyMoney, &data.OpMoney, &amount)
		if err != nil {
			return
		}
		logMoves(data, amount)
	}
}

func (Probe) OnTurnStart(data sutda.TurnStart) sutda.Turn { return data.Die() }

func main() { sutda.Play(Probe{}) }
