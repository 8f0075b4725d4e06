;; expect: memory | onTurnStart | 1 | memory limit of 64 MiB
(type $bytes (array (mut i8)))
(type $link (struct (field (ref null $link)) (field (ref $bytes))))
(global $kept (mut (ref null $link)) (ref.null $link))
(func $turn-start
  (loop
    (global.set $kept (struct.new $link (global.get $kept) (array.new_default $bytes (i32.const 100000))))
    br 0))
