;; expect: crash | onTurnStart | 1 | discriminant
(func $turn-start (global.set $action (i32.const 7)))
