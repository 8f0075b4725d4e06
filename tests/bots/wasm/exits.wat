;; expect: crash | onTurnStart | 1 | exited
(import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
(func $turn-start (call $exit (i32.const 0)))
