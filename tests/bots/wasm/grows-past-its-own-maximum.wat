;; expect: none
(memory $small 1 2)
(func $turn-start (drop (memory.grow $small (i32.const 5))))
