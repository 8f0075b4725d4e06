package glue

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
)

const shownFrames = 6

// The folder of the author's main, as it starts the paths in a backtrace.
var authorsFolder string

func findAuthorsFolder() {
	main := runtime.FuncForPC(reflect.ValueOf(authorsMain).Pointer())
	file, _ := main.FileLine(main.Entry())
	authorsFolder = path.Dir(file) + "/"
}

// CrashOnPanic, deferred in a hook, turns a panic into a crash with its message and line.
func CrashOnPanic() {
	value := recover()
	if value == nil {
		return
	}
	var callers [64]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	var own []runtime.Frame
	for more := true; more && len(own) < shownFrames; {
		var frame runtime.Frame
		frame, more = frames.Next()
		file, isInFolder := strings.CutPrefix(frame.File, authorsFolder)
		if isInFolder || isAuthors(frame.Function) {
			frame.File = file
			own = append(own, frame)
		}
	}

	message, line := fmt.Sprint("panicked: ", value), 0
	for index, frame := range own {
		if index == 0 {
			message, line = fmt.Sprintf("%s (%s:%d)", message, frame.File, frame.Line), frame.Line
		}
		message += fmt.Sprintf("\n  at %s (%s:%d)", frame.Function, frame.File, frame.Line)
	}
	fail(faultCrash, Text(message), line > 0, int32(line))
}

// Packages of the standard library have no dot before their first slash.
func isAuthors(function string) bool {
	root, _, isNested := strings.Cut(function, "/")
	return strings.HasPrefix(function, "main.") || isNested && strings.Contains(root, ".")
}
