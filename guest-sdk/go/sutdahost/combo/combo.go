// Package combo is for a Combo bot: give a type FindWord, and pass it to Play.
// wit/combo.wit documents each field.
package combo

import "sutdahost/internal/glue"

// WordLength is the number of letters in a word.
const WordLength = 9

type TurnStart struct {
	Turn, TimeMs int
	Hidden       bool
}

// Bot has the one hook, which returns nine letters from a to z.
type Bot interface {
	FindWord(data TurnStart) string
}

var bot Bot

// Play names the game's bot and returns at once. Call it from main, which runs on the start-up
// allowance of fuel.
func Play(player Bot) { bot, glue.HasBot = player, true }

// Score is what the word scores on this turn's table, at a price of 100,000 fuel.
func Score(word string) int { return askHost(word) }
