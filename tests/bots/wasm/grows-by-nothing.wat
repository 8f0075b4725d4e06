;; expect: fuel | onRoundStart | 1 | other hooks
(func $round-start (loop (drop (memory.grow (i32.const 0))) br 0))
