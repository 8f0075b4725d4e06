;; expect: crash | onTurnStart | 1 | nothing caught
(tag $oops (param i32))
(func $turn-start (throw $oops (i32.const 7)))
