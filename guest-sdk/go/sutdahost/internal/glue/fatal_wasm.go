package glue

// Nothing can recover from a deadlock, a full stack, or a panic in another goroutine. The runtime
// prints a report and exits, so this file reads the report as it is written. Nothing here allocates,
// because the runtime may be in no state for that.

import (
	"strings"
	"unicode/utf8"
	"unsafe"
)

//go:linkname runtimeWrite runtime.overrideWrite
var runtimeWrite func(file uintptr, start unsafe.Pointer, length int32) int32

//go:wasmimport wasi_snapshot_preview1 fd_write
//go:noescape
func writeFile(file int32, pieces *[2]uint32, count int32, written *uint32) int32

var (
	report       [16 << 10]byte
	reportLength int
	summary      [4 << 10]byte
	authorsFrame string
)

func watchRuntime() {
	findAuthorsFolder()
	authorsFrame = "\n\t" + authorsFolder
	runtimeWrite = func(file uintptr, start unsafe.Pointer, length int32) int32 {
		// Sound because the runtime passes that many bytes, and they are not kept.
		read(unsafe.String((*byte)(start), length))
		var written uint32
		writeFile(int32(file), &[2]uint32{uint32(uintptr(start)), uint32(length)}, 1, &written)
		return int32(written)
	}
}

func read(piece string) {
	switch {
	case strings.HasPrefix(piece, "runtime: goroutine stack exceeds"):
		fail(faultStack, "overflowed its stack: its calls nest too deeply", false, 0)
	case strings.HasPrefix(piece, "runtime: out of memory"):
		fail(faultMemory, "asked for more memory than WebAssembly can address", false, 0)
	case piece == "panic: " || piece == "fatal error: ":
		reportLength = copy(report[:], piece)
	case reportLength > 0:
		reportLength += copy(report[reportLength:], piece)
		if strings.HasSuffix(piece, "\n") {
			// Sound because nothing writes to the report while this string is in use.
			crashAtAuthorsLine(unsafe.String(&report[0], reportLength))
		}
	}
}

// A report's frames are pairs of lines: "main.work(...)", then "\tbot/bot.go:12 +0x4".
func crashAtAuthorsLine(text string) {
	cause, frames, _ := strings.Cut(text, "\n\ngoroutine ")
	before, place, isFound := strings.Cut(frames, authorsFrame)
	if !isFound {
		return
	}
	place, _, _ = strings.Cut(strings.TrimSpace(place), " +0x")
	line := int32(0)
	for _, digit := range place[strings.LastIndexByte(place, ':')+1:] {
		line = line*10 + digit - '0'
	}
	function := before[strings.LastIndexByte(before, '\n')+1:]
	if arguments := strings.LastIndexByte(function, '('); arguments > 0 {
		function = function[:arguments]
	}
	verb := ""
	if rest, isPanic := strings.CutPrefix(cause, "panic: "); isPanic {
		verb, cause = "panicked: ", rest
	}

	length := 0
	for _, part := range [...]string{verb, cause, " (", place, ")\n  at ", function} {
		length += copy(summary[length:], part)
	}
	for !utf8.Valid(summary[:length]) {
		length--
	}
	// Sound because the summary is not written again.
	fail(faultCrash, unsafe.String(&summary[0], length), true, line)
}
