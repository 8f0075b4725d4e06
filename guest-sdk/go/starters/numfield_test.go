package main

import (
	"testing"

	"sutdahost/numfield"
)

func TestOutbidsTheLowestBetOnlyWhenTheCarryOverPaysForIt(t *testing.T) {
	bot := &Mine{}
	bot.Setup = numfield.Setup{MaxSteps: 100, MaxPlayableNumber: 10, Opponents: 3}
	for carryOver, want := range map[int]int{9: 5, 0: 1} {
		if got := bot.Turn([]int{1, 4, 7}, []int{50, 50, 50}, carryOver, 1); got != want {
			t.Errorf("with a carry-over of %d: got %d, want %d", carryOver, got, want)
		}
	}
}
