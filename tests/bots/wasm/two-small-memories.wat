;; expect: none
(memory 1)
