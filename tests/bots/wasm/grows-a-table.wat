;; expect: memory | onTurnStart | 1 | limit of 64 MiB
(table $t 0 funcref)
(func $turn-start (loop (drop (table.grow $t (ref.null func) (i32.const 100000))) br 0))
