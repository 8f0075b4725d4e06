;; expect: crash | onTurnStart | 1 | out of bounds
(import "sutda-host:host/services@1.0.0" "log" (func $log (param i32 i32)))
(func $turn-start (call $log (i32.const 60000) (i32.const 60000)))
