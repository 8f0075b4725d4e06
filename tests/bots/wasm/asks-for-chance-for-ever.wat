;; expect: fuel | onRoundStart | 1 | other hooks
(import "wasi:random/random@0.2.12" "get-random-bytes" (func $random (param i64 i32)))
(func $round-start (loop (call $random (i64.const 30000) (i32.const 16)) br 0))
