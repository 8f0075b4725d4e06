;; expect: memory | start-up | 0 | limit of 64 MiB
(table 3000000 funcref) (table 3000000 funcref) (table 3000000 funcref)
