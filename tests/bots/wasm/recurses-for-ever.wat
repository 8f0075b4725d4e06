;; expect: stack | onTurnStart | 1 | at turn-start
(func $turn-start call $turn-start)
