;; expect: fuel | onGameEnd | 5 | other hooks together
(func $game-end (loop br 0))
