// Package numfield is for a Numfield bot: embed Base in a type, give it InitialTurn and Turn, and
// pass it to Play. wit/numfield.wit documents the hooks.
package numfield

import "sutdahost/internal/glue"

// Setup is the game's settings.
type Setup struct {
	MaxSteps, MaxPlayableNumber, StepBonus int
	// The number of players, you included, and so the length of both slices in Turn.
	Opponents int
}

// Bot has the four hooks. In Turn, index 0 of both slices is you, and the first turnNo is 1.
type Bot interface {
	PrivInit()
	InitialTurn() int
	Turn(lastTurns, scores []int, carryOver, turnNo int) int
	Destroy()
	base() *Base
}

// Base has the two optional hooks, which do nothing. Its Setup is filled in before PrivInit.
type Base struct{ Setup }

func (*Base) PrivInit()        {}
func (*Base) Destroy()         {}
func (base *Base) base() *Base { return base }

var bot Bot

// Play names the game's bot and returns at once. Call it from main, which runs on the start-up
// allowance of fuel.
func Play(player Bot) { bot, glue.HasBot = player, true }
