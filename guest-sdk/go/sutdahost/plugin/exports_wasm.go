package plugin

import (
	"unsafe"

	"sutdahost/internal/glue"
)

var (
	// Keeps the move alive while the host reads it.
	move     string
	returned [2]uint32
)

//go:wasmexport sutda-host:plugin/hooks@1.0.0#act
func exportAct(view *byte, length uint32) *[2]uint32 {
	defer glue.CrashOnPanic()
	text, err := act(glue.TakeBytes(view, length))
	if err != nil {
		glue.IllegalMove(glue.Text("returned a move that JSON cannot hold: " + err.Error()))
	}
	move = glue.Text(string(text))
	// Sound because Go's collector never moves what a global refers to.
	returned = [2]uint32{uint32(uintptr(unsafe.Pointer(unsafe.StringData(move)))), uint32(len(move))}
	return &returned
}
