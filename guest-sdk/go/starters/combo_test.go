package main

import (
	"strings"
	"testing"

	"sutdahost/combo"
	"sutdahost/host"
)

func TestClimbsToTheBestWordAndStopsInTime(t *testing.T) {
	combo.SetScore(func(word string) int { return strings.Count(word, "a") })
	host.SetFuel(1_000_000_000)
	got := new(Mine).FindWord(combo.TurnStart{Turn: 1, TimeMs: 1000, Hidden: true})
	if want := "aaaaaaaaa"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if host.FuelLeft() == 0 {
		t.Error("it ran out of fuel")
	}
}
