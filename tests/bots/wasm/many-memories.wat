;; expect: memory | start-up | 0 | limit of 64 MiB
(memory 400) (memory 400) (memory 400)
