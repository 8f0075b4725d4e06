;; expect: memory | onTurnStart | 1 | memory
(table $t 9 funcref)
(func $turn-start (drop (table.grow $t (ref.null func) (i32.const -1))))
