;; expect: fuel | onTurnStart | 1 | one move
(import "wasi:random/random@0.2.12" "get-random-bytes" (func $random (param i64 i32)))
(func $turn-start (call $random (i64.const 0x100_0000_0000) (i32.const 16)))
