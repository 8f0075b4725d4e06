package combo

import (
	"unsafe"

	"sutdahost/internal/glue"
)

var (
	// Keeps the word alive while the host reads it.
	word     string
	returned [2]uint32
)

func askHost(word string) int { return int(score(glue.Text(word))) }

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
