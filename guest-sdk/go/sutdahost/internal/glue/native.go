//go:build !wasm

package glue

import (
	"fmt"
	"sync/atomic"
)

const (
	firstFuel = 100_000_000
	// Nothing meters native code, so asking must cost something for a timed search to end.
	priceOfAsking = 10_000
)

var fuel atomic.Int64

func init() { SetFuel(firstFuel) }

// SetFuel sets the fuel that is left.
func SetFuel(left int64) { fuel.Store(left) }

// Spend takes the price from the fuel, and returns what was left before.
func Spend(price int64) int64 { return max(0, fuel.Add(-price)+price) }

// FuelLeft is the fuel that is left.
func FuelLeft() int64 { return Spend(priceOfAsking) }

// Log prints one line.
func Log(text string) { fmt.Println(text) }

// Crash fails the test.
func Crash(message string) { panic(message) }
