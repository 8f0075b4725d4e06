;; expect: fuel | start-up | 0 | for start-up
(func $spin (loop br 0))
(start $spin)
