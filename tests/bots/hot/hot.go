// Its planted hot function does three times the work of the cool one.
package main

import "sutdahost/sutda"

//go:noinline
func coolSpot(state int) int {
	for step := 0; step < 3000; step++ {
		state = (state*31 + step) % 1009
	}
	return state
}

//go:noinline
func hotSpot(state int) int {
	for step := 0; step < 9000; step++ {
		state = (state*31 + step) % 1009
	}
	return state
}

type Hot struct{ sutda.Base }

func (*Hot) OnTurnStart(data sutda.TurnStart) sutda.Turn {
	if coolSpot(data.Pot)+hotSpot(data.Pot) > 0 {
		return data.Call()
	}
	return data.Die()
}

func main() { sutda.Play(&Hot{}) }
