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

//go:wasmexport sutda-host:numfield/hooks@1.0.0#priv-init
func privInit(maxSteps, maxBet, stepBonus, opponents int32) {
	defer glue.CrashOnPanic()
	bot.base().Setup = Setup{int(maxSteps), int(maxBet), int(stepBonus), int(opponents)}
	bot.PrivInit()
}

//go:wasmexport sutda-host:numfield/hooks@1.0.0#initial-turn
func initialTurn() int32 {
	defer glue.CrashOnPanic()
	return glue.Narrowed(bot.InitialTurn())
}

//go:wasmexport sutda-host:numfield/hooks@1.0.0#turn
func turn(bets *int32, betCount uint32, scores *int32, scoreCount uint32, carryOver, turnNo int32) int32 {
	defer glue.CrashOnPanic()
	lastTurns, lastScores := glue.TakeList(bets, betCount), glue.TakeList(scores, scoreCount)
	return glue.Narrowed(bot.Turn(lastTurns, lastScores, int(carryOver), int(turnNo)))
}

//go:wasmexport sutda-host:numfield/hooks@1.0.0#destroy
func destroy() {
	defer glue.CrashOnPanic()
	bot.Destroy()
}
