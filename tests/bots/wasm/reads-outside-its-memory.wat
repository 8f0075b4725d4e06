;; expect: crash | onTurnStart | 1 | out of bounds
(func $turn-start (drop (i32.load (i32.const -8))))
