//go:build !wasm

package combo

import (
	"strings"

	"sutdahost/internal/glue"
)

const priceOfScore = 100_000

var judgeOfTest func(word string) int

// SetScore, in a unit test, sets what Score says of nine letters from a to z.
func SetScore(judge func(word string) int) { judgeOfTest = judge }

func askHost(word string) int {
	if judgeOfTest == nil {
		panic("a unit test must call combo.SetScore before combo.Score")
	}
	glue.Spend(priceOfScore)
	if len(word) != WordLength || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" {
		return 0
	}
	return judgeOfTest(word)
}
