;; expect: crash | onTurnStart | 1 | divide by zero
(func $turn-start (drop (i32.div_u (i32.const 1) (i32.const 0))))
