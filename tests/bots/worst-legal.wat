;; The slowest legal bot that we know: in every hook it chases pointers through 32 MiB, missing the
;; processor's cache at each step, until its fuel is nearly gone.
(import "sutda-host:host/services@1.0.0" "fuel-left" (func $fuel-left (result i64)))
(global $at (mut i32) (i32.const 0))
;; Links 2^19 cache lines into one cycle, by a generator of full period.
(func $start (local $line i32)
  (drop (memory.grow (i32.const 512)))
  (loop
    (i32.store offset=65536 (local.get $line)
      (i32.and (i32.add (i32.mul (local.get $line) (i32.const 1664525)) (i32.const 790080))
               (i32.const 0x1ffffc0)))
    (local.tee $line (i32.add (local.get $line) (i32.const 64)))
    (br_if 0 (i32.lt_u (i32.const 0x2000000)))))
(func $chase (param $leave i64) (local $laps i32)
  (loop
    (local.set $laps (i32.const 1000))
    (loop
      global.get $at
      i32.load offset=65536 i32.load offset=65536 i32.load offset=65536 i32.load offset=65536
      i32.load offset=65536 i32.load offset=65536 i32.load offset=65536 i32.load offset=65536
      i32.load offset=65536 i32.load offset=65536 i32.load offset=65536 i32.load offset=65536
      i32.load offset=65536 i32.load offset=65536 i32.load offset=65536 i32.load offset=65536
      i32.load offset=65536 i32.load offset=65536 i32.load offset=65536 i32.load offset=65536
      i32.load offset=65536 i32.load offset=65536 i32.load offset=65536 i32.load offset=65536
      i32.load offset=65536 i32.load offset=65536 i32.load offset=65536 i32.load offset=65536
      i32.load offset=65536 i32.load offset=65536 i32.load offset=65536 i32.load offset=65536
      global.set $at
      (br_if 0 (local.tee $laps (i32.sub (local.get $laps) (i32.const 1)))))
    (br_if 0 (i64.gt_u (call $fuel-left) (local.get $leave)))))
(func $share-of-bank (call $chase (i64.sub (call $fuel-left) (i64.const 4_900_000))))
(func $game-start call $share-of-bank)
(func $round-start call $share-of-bank)
(func $turn-start (call $chase (i64.const 100_000)))
(func $round-end call $share-of-bank)
(func $game-end call $share-of-bank)
