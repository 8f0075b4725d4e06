package main

import "testing"

func TestMakesTheOnlyLegalMove(t *testing.T) {
	if got := new(Mine).Act(map[string]any{"legal": []any{"pass"}}); got != "pass" {
		t.Errorf("got %v, want pass", got)
	}
}
