;; expect: memory | onTurnStart | 1 | memory
(func $turn-start (drop (memory.grow (i32.const -1))))
