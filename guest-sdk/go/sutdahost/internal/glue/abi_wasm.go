package glue

// The component model's calling convention for wit/host.wit. Released WIT never changes, so the
// few functions are spelled out here and need no generator.

import (
	"math"
	"runtime/debug"
	"strings"
	"unsafe"
)

const (
	faultCrash = iota
	faultIllegalMove
	faultMemory
	faultStack
)

const maxStackBytes = 8 << 20

//go:wasmimport sutda-host:host/services@1.0.0 log
func log(text string)

//go:wasmimport sutda-host:host/services@1.0.0 fuel-left
func FuelLeft() int64

//go:wasmimport sutda-host:host/services@1.0.0 fail
func fail(kind int32, message string, hasLine bool, line int32)

// Log adds one entry to the bot's log.
func Log(text string) { log(Text(text)) }

// Crash gives up the game, and does not return.
func Crash(message string) { fail(faultCrash, Text(message), false, 0) }

// IllegalMove gives up the game. The hook should then return any value.
func IllegalMove(why string) { fail(faultIllegalMove, why, false, 0) }

// Text makes a string UTF-8, since the host traps on any other.
func Text(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// Narrowed keeps a number that does not fit from wrapping round to a legal one.
func Narrowed(number int) int32 { return int32(max(math.MinInt32, min(number, math.MaxInt32))) }

//go:linkname authorsMain main.main
func authorsMain()

// This runs before the variables and init functions of any package that imports the SDK.
func init() {
	debug.SetMaxStack(maxStackBytes)
	watchRuntime()
}

//go:wasmexport sutda-host:host/startup@1.0.0#start
func start() {
	defer CrashOnPanic()
	authorsMain()
	if !HasBot {
		fail(faultCrash, "main returned without calling the game's Play", false, 0)
	}
}

// The WASI adapter takes two pages while Go's own allocator is still starting, and keeps them.
// The rest is for one hook's lists, of which a plug-in game's view is the longest.
const adapterBytes, listBytes = 2 << 16, 65 << 10

var (
	room     [(adapterBytes + listBytes) / 8]uint64
	roomUsed uintptr
)

//go:wasmexport cabi_realloc
//go:nosplit
func allocate(_, _, _, size uint32) unsafe.Pointer {
	first := roomUsed / 8
	roomUsed += (uintptr(size) + 7) &^ 7
	_ = room[roomUsed/8]
	return unsafe.Pointer(&room[first])
}

// TakeList copies a list of s32 that the host passed, and gives its room back.
func TakeList(start *int32, length uint32) []int {
	list := make([]int, length)
	// Sound because the host wrote that many numbers there, and writes no more until the next hook.
	for index, number := range unsafe.Slice(start, length) {
		list[index] = int(number)
	}
	roomUsed = adapterBytes
	return list
}

// TakeBytes is like TakeList, for a string.
func TakeBytes(start *byte, length uint32) []byte {
	// Sound because the host wrote that many bytes there, and writes no more until the next hook.
	text := append([]byte(nil), unsafe.Slice(start, length)...)
	roomUsed = adapterBytes
	return text
}
