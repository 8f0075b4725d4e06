;; It keeps as many small objects as fit, so that nearly every new one sets off a collection.
(type $link (struct (field (ref null $link))))
(global $kept (mut (ref null $link)) (ref.null $link))
(func $game-start (local $left i32)
  (local.set $left (i32.const 524000))
  (loop
    (global.set $kept (struct.new $link (global.get $kept)))
    (br_if 0 (local.tee $left (i32.sub (local.get $left) (i32.const 1))))))
(func $turn-start (loop (drop (struct.new_default $link)) br 0))
