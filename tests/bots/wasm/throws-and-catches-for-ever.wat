;; expect: fuel | onTurnStart | 1 | one move
(tag $oops)
(func $turn-start (loop (block (try_table (catch $oops 0) (throw $oops))) br 0))
