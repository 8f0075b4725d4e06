// Package combo is for a Combo bot: give a type FindWord, and pass it to Play.
// wit/combo.wit documents each field.
package combo

import (
	"unsafe"

	"sutdahost/internal/glue"
)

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

var (
	bot Bot
	// Keeps the word alive while the host reads it.
	word     string
	returned [2]uint32
)

// Play names the game's bot and returns at once. Call it from main, which runs on the start-up
// allowance of fuel.
func Play(player Bot) { bot, glue.HasBot = player, true }

// Score is what the word scores on this turn's table, at a price of 100,000 fuel.
func Score(word string) int { return int(score(glue.Text(word))) }

//go:wasmimport sutda-host:combo/scoring@1.0.0 score
func score(word string) uint32

//go:wasmexport sutda-host:combo/hooks@1.0.0#find-word
func findWord(turn, timeMs uint32, hidden bool) *[2]uint32 {
	defer glue.CrashOnPanic()
	word = glue.Text(bot.FindWord(TurnStart{int(turn), int(timeMs), hidden}))
	// Sound because Go's collector never moves what a global refers to.
	returned = [2]uint32{uint32(uintptr(unsafe.Pointer(unsafe.StringData(word)))), uint32(len(word))}
	return &returned
}
