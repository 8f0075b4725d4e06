;; expect: fuel | onTurnStart | 1 | one move
(type $cell (struct (field i32)))
(func $turn-start (loop (drop (struct.new_default $cell)) br 0))
