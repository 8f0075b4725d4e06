use std::collections::VecDeque;

use crate::Input;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const STEPS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

fn value(board: &mut [i32; 9], player: i32, positions: &mut i32) -> i32 {
    *positions += 1;
    if LINES.iter().any(|&[a, b, c]| board[a] + board[b] + board[c] == -3 * player) {
        return -1;
    }
    let mut best = -2;
    for cell in 0..9 {
        if board[cell] == 0 {
            board[cell] = player;
            best = best.max(-value(board, -player, positions));
            board[cell] = 0;
        }
    }
    if best == -2 { 0 } else { best }
}

pub fn minimax(input: &Input) -> i32 {
    let (mut board, mut positions) = ([0; 9], 0);
    board[input.numbers[0] as usize % 4] = 1;
    board[8] = -1;
    value(&mut board, 1, &mut positions) + positions
}

pub fn flood(input: &Input) -> i32 {
    let side = 100;
    let mut distance = vec![-1; input.numbers.len()];
    let mut queue = VecDeque::from([5050]);
    distance[5050] = 0;
    let mut total = 0;
    while let Some(cell) = queue.pop_front() {
        total += distance[cell as usize];
        for (dx, dy) in STEPS {
            let (x, y) = (cell % side + dx, cell / side + dy);
            if x < 0 || y < 0 || x >= side || y >= side {
                continue;
            }
            let next = y * side + x;
            if input.numbers[next as usize] >= 200 && distance[next as usize] < 0 {
                distance[next as usize] = distance[cell as usize] + 1;
                queue.push_back(next);
            }
        }
    }
    total
}

/// `taken` has the columns, and the diagonals of each direction.
fn place(taken: &mut [Vec<bool>; 3], size: usize, row: usize) -> i32 {
    if row == size {
        return 1;
    }
    let mut ways = 0;
    for column in 0..size {
        let (rising, falling) = (row + column, row + size - column);
        if taken[0][column] || taken[1][rising] || taken[2][falling] {
            continue;
        }
        (taken[0][column], taken[1][rising], taken[2][falling]) = (true, true, true);
        ways += place(taken, size, row + 1);
        (taken[0][column], taken[1][rising], taken[2][falling]) = (false, false, false);
    }
    ways
}

pub fn queens(input: &Input) -> i32 {
    let size = input.numbers.len() / 1250;
    place(&mut std::array::from_fn(|_| vec![false; 2 * size]), size, 0)
}

pub fn tour(input: &Input) -> i32 {
    let numbers = &input.numbers;
    let mut order: Vec<usize> = (0..60).collect();
    let apart = |a: usize, b: usize| {
        (numbers[a] - numbers[b]).abs() + (numbers[60 + a] - numbers[60 + b]).abs()
    };
    let (mut saved, mut before) = (0, -1);
    while saved > before {
        before = saved;
        for from in 1..58 {
            for to in from + 1..59 {
                let now = apart(order[from - 1], order[from]) + apart(order[to], order[to + 1]);
                let then = apart(order[from - 1], order[to]) + apart(order[from], order[to + 1]);
                if then < now {
                    saved += now - then;
                    order[from..=to].reverse();
                }
            }
        }
    }
    saved
}
