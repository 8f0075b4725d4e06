// A bot for a plug-in game, whose rules say what a view and a move hold.
package main

import (
	"fmt"
	"math/rand/v2"

	"sutdahost/plugin"
)

// Each game starts with a fresh one.
type Mine struct{}

// In place of `any`, a struct with the view's fields gives them types.
func (bot *Mine) Act(view any) any {
	// Many games list the legal moves. If yours does not, start from what this prints.
	fields, _ := view.(map[string]any)
	legal, _ := fields["legal"].([]any)
	if len(legal) == 0 {
		fmt.Println(view)
		return 0
	}
	return legal[rand.IntN(len(legal))]
}

func main() { plugin.Play(&Mine{}) }
