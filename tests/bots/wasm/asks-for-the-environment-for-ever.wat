;; expect: fuel | onRoundStart | 1 | other hooks
(import "wasi:cli/environment@0.2.12" "get-arguments" (func $arguments (param i32)))
(func $round-start (loop (call $arguments (i32.const 16)) br 0))
