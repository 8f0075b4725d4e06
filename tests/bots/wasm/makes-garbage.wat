;; expect: none
;; 200 MB in a game, of which nothing is kept.
(type $bytes (array (mut i8)))
(func $round-start (local $left i32)
  (local.set $left (i32.const 400))
  (loop
    (drop (array.new_default $bytes (i32.const 100000)))
    (br_if 0 (local.tee $left (i32.sub (local.get $left) (i32.const 1))))))
