// Package host has what the host offers in every game. fmt.Println reaches the log too.
package host

import "sutdahost/internal/glue"

// Log adds one entry to the bot's log.
func Log(text string) { glue.Log(text) }

// FuelLeft is the fuel that the running hook may still spend. One unit is one nanosecond on the clock.
func FuelLeft() int64 { return glue.FuelLeft() }
