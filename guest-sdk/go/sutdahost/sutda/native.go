//go:build !wasm

package sutda

// SetRules, in a unit test, sets the rules that Call goes by. They start as Classic.
func SetRules(rules Rules) { rulesInPlay = rules }
