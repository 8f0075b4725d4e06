// The same in each language: one round shows what a bot can see, and more rounds choose a fault.
package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"sutdahost/host"
	"sutdahost/sutda"
)

func explode() { panic("boom") }

func dive(depth int) int {
	if depth == 0 {
		return 0
	}
	return dive(depth-1) ^ depth
}

type Probe struct {
	sutda.Base
	kept [][]byte
}

func (probe *Probe) OnGameStart(data sutda.GameStart) {
	switch data.Rounds {
	case 2:
		explode()
	case 3:
		for {
			probe.kept = append(probe.kept, make([]byte, 1<<20))
		}
	case 4:
		fmt.Println(dive(1 << 32))
	}

	fuel := host.FuelLeft()
	time.Sleep(50 * time.Millisecond)
	fmt.Println("spent", (fuel-host.FuelLeft())/1_000_000)
	fmt.Println("random", rand.Uint64())
	fmt.Fprintln(os.Stderr, "year", time.Now().Year())
	host.Log("logged")
}

func (*Probe) OnTurnStart(data sutda.TurnStart) sutda.Turn { return data.Call() }

func main() { sutda.Play(&Probe{}) }
