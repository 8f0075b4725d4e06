;; expect: fuel | onTurnStart | 1 | by sleeping
(import "wasi:clocks/monotonic-clock@0.2.12" "subscribe-duration" (func $timer (param i64) (result i32)))
(import "wasi:io/poll@0.2.12" "[method]pollable.block" (func $wait (param i32)))
(func $turn-start (call $wait (call $timer (i64.const 3_600_000_000_000))))
