;; expect: fuel | start-up | 0 | for start-up
(func $start (loop br 0))
