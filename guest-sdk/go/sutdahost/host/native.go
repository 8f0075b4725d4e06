//go:build !wasm

package host

import "sutdahost/internal/glue"

// SetFuel, in a unit test, sets the fuel that is left. It starts at 100 million, and falls only by
// 10,000 for each FuelLeft and 100,000 for each combo.Score.
func SetFuel(fuel int64) { glue.SetFuel(fuel) }

// A test may change the environment, so nothing is remembered.
func lookUp(name string) *given { return inEnvironment(name) }
