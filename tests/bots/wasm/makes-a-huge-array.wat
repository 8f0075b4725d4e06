;; expect: memory | onGameStart | 0 | memory
(type $longs (array (mut i64)))
(func $game-start (drop (array.new_default $longs (i32.const 0x2000_0000))))
