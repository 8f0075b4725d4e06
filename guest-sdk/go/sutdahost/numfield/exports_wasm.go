package numfield

import "sutdahost/internal/glue"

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
