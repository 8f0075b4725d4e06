;; expect: none
(import "sutda-host:host/services@1.0.0" "log" (func $log (param i32 i32)))
(func $round-start (local $lines i32)
  (loop
    (call $log (i32.const 100) (i32.const 2))
    (local.tee $lines (i32.add (local.get $lines) (i32.const 1)))
    (br_if 0 (i32.lt_u (i32.const 200_000)))))
(data (i32.const 100) "hi")
