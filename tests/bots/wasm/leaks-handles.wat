;; expect: crash | onTurnStart | 1 | 
(import "wasi:clocks/monotonic-clock@0.2.12" "subscribe-duration" (func $timer (param i64) (result i32)))
(func $turn-start (loop (drop (call $timer (i64.const 1))) br 0))
