;; expect: none
;; It traps unless 7 passes through a delegate and a rethrow, and reaches the outer handler.
(tag $oops (param i32))
(tag $other)
(func $turn-start
  try (result i32)
    try
      try
        try
          (throw $oops (i32.const 7))
        delegate 1
      catch_all
        unreachable
      end
    catch $other
      unreachable
    catch_all
      rethrow 0
    end
    i32.const 0
  catch $oops
  end
  (if (i32.ne (i32.const 7)) (then unreachable)))
