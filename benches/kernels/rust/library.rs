use std::collections::HashMap;

use crate::Input;

pub fn sort(input: &Input) -> i32 {
    let mut sorted = input.numbers.clone();
    sorted.sort_unstable();
    sorted[5000]
}

/// The standard library has no big integers, so these are digits in base 2^32.
pub fn factorial(input: &Input) -> i32 {
    let mut digits = vec![1u32];
    for factor in 2..=input.numbers.len() as u64 / 10 {
        let mut carry = 0;
        for digit in &mut digits {
            carry += u64::from(*digit) * factor;
            *digit = carry as u32;
            carry >>= 32;
        }
        if carry > 0 {
            digits.push(carry as u32);
        }
    }
    digits.iter().rev().fold(0, |rest, &digit| (rest << 32 | u64::from(digit)) % 1000003) as i32
}

pub fn find(input: &Input) -> i32 {
    let text = &input.text;
    (9000..9200).filter_map(|start| text.find(&text[start..start + 4])).sum::<usize>() as i32
}

fn steps(known: &mut HashMap<i32, i32>, number: i32) -> i32 {
    if let Some(&count) = known.get(&number) {
        return count;
    }
    let count = 1 + steps(known, if number % 2 == 0 { number / 2 } else { 3 * number + 1 });
    known.insert(number, count);
    count
}

pub fn inserts(input: &Input) -> i32 {
    let mut known = HashMap::from([(1, 0)]);
    (0..3000).zip(&input.numbers).map(|(at, number)| steps(&mut known, 1 + at + number)).sum()
}
