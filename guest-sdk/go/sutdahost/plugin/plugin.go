// Package plugin is for a bot of a plug-in game: give a type Act, and pass it to Play. The game's
// rules say what a view and a move hold.
package plugin

import (
	"encoding/json"
	"fmt"

	"sutdahost/internal/glue"
)

// Bot has the one hook. View is any type that encoding/json can fill: a struct with exported
// fields, or map[string]any. The move is whatever encoding/json can write, but never nil.
type Bot[View any] interface {
	Act(view View) any
}

// act takes and returns JSON.
var act func(view []byte) ([]byte, error)

// Play names the game's bot and returns at once. Call it from main, which runs on the start-up
// allowance of fuel.
func Play[View any](bot Bot[View]) {
	glue.HasBot = true
	act = func(text []byte) ([]byte, error) {
		var view View
		if err := json.Unmarshal(text, &view); err != nil {
			glue.Crash(fmt.Sprint("the view does not fit the type that Act takes: ", err))
		}
		return json.Marshal(bot.Act(view))
	}
}
