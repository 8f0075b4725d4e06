use sutda_sdk::Random;

use crate::Input;

pub fn cards(_: &Input) -> i32 {
    let mut random = Random::default();
    let mut deck: Vec<i32> = (1..=20).collect();
    let mut wins = 0;
    for _ in 0..5000 {
        for at in 0..4 {
            deck.swap(at, at + random.below(20 - at as u32) as usize);
        }
        wins += i32::from((deck[0] + deck[1]) % 10 > (deck[2] + deck[3]) % 10);
    }
    wins / 500
}

pub fn race(_: &Input) -> i32 {
    let mut random = Random::default();
    let mut throws = 0;
    for _ in 0..1000 {
        let mut place = 0u32;
        while place < 100 {
            let die = 1 + random.below(6);
            place = if die == 1 { place.saturating_sub(5) } else { place + die };
            throws += 1;
        }
    }
    (throws + 5000) / 10_000
}

pub fn playouts(input: &Input) -> i32 {
    let mut moves = 0;
    for chances in input.numbers.chunks(50) {
        let (mut board, mut heights, mut player) = ([0; 80], [0; 7], 1);
        for column in chances.iter().map(|&chance| chance as usize % 7) {
            if heights[column] == 6 {
                continue;
            }
            let cell = 8 * column + 9 + heights[column];
            heights[column] += 1;
            board[cell] = player;
            let mut is_won = false;
            for step in [1, 7, 8, 9] {
                let up = (1..).take_while(|far| board[cell + far * step] == player).count();
                let down = (1..).take_while(|far| board[cell - far * step] == player).count();
                is_won |= 1 + up + down >= 4;
            }
            player = -player;
            moves += 1;
            if is_won {
                break;
            }
        }
    }
    moves
}
