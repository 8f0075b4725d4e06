;; expect: memory | onTurnStart | 1 | limit of 64 MiB
(func $turn-start (loop (drop (memory.grow (i32.const 16))) br 0))
