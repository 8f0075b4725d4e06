;; expect: fuel | onRoundEnd | 1 | other hooks together
(func $round-end (loop br 0))
