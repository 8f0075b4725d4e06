;; expect: fuel | onRoundStart | 1 | other hooks
(import "sutda-host:host/services@1.0.0" "log" (func $log (param i32 i32)))
(func $round-start
  (drop (memory.grow (i32.const 1000)))
  (loop (call $log (i32.const 0) (i32.const 60_000_000)) br 0))
