package sutda

import (
	"math"
	"strconv"

	"sutdahost/internal/glue"
)

var move [2]uint32

func hand(open, hidden uint32) Hand { return Hand{int(open), int(hidden)} }

//go:wasmexport sutda-host:sutda/hooks@1.0.0#on-game-start
func onGameStart(myMoney, opMoney, rounds, rules uint32) {
	defer glue.CrashOnPanic()
	rulesInPlay = Rules(rules)
	bot.OnGameStart(GameStart{int(myMoney), int(opMoney), int(rounds), rulesInPlay})
}

//go:wasmexport sutda-host:sutda/hooks@1.0.0#on-round-start
func onRoundStart(round, myMoney, opMoney, open, hidden, opCard, whoFirst uint32) {
	defer glue.CrashOnPanic()
	bot.OnRoundStart(RoundStart{
		int(round), int(myMoney), int(opMoney), hand(open, hidden), int(opCard), Who(whoFirst),
	})
}

//go:wasmexport sutda-host:sutda/hooks@1.0.0#on-turn-start
func onTurnStart(open, hidden, opCard, isFacing, action, standing, myMoney, opMoney, pot uint32) *[2]uint32 {
	defer glue.CrashOnPanic()
	var raise Turn
	if isFacing != 0 {
		raise = Turn{Action(action), int(standing)}
	}
	turn := bot.OnTurnStart(TurnStart{
		hand(open, hidden), int(opCard), raise, int(myMoney), int(opMoney), int(pot),
	})
	switch {
	case turn.Action < Raise || turn.Action > Die:
		glue.IllegalMove("returned an action that is not raise, call or die")
	case turn.Money < 0 || turn.Money > math.MaxUint32:
		glue.IllegalMove("returned money of " + strconv.Itoa(turn.Money) + ", which no player can pay")
	default:
		move = [2]uint32{uint32(turn.Action), uint32(turn.Money)}
	}
	return &move
}

//go:wasmexport sutda-host:sutda/hooks@1.0.0#on-round-end
func onRoundEnd(win int32, action, money, whoLast, myMoney, opMoney, open, hidden, opOpen, opHidden uint32) {
	defer glue.CrashOnPanic()
	bot.OnRoundEnd(RoundEnd{
		int(win), Turn{Action(action), int(money)}, Who(whoLast), int(myMoney), int(opMoney),
		hand(open, hidden), hand(opOpen, opHidden),
	})
}

//go:wasmexport sutda-host:sutda/hooks@1.0.0#on-game-end
func onGameEnd(win int32, myMoney, opMoney uint32) {
	defer glue.CrashOnPanic()
	bot.OnGameEnd(GameEnd{int(win), int(myMoney), int(opMoney)})
}
