;; expect: fuel | onTurnStart | 1 | one move
(func $turn-start (loop br 0))
