// Package sutda is for a Sutda bot: embed Base in a type, give it OnTurnStart, and pass it to Play.
// wit/sutda.wit documents each field. Op is the opponent.
package sutda

import "sutdahost/internal/glue"

// Bot has the five hooks.
type Bot interface {
	OnGameStart(data GameStart)
	OnRoundStart(data RoundStart)
	OnTurnStart(data TurnStart) Turn
	OnRoundEnd(data RoundEnd)
	OnGameEnd(data GameEnd)
}

// Base has the four optional hooks, which do nothing.
type Base struct{}

func (Base) OnGameStart(GameStart)   {}
func (Base) OnRoundStart(RoundStart) {}
func (Base) OnRoundEnd(RoundEnd)     {}
func (Base) OnGameEnd(GameEnd)       {}

var bot Bot

// Play names the game's bot and returns at once. Call it from main, which runs on the start-up
// allowance of fuel.
func Play(player Bot) { bot, glue.HasBot = player, true }

// Rules says what happens to a raise that the opponent cannot pay.
type Rules int

const (
	Classic Rules = iota
	TableStakes
)

// Who is one of the two players.
type Who int

const (
	Me Who = iota
	Op
)

// Action is what a player does on its turn.
type Action int

const (
	Raise Action = iota
	Call
	Die
)

func (action Action) String() string {
	if action < Raise || action > Die {
		return "unknown"
	}
	return [...]string{"raise", "call", "die"}[action]
}

// Turn is a move.
type Turn struct {
	Action Action
	Money  int
}

// Hand is two cards from 1 to 20. The opponent sees Open.
type Hand struct{ Open, Hidden int }

type GameStart struct {
	MyMoney, OpMoney, Rounds int
	Rules                    Rules
}

type RoundStart struct {
	Round, MyMoney, OpMoney int
	MyCards                 Hand
	OpCard                  int
	WhoFirst                Who
}

type TurnStart struct {
	MyCards Hand
	OpCard  int
	// The opponent's raise. Its Money, the standing bet, is 0 when you open.
	OpTurnResult          Turn
	MyMoney, OpMoney, Pot int
}

type RoundEnd struct {
	Win              int
	LastTurnResult   Turn
	WhoLast          Who
	MyMoney, OpMoney int
	// OpCards.Hidden is 0 if the round ended with a die.
	MyCards, OpCards Hand
}

type GameEnd struct{ Win, MyMoney, OpMoney int }
