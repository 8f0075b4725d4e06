;; A referee for two seats, which asks each once. Their moves are their scores.
(module
  (memory (export "memory") 1)
  (data (i32.const 16) "{\"ask\":[0,0]}")
  ;; Arguments land at 1024, just after this.
  (data (i32.const 1014) "{\"scores\":")
  (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) i32.const 1024)
  (func $text (param $start i32) (param $length i32) (result i32)
    (i32.store (i32.const 0) (local.get $start))
    (i32.store (i32.const 4) (local.get $length))
    i32.const 0)
  (func (export "sutda-host:referee/hooks@1.0.0#start") (param i32 i32) (result i32)
    (call $text (i32.const 16) (i32.const 13)))
  (func (export "sutda-host:referee/hooks@1.0.0#next") (param i32) (param $length i32) (result i32)
    (i32.store8 offset=1024 (local.get $length) (i32.const 125))
    (call $text (i32.const 1014) (i32.add (local.get $length) (i32.const 11)))))
