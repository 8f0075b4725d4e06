;; expect: fuel | onGameStart | 0 | other hooks together
(func $game-start (loop br 0))
