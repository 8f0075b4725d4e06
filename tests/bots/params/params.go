// The same in each compiled language: it logs a parameter of each type, and what one call costs.
package main

import (
	"cmp"
	"fmt"
	"math"
	"os"

	"sutdahost/host"
	"sutdahost/sutda"
)

// The SDK must leave the name free.
var param = host.Param("EARLY", 7)

type Params struct{ sutda.Base }

func (Params) OnGameStart(sutda.GameStart) {
	fmt.Println("EARLY", param)
	fmt.Println("REAL", math.Float64bits(host.Param("REAL", 0.5)))
	fmt.Println("SHORT", math.Float32bits(host.Param("SHORT", float32(0.5))))
	fmt.Println("WHOLE", host.Param("WHOLE", int32(3)))
	fmt.Println("LONG", host.Param("LONG", 4))
	fmt.Println("FLAG", host.Param("FLAG", true))
	fmt.Println("TEXT", host.Param("TEXT", "plain"))
	host.Log("getenv " + cmp.Or(os.Getenv("TEXT"), "nothing"))

	before := host.FuelLeft()
	for call := 0; call < 100; call++ {
		host.Param("REAL", 0.5)
	}
	fmt.Println("cost", (before-host.FuelLeft())/100)
}

func (Params) OnTurnStart(data sutda.TurnStart) sutda.Turn { return data.Call() }

func main() { sutda.Play(Params{}) }
