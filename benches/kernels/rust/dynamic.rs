use crate::Input;

pub fn sieve(input: &Input) -> i32 {
    let end = 10 * input.numbers.len();
    let mut is_prime = vec![true; end];
    let mut primes = 0;
    for number in 2..end {
        if is_prime[number] {
            primes += 1;
            for multiple in (2 * number..end).step_by(number) {
                is_prime[multiple] = false;
            }
        }
    }
    primes
}

pub fn knapsack(input: &Input) -> i32 {
    let mut best = vec![0; 1001];
    for item in 0..100 {
        let (weight, value) = (1 + input.numbers[item] as usize % 50, input.numbers[100 + item]);
        for room in (weight..=1000).rev() {
            best[room] = best[room].max(best[room - weight] + value);
        }
    }
    best[1000]
}

pub fn edits(input: &Input) -> i32 {
    let (one, other) = (&input.text.as_bytes()[..200], &input.text.as_bytes()[200..400]);
    let mut above: Vec<i32> = (0..=200).collect();
    for row in 1..=200 {
        let mut current = vec![row as i32];
        for column in 1..=200 {
            let change = i32::from(one[row - 1] != other[column - 1]);
            let gap = above[column].min(current[column - 1]) + 1;
            current.push(gap.min(above[column - 1] + change));
        }
        above = current;
    }
    above[200]
}

pub fn rising(input: &Input) -> i32 {
    let (numbers, mut lengths) = (&input.numbers, vec![1; 400]);
    for end in 0..400 {
        for before in 0..end {
            if numbers[before] < numbers[end] && lengths[before] >= lengths[end] {
                lengths[end] = lengths[before] + 1;
            }
        }
    }
    lengths.into_iter().max().unwrap_or(0)
}
