;; expect: fuel | onRoundStart | 1 | other hooks together
(func $round-start (loop br 0))
